//! Changes to the position: its board, its pieces and its garbage. Each starts a new game, and is noted in the study.

use tetris_core::modern::{self, Batch, Tetromino};
use tetris_core::{Board, Error, Fault, Replay, Setup};
use tetris_play::words::{Message, text};
use tetris_study::{Garbage, Pieces, Stack, Step};

use super::Practice;
use super::history::Entry;
use super::pattern::QueuePattern;
use crate::context::Context;
use crate::context::study::{Home, describe_fault};

const MOST_GARBAGE: u8 = 40;
/// Garbage that the player asks for has a new hole after every so many rows.
const ROWS_A_HOLE: u8 = 4;

/// What is left out stays as it is.
#[derive(Default)]
pub(super) struct Edit {
    pub board: Option<Board>,
    /// The letters, and the pattern that they were drawn from.
    pub queue: Option<(String, Option<QueuePattern>)>,
    pub hold: Option<Option<char>>,
    pub garbage: Option<Vec<Garbage>>,
    pub seed: Option<u32>,
}

impl Practice {
    /// How many of the pieces that the player chose are still to be played.
    fn chosen_left(&self) -> usize {
        let state = self.state();
        let has_filled_hold = state.config().setup().hold.is_none()
            && state.modern().is_some_and(|modern| modern.hold().is_some());
        self.history
            .present()
            .run
            .chosen
            .saturating_sub(state.pieces() as usize + usize::from(has_filled_hold))
    }

    /// Returns the held piece, and the queue: the piece in play, the previews and all that the player chose beyond them.
    /// In a study it is only those that were chosen, which are all that a reader will get.
    pub fn known_pieces(&self) -> Pieces {
        if self.home != Home::Board {
            return self.chapter().position_after(self.at().step).pieces;
        }
        let mut pieces = Pieces::in_view(self.state());
        if self.chosen_left() > pieces.queue.len() {
            let setup = self.state().practice_setup();
            pieces.queue =
                setup.queue.chars().take(self.chosen_left()).filter_map(Tetromino::from_letter).collect();
        }
        pieces
    }

    /// How many next pieces to show. In a study, those that are dealt after the chosen ones are no part of it.
    pub fn previews(&self) -> usize {
        self.chosen_left().checked_sub(1).filter(|_| self.home != Home::Board).unwrap_or(usize::MAX)
    }

    /// Returns the queue pattern in use, as it was typed.
    pub fn pattern(&self) -> Option<&str> {
        Some(&self.history.present().run.pattern.as_ref()?.text)
    }

    fn present_setup(&self) -> Setup {
        let state = self.state();
        // A piece that found no room is no longer in play, but is still the first to come.
        if state.piece().is_none() && state.pieces() == 0 {
            return state.config().setup().clone();
        }
        state.practice_setup()
    }

    /// With `amends`, the edit takes the place of the one before.
    pub(super) fn edit(&mut self, cx: &mut Context, edit: Edit, amends: bool) -> Result<(), Message> {
        let (mut setup, sets_pieces) = (self.present_setup(), edit.queue.is_some() || edit.hold.is_some());
        let mut cleared = edit.board.clone().unwrap_or_else(|| self.state().board().clone());
        cleared.clear_full_rows();
        let (queue, pattern) = edit.queue.unzip();
        let is_chosen = queue.is_some();
        (setup.board, setup.queue) = (cleared.rows(), queue.unwrap_or(setup.queue));
        (setup.hold, setup.seed) = (edit.hold.unwrap_or(setup.hold), edit.seed.unwrap_or(setup.seed));
        let config = setup.validate()?;
        let Setup { queue, hold, .. } = config.setup();
        let chosen = if is_chosen { queue.len() } else { self.chosen_left() };
        let queue = queue.chars().take(chosen).filter_map(Tetromino::from_letter).collect();
        let pieces = sets_pieces.then_some(Pieces { hold: hold.and_then(Tetromino::from_letter), queue });
        let waiting = edit.garbage.clone().unwrap_or_else(|| Garbage::waiting_in(self.state()));
        let batches = waiting.into_iter().map(|Garbage { lines, hole }| Batch { lines, hole, received: 0 });
        let game = Replay::with_garbage(config.clone(), batches);
        let pattern = pattern.unwrap_or_else(|| self.history.present().run.pattern.clone());
        if amends {
            self.history.drop_last();
        }
        let (mut study, mut at) = (self.study().clone(), self.at());
        at.step = study.chapter_mut(at.chapter).change_position(at.step, |step: &mut Step| {
            step.stack = edit.board.as_ref().map(Stack::of).or(step.stack.take());
            step.pieces = pieces.clone().or(step.pieces.take());
            step.garbage = edit.garbage.clone().or(step.garbage.take());
        });
        study.check().map_err(describe_fault)?;
        self.push(cx, Entry::new(study, at, game, chosen, pattern));
        Ok(())
    }

    pub(super) fn wipe(&mut self, cx: &mut Context) -> Result<(), Message> {
        if self.board().stack_height() > 0 {
            self.put_aside(cx);
        }
        self.edit(
            cx,
            Edit { board: Some(modern::empty_board()), garbage: Some(Vec::new()), ..Edit::default() },
            false,
        )
    }

    pub(super) fn set_queue(&mut self, cx: &mut Context, letters: &str) -> Result<(), Message> {
        cx.notices.current = None;
        let queue = if QueuePattern::is_meant(letters) {
            let pattern = QueuePattern::read(letters)?;
            (pattern.draw(cx.device.random()), Some(pattern))
        } else if self.pattern().is_none()
            && letters.trim().eq_ignore_ascii_case(&self.known_pieces().letters())
        {
            return Ok(());
        } else {
            (letters.trim().to_owned(), None)
        };
        self.edit(cx, Edit { queue: Some(queue), ..Edit::default() }, false)
    }

    /// Goes back to the latest edit, and deals other pieces.
    pub(super) fn shuffle(&mut self, cx: &mut Context) -> Result<(), Message> {
        let (seed, pattern) = (cx.device.random(), self.history.present().run.pattern.clone());
        self.restart(cx)?;
        let queue = pattern.as_ref().map_or_else(String::new, |pattern| pattern.draw(seed));
        if self.is_kept() {
            // The queue of a study is its author's work, so only the game gets the new pieces.
            let setup = Setup { queue, seed, ..self.present_setup() };
            let (chosen, game) =
                (setup.queue.len(), Replay::with_garbage_of(setup.validate()?, self.state()));
            self.history.visit(Entry::new(self.study().clone(), self.at(), game, chosen, pattern));
            self.load(cx);
            return Ok(());
        }
        self.edit(cx, Edit { queue: Some((queue, pattern)), seed: Some(seed), ..Edit::default() }, false)
    }

    pub(super) fn set_hold(&mut self, cx: &mut Context, letter: &str) -> Result<(), Message> {
        let mut letters = letter.trim().chars();
        let (hold, None) = (letters.next(), letters.next()) else {
            return Err(Error::new(Fault::WrongCount, &[&"hold", &0, &1]).into());
        };
        cx.notices.current = None;
        self.edit(cx, Edit { hold: Some(hold), ..Edit::default() }, false)
    }

    /// Sets how many rows of garbage are waiting. They rise after the next piece that clears nothing.
    pub(super) fn set_garbage(&mut self, cx: &mut Context, typed: &str) -> Result<(), Message> {
        let rows = if typed.trim().is_empty() { Some(0) } else { typed.trim().parse().ok() };
        let Some(rows) = rows.filter(|&rows| rows <= MOST_GARBAGE) else {
            let error = Error::new(Fault::OutOfRange, &[&"", &0, &MOST_GARBAGE]);
            return Err(Message::about(text::PRACTICE_GARBAGE.into(), error));
        };
        cx.notices.current = None;
        let batch = |done: u8| Garbage {
            lines: (rows - done).min(ROWS_A_HOLE),
            hole: (cx.device.random() % modern::WIDTH as u32) as u8,
        };
        let garbage = (0..rows).step_by(ROWS_A_HOLE.into()).map(batch).collect();
        self.edit(cx, Edit { garbage: Some(garbage), ..Edit::default() }, false)
    }
}
