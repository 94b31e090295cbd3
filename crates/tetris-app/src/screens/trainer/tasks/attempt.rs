//! Judging the moves of one task, and keeping them for the reader's results.

use std::sync::Arc;

use tetris_core::modern::Clear;
use tetris_play::words::{Message, text};
use tetris_study::{Chapter, Outcome, Pose, Position, Study, Task};

use crate::context::Context;
use crate::context::study::describe_task;

/// What a move comes to. A step is the author's for that move, if they have one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    GoOn(Option<usize>),
    Solved(Option<usize>),
    OffLine(Option<usize>),
    OtherPiece,
    OutOfPieces,
}

/// The try that is under way.
#[derive(Default)]
pub struct Try {
    /// It has the task's pieces that are left.
    pub position: Position,
    pub moves: usize,
    pub is_solved: bool,
    lines: u32,
    /// Its latest step in the attempt's record.
    step: usize,
}

/// Later tries are counted, but their moves are not kept.
const MOST_TRIES_KEPT: u32 = 10;

/// One task, and how the reader has done at it.
pub struct Attempt {
    pub chapter: Arc<Chapter>,
    /// The steps of the chapter that have the answer's moves.
    pub answer: Vec<usize>,
    /// The task's position, with the reader's moves.
    record: Chapter,
    tries: u32,
    pub was_shown: bool,
    /// The try that solved it unaided, counted from 1.
    pub solved_at: Option<u32>,
}

impl Attempt {
    pub fn of(chapter: &Arc<Chapter>) -> Option<Attempt> {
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

    pub fn task(&self) -> Task {
        self.chapter.task.unwrap_or(Task::Line)
    }

    fn describe(&self) -> Message {
        match self.solved_at {
            Some(tries) => text::TASKS_SOLVED_AT.with([Message::number(tries)]),
            None if self.was_shown => text::TASKS_WAS_SHOWN.into(),
            None if self.tries == 0 => text::TASKS_SKIPPED.into(),
            None => text::TASKS_UNSOLVED.into(),
        }
    }

    pub fn to_chapter(&self, cx: &Context) -> Chapter {
        let mut chapter = self.record.clone();
        let sign = match self.solved_at {
            Some(_) => '✓',
            None if self.tries > 0 || self.was_shown => '✗',
            None => '–',
        };
        let title = Some(self.chapter.title.trim()).filter(|title| !title.is_empty());
        let task = describe_task(self.task()).say(&*cx.catalog);
        chapter.title = Study::tidy_title(&format!("{sign} {}", title.unwrap_or(&task)));
        chapter.step_mut(0).comment = format!("{task}\n{}", self.describe().say(&*cx.catalog));
        chapter
    }

    fn judge(&self, current: &mut Try, pose: Pose, clear: Clear) -> Verdict {
        let (chapter, task, expected) = (&self.chapter, self.task(), self.answer.get(current.moves).copied());
        let own = expected.filter(|&step| chapter.step(step).piece.is_some_and(|piece| piece.is_like(pose)));
        (current.moves, current.lines) = (current.moves + 1, current.lines + clear.lines);
        let outcome = Outcome { lines: clear.lines, spin: clear.spin, is_perfect: clear.perfect };
        match own {
            _ if !current.position.pieces.play(pose.piece) => Verdict::OtherPiece,
            _ if task.is_met(outcome, current.lines) => Verdict::Solved(own),
            None if task == Task::Line || self.was_shown => {
                Verdict::OffLine(expected.and_then(|step| chapter.child_with(chapter.parent(step)?, pose)))
            }
            _ if task == Task::Line && current.moves == self.answer.len() => Verdict::Solved(own),
            _ if task != Task::Line && current.position.pieces.is_empty() => Verdict::OutOfPieces,
            _ => Verdict::GoOn(own.filter(|_| task == Task::Line)),
        }
    }

    /// Judges a move, and notes it.
    pub fn play(&mut self, cx: &Context, current: &mut Try, pose: Pose, clear: Clear) -> Verdict {
        self.tries += u32::from(current.moves == 0);
        let verdict = self.judge(current, pose, clear);
        current.is_solved = matches!(verdict, Verdict::Solved(_));
        self.solved_at = self.solved_at.or((current.is_solved && !self.was_shown).then_some(self.tries));
        if self.tries <= MOST_TRIES_KEPT && !self.was_shown {
            current.step = self.record.play(current.step, pose);
            let words = if current.is_solved { text::TASKS_TRY_SOLVED } else { text::TASKS_TRY_MISSED };
            if !matches!(verdict, Verdict::GoOn(_)) {
                self.record.step_mut(current.step).comment =
                    words.with([Message::number(self.tries)]).say(&*cx.catalog);
            }
        }
        verdict
    }
}
