//! A study's tasks, one after another. How the reader did is a study too, with each try as a variation.

use std::sync::Arc;

use tetris_core::{Error, Lock, Mode, Setup};
use tetris_play::cells::Style;
use tetris_play::words::{Message, Text, Tone, text};
use tetris_study::{Chapter, Cursor, Outcome, Pose, Position, Study, Task};

use super::drill::{Drill, Exercise};
use super::mined;
use crate::context::Context;
use crate::context::effect::{Clip, Effect};
use crate::context::study::{describe_fault, describe_task};

/// Later tries are counted, but their moves are not kept.
const MOST_TRIES_KEPT: u32 = 10;

/// One task, and how the reader has done at it.
struct Attempt {
    chapter: Arc<Chapter>,
    /// The steps of the chapter that have the answer's moves.
    answer: Vec<usize>,
    /// The task's position, with the reader's moves.
    record: Chapter,
    tries: u32,
    was_shown: bool,
    /// The try that solved it unaided, counted from 1.
    solved_at: Option<u32>,
}

impl Attempt {
    fn of(chapter: &Arc<Chapter>) -> Option<Attempt> {
        let (answer, record) = (chapter.answer()?, Chapter::new(&chapter.position_after(0)));
        Some(Attempt {
            chapter: chapter.clone(),
            answer,
            record,
            tries: 0,
            was_shown: false,
            solved_at: None,
        })
    }

    fn task(&self) -> Task {
        self.chapter.task.unwrap_or(Task::Line)
    }

    fn describe(&self) -> Message {
        match self.solved_at {
            Some(tries) => text::TASKS_SOLVED_AT.with([Message::number(tries)]),
            None if self.was_shown => text::TASKS_WAS_SHOWN.into(),
            None => text::TASKS_UNSOLVED.into(),
        }
    }

    fn to_chapter(&self, cx: &Context) -> Chapter {
        let (mut chapter, sign) = (self.record.clone(), if self.solved_at.is_some() { '✓' } else { '✗' });
        let title = Some(self.chapter.title.trim()).filter(|title| !title.is_empty());
        let task = describe_task(self.task()).say(&*cx.catalog);
        chapter.title = Study::tidy_title(&format!("{sign} {}", title.unwrap_or(&task)));
        chapter.step_mut(0).comment = format!("{task}\n{}", self.describe().say(&*cx.catalog));
        chapter
    }
}

/// The try that is under way.
#[derive(Default)]
struct Try {
    /// It has the task's pieces that are left.
    position: Position,
    moves: usize,
    lines: u32,
    /// Its latest step in the attempt's record.
    step: usize,
    is_solved: bool,
}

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
        if position.pieces.is_empty() {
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

    fn conclude(&mut self, cx: &mut Context, drill: &mut Drill, is_solved: bool, words: Message) {
        let attempt = &mut self.attempts[self.index];
        let verdict = if is_solved { text::TASKS_TRY_SOLVED } else { text::TASKS_TRY_MISSED };
        if self.current.step > 0 {
            attempt.record.step_mut(self.current.step).comment =
                verdict.with([Message::number(attempt.tries)]).say(&*cx.catalog);
        }
        attempt.solved_at = attempt.solved_at.or((is_solved && !attempt.was_shown).then_some(attempt.tries));
        self.current.is_solved = is_solved;
        mined::settle(cx, drill, is_solved);
        drill.status = if is_solved { Tone::Good } else { Tone::Bad }.of(words);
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
        let (current, chapter, task) = (&mut self.current, attempt.chapter.clone(), attempt.task());
        attempt.tries += u32::from(current.moves == 0);
        if attempt.tries <= MOST_TRIES_KEPT && !attempt.was_shown {
            current.step = attempt.record.play(current.step, pose);
        }
        let expected = attempt.answer.get(current.moves).copied();
        let own = expected.filter(|&step| chapter.step(step).piece.is_some_and(|piece| piece.is_like(pose)));
        let variation = expected.and_then(|step| chapter.child_with(chapter.parent(step)?, pose));
        let is_dealt = current.position.pieces.play(pose.piece);
        (current.moves, current.lines) = (current.moves + 1, current.lines + lock.clear.lines);
        let outcome =
            Outcome { lines: lock.clear.lines, spin: lock.clear.spin, is_perfect: lock.clear.perfect };
        let is_line = task == Task::Line;
        if !is_dealt {
            self.conclude(cx, drill, false, text::TASKS_OTHER_PIECE.into());
        } else if task.is_met(outcome, current.lines)
            || is_line && own.is_some() && own == attempt.answer.last().copied()
        {
            self.conclude(cx, drill, true, with_comment(text::PUZZLES_RIGHT, &chapter, own));
        } else if own.is_none() && (is_line || attempt.was_shown) {
            self.conclude(cx, drill, false, with_comment(text::TASKS_OFF_LINE, &chapter, variation));
        } else if !is_line && current.position.pieces.is_empty() || !drill.state().is_playing() {
            self.conclude(cx, drill, false, text::TASKS_OUT_OF_PIECES.into());
        } else if is_line {
            // The author may have changed the board or the queue between two moves.
            let next = chapter.position_at(attempt.answer[current.moves]);
            let is_changed = next.board != *drill.state().board()
                || !next.pieces.is_empty() && next.pieces != current.position.pieces;
            if is_changed && let Ok(changed) = self.set_up(cx) {
                *drill = changed;
            }
            self.guide(drill);
            drill.status = Tone::Good.of(with_comment(text::TASKS_GO_ON, &chapter, own));
        } else {
            self.guide(drill);
        }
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
