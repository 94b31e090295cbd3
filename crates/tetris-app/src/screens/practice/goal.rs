//! A chapter as something to do: a task, which the solver checks, or an opener to drill.

use tetris_play::words::{Message, Status, Tone, text};
use tetris_study::{Chapter, Pieces, Stack, Task};

use super::{Practice, moves};
use crate::context::Context;
use crate::context::route::{Navigation, Route};
use crate::context::study::chapter_title;
use crate::engine::own_opener::OwnOpener;
use crate::engine::search::Reached;
use crate::engine::{Answer, Query, Reply, Request};

/// The solver's work on a goal that the main line does not reach.
struct Solving {
    request: Request,
    query: Query,
    reached: Option<Reached>,
    /// Whether its line is to become the chapter's answer, as it is when the author has just set the task.
    adds_answer: bool,
}

#[derive(Default)]
pub struct GoalCheck {
    solving: Option<Solving>,
    /// The revision of the study that was last looked at.
    revision: Option<u32>,
    opener: Query,
}

impl GoalCheck {
    fn ask(&mut self, cx: &mut Context, question: Option<Request>, adds_answer: bool) {
        self.solving = question.map(|request| Solving {
            query: cx.ask(request.clone()),
            request,
            reached: None,
            adds_answer,
        });
    }

    fn reached(&self) -> Option<&Reached> {
        self.solving.as_ref()?.reached.as_ref()
    }
}

/// What to ask the solver, if the chapter has a goal that its main line does not reach.
fn question(chapter: &Chapter) -> Option<Request> {
    let task = chapter.task.filter(|&task| task != Task::Line && chapter.answer().is_none())?;
    let start = chapter.position_after(0);
    Some(Request::Reach { stack: Stack::of(&start.board), pieces: start.pieces, task })
}

impl Practice {
    /// A goal needs a queue. If none has been chosen, it is the pieces of the main line, or else those in view.
    pub(super) fn set_task(&mut self, cx: &mut Context, task: Option<Task>) -> Result<(), Message> {
        let mut start = self.chapter().position_after(0);
        let lacks_queue = start.pieces.queue.is_empty() && task.is_some_and(|task| task != Task::Line);
        moves::deal_line(&mut start, self.chapter(), 0);
        let pieces = if start.pieces.queue.is_empty() { Pieces::in_view(self.state()) } else { start.pieces };
        self.rearrange(cx, |study, at| {
            let chapter = study.chapter_mut(at.chapter);
            (chapter.task, chapter.is_start_implied) = (task, false);
            if lacks_queue {
                chapter.step_mut(0).pieces = Some(pieces);
            }
        })?;
        let question = question(self.chapter());
        self.goal.ask(cx, question, true);
        Ok(())
    }

    pub(super) fn check_goal(&mut self, cx: &mut Context) {
        if self.goal.revision.replace(self.revision) == Some(self.revision) {
            return;
        }
        let question = question(self.chapter());
        if question.as_ref() != self.goal.solving.as_ref().map(|solving| &solving.request) {
            self.goal.ask(cx, question, false);
        }
    }

    pub fn task_status(&self) -> Option<Status> {
        match (self.chapter().task?, self.chapter().answer(), self.goal.reached()) {
            (_, Some(moves), _) => {
                Tone::Good.of(text::GOAL_CHECK_ANSWERED.with([Message::number(moves.len())]))
            }
            (Task::Line, ..) => Tone::Bad.of(text::GOAL_CHECK_NO_LINE),
            (.., None) => Tone::Plain.of(text::ENGINE_THINKING),
            (.., Some(Reached::By(_))) => Tone::Plain.of(text::GOAL_CHECK_POSSIBLE),
            (.., Some(Reached::Impossible)) => Tone::Bad.of(text::GOAL_CHECK_IMPOSSIBLE),
            _ => Tone::Plain.of(text::GOAL_CHECK_UNKNOWN),
        }
    }

    /// Whether the solver has a line that the chapter could take as its answer.
    pub fn has_solvers_line(&self) -> bool {
        matches!(self.goal.reached(), Some(Reached::By(_)))
    }

    pub(super) fn add_solvers_line(&mut self, cx: &mut Context) -> Result<(), Message> {
        let Some(Reached::By(line)) = self.goal.reached().cloned() else { return Ok(()) };
        self.rearrange(cx, |study, at| {
            at.step = 0;
            line.into_iter().for_each(|pose| moves::add_move(study, at, pose));
            study.chapter_mut(at.chapter).promote(std::mem::take(&mut at.step));
        })
    }

    pub(super) fn drill(&mut self, cx: &mut Context) -> Result<(), Message> {
        let name = chapter_title(self.study(), self.at().chapter).say(&*cx.catalog);
        self.goal.opener =
            cx.ask(Request::CountBags(OwnOpener::of(self.chapter(), name).ok_or(text::STUDY_NO_OPENER)?));
        Ok(())
    }

    /// Returns `None` unless the reply is about the goal or the opener.
    pub(super) fn receive_goal(&mut self, cx: &mut Context, reply: &Reply) -> Option<Result<(), Message>> {
        if let Some(solving) = &mut self.goal.solving
            && let Some(answer) = solving.query.receive(reply)
        {
            solving.reached = Some(if let Ok(Answer::Reached(reached)) = answer {
                reached.clone()
            } else {
                Reached::Unknown
            });
            self.revision += 1;
            return Some(if solving.adds_answer { self.add_solvers_line(cx) } else { Ok(()) });
        }
        Some(match self.goal.opener.receive(reply)? {
            Ok(Answer::Opener(opener)) if opener.bags == 0 => Err(text::STUDY_UNBUILDABLE.into()),
            Ok(Answer::Opener(opener)) => {
                cx.go(Navigation::Open(Route::OwnOpener(opener.clone())));
                Ok(())
            }
            _ => Err(text::ENGINE_FAILED.into()),
        })
    }
}
