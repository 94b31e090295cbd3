//! The page of puzzles: the player's rating, the themes and the timed run.

use tetris_coach::puzzles::Theme;
use tetris_play::words::{Message, format, text};

use super::screen::{Commands, Screen};
use crate::context::Context;
use crate::context::route::{Navigation, Route};
use crate::store::training::Training;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// Starts puzzles of one theme, or with `None` of any.
    Solve(Option<Theme>),
    Run,
}

#[derive(Default)]
pub struct Themes {
    pub training: Training,
    /// What leaving a puzzle has just cost.
    pub cost_of_leaving: Option<Message>,
}

pub(super) fn describe_rating_change(before: u32, after: u32) -> Message {
    text::SOLVING_RATING.with([Message::number(after), format::change(before, after)])
}

/// Counts a puzzle that was left after a move as a miss, however it was left, and says what that has cost.
pub(super) fn settle_abandoned_puzzle(cx: &mut Context) -> Option<Message> {
    let Training { open_puzzle, rating, .. } = cx.store.load();
    let puzzle = open_puzzle?;
    let after = cx.store.update(|training: &mut Training| training.rate(puzzle, false)).rating;
    Some(Message::Joined(" ", vec![text::SOLVING_LEFT.into(), describe_rating_change(rating, after)]))
}

impl Screen for Themes {
    fn enter(&mut self, cx: &mut Context) {
        self.cost_of_leaving = settle_abandoned_puzzle(cx);
        self.reread(cx);
    }

    fn reread(&mut self, cx: &mut Context) {
        self.training = cx.store.load();
    }
}

impl Commands for Themes {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, command: Command) {
        cx.go(Navigation::Open(match command {
            Command::Solve(theme) => Route::Solve(theme),
            Command::Run => Route::TimedRun,
        }));
    }
}
