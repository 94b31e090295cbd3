//! The page of puzzles: the player's rating, the themes and the timed run.

use tetris_coach::puzzles::Theme;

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
}

impl Screen for Themes {
    fn enter(&mut self, cx: &mut Context) {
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
