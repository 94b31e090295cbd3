//! A study's tasks, one after another. How the reader did is a study too, with each try as a variation.

mod attempt;

use tetris_core::{Error, Lock, Mode, Setup};
use tetris_play::cells::Style;
use tetris_play::words::{Message, Text, Tone, text};
use tetris_study::{Chapter, Cursor, Pose, Study, Task};

use self::attempt::{Attempt, Try, Verdict};
use super::drill::{Drill, Exercise};
use super::mined;
use crate::context::Context;
use crate::context::effect::{Clip, Effect};
use crate::context::study::{describe_fault, describe_task};

pub struct Tasks {
    title: String,
    attempts: Vec<Attempt>,
    /// It is past the last once the set is over.
    index: usize,
    current: Try,
}

impl Tasks {
    /// The set begins with the first task from this chapter on, and goes round.
    pub fn start(cx: &Context, study: &Study, first: usize) -> Result<(Tasks, Drill), Message> {
        let (earlier, later) = study.chapters.split_at(first.min(study.chapters.len()));
        let attempts: Vec<_> = later.iter().chain(earlier).filter_map(Attempt::of).collect();
        if attempts.is_empty() {
            return Err(text::TASKS_NONE.into());
        }
        let mut tasks = Tasks { title: study.name(), attempts, index: 0, current: Try::default() };
        let drill = tasks.set_up(cx)?;
        Ok((tasks, drill))
    }

    /// Starts a game in the position where the answer's next move is made.
    fn set_up(&mut self, cx: &Context) -> Result<Drill, Error> {
        let Attempt { chapter, answer, .. } = &self.attempts[self.index];
        let ahead = &answer[self.current.moves..];
        let mut position = chapter.position_at(ahead[0]);
        // A goal is checked with no garbage, so none may rise in it.
        if chapter.task != Some(Task::Line) {
            position.garbage.clear();
        }
        if position.pieces.queue.is_empty() {
            position.pieces.queue =
                ahead.iter().filter_map(|&step| Some(chapter.step(step).piece?.piece)).collect();
        }
        let game = position.to_game(Setup { kicks: Default::default(), ..cx.setup(Mode::Practice) })?;
        self.current.position = position;
        let mut drill = Drill::with_stepped_drop(cx, game.config())?.with_garbage(cx, game.first_garbage());
        self.guide(&mut drill);
        Ok(drill)
    }

    fn guide(&self, drill: &mut Drill) {
        let attempt = &self.attempts[self.index];
        let next = attempt.answer.get(self.current.moves).filter(|_| attempt.was_shown);
        drill.shown = next.and_then(|&step| Some(attempt.chapter.step(step).piece?.to_piece()));
        drill.marks = Vec::from_iter(drill.shown.map(|piece| (piece, Style::Suggested)));
    }

    /// The author may have changed the board or the queue between two moves of a line.
    fn follow_line(&mut self, cx: &Context, drill: &mut Drill) {
        let Attempt { chapter, answer, .. } = &self.attempts[self.index];
        let next = chapter.position_at(answer[self.current.moves]);
        let has_other_pieces = !next.pieces.queue.is_empty() && next.pieces != self.current.position.pieces;
        if (next.board != *drill.state().board()
            || has_other_pieces
            || self.current.position.pieces.is_empty())
            && let Ok(changed) = self.set_up(cx)
        {
            *drill = changed;
        }
    }

    fn first_try_count(&self) -> [Message; 2] {
        let solved = self.attempts.iter().filter(|attempt| attempt.solved_at == Some(1));
        [solved.count(), self.attempts.len()].map(Message::number)
    }

    fn copy_results(&self, cx: &mut Context) {
        let score = text::TASKS_SCORE.with(self.first_try_count()).say(&*cx.catalog);
        let chapters = self.attempts.iter().map(|attempt| attempt.to_chapter(cx).into()).collect();
        let results = Study { title: Study::tidy_title(format!("{score} {}", self.title).trim()), chapters };
        match results.check() {
            Ok(()) => cx.request(Effect::Copy(Clip::Link(results.fragment(Cursor::default())))),
            Err(error) => cx.warn(describe_fault(error)),
        }
    }
}

/// Adds what the author says of a move to our own words.
fn with_comment(words: Text, chapter: &Chapter, step: Option<usize>) -> Message {
    let comment = step.map(|step| chapter.step(step).comment.as_str()).filter(|comment| !comment.is_empty());
    Message::Joined(" ", [words.into()].into_iter().chain(comment.map(Message::from)).collect())
}

impl Exercise for Tasks {
    fn title(&self) -> Text {
        text::TASKS_TITLE
    }

    fn task(&self) -> Message {
        let Some(attempt) = self.attempts.get(self.index) else {
            return text::TASKS_SCORE.with(self.first_try_count());
        };
        let words = attempt.chapter.step(0).comment.as_str().into();
        Message::Joined(" ", vec![text::TASKS_TASK.with([describe_task(attempt.task())]), words])
    }

    fn figures(&self) -> Vec<(Text, Message)> {
        let count = self.attempts.len();
        vec![(text::TASKS_NUMBER, format!("{}/{count}", count.min(self.index + 1)).into())]
    }

    fn pieces_to_come(&self, drill: &Drill) -> Option<usize> {
        let pieces = &self.current.position.pieces;
        let has_held =
            pieces.hold.is_none() && drill.state().modern().is_some_and(|modern| modern.hold().is_some());
        Some(pieces.queue.len().saturating_sub(1 + usize::from(has_held)))
    }

    fn next_title(&self) -> Text {
        if self.index < self.attempts.len() { text::TRAINER_NEXT } else { text::TASKS_COPY }
    }

    fn judge(&mut self, cx: &mut Context, drill: &mut Drill, lock: Lock) {
        let (Some(attempt), Some(pose)) = (self.attempts.get_mut(self.index), Pose::of(&lock.piece)) else {
            return;
        };
        let (chapter, verdict) =
            (attempt.chapter.clone(), attempt.play(cx, &mut self.current, pose, lock.clear));
        let (tone, words, step) = match verdict {
            Verdict::GoOn(None) if drill.state().is_playing() => return self.guide(drill),
            Verdict::GoOn(step @ Some(_)) => {
                self.follow_line(cx, drill);
                self.guide(drill);
                drill.status = Tone::Good.of(with_comment(text::TASKS_GO_ON, &chapter, step));
                return;
            }
            Verdict::Solved(step) => (Tone::Good, text::PUZZLES_RIGHT, step),
            Verdict::OffLine(step) => (Tone::Bad, text::TASKS_OFF_LINE, step),
            Verdict::OtherPiece => (Tone::Bad, text::TASKS_OTHER_PIECE, None),
            Verdict::OutOfPieces | Verdict::GoOn(None) => (Tone::Bad, text::TASKS_OUT_OF_PIECES, None),
        };
        mined::settle(cx, drill, self.current.is_solved);
        (drill.shown, drill.status) = (None, tone.of(with_comment(words, &chapter, step)));
    }

    /// Once the set is over, this goes back to the first task that is not solved.
    fn retry(&mut self, cx: &mut Context, drill: &mut Drill) {
        if self.index == self.attempts.len() {
            self.index = self.attempts.iter().position(|attempt| attempt.solved_at.is_none()).unwrap_or(0);
        }
        self.current = Try::default();
        match self.set_up(cx) {
            Ok(fresh) => *drill = fresh,
            Err(error) => cx.warn(error),
        }
    }

    fn reveal(&mut self, cx: &mut Context, drill: &mut Drill) {
        self.retry(cx, drill);
        self.attempts[self.index].was_shown = true;
        self.guide(drill);
    }

    fn next(&mut self, cx: &mut Context, drill: &mut Drill) {
        if self.index == self.attempts.len() {
            return self.copy_results(cx);
        }
        self.index += 1;
        if self.index < self.attempts.len() {
            return self.retry(cx, drill);
        }
        (drill.is_settled, drill.shown, drill.status) = (true, None, Tone::Plain.of(text::TASKS_DONE));
    }

    fn go_on(&mut self, cx: &mut Context, drill: &mut Drill) {
        match self.index < self.attempts.len() {
            true if self.current.is_solved => self.next(cx, drill),
            true => self.retry(cx, drill),
            false => {}
        }
    }
}
