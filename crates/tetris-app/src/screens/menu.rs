//! The first screen: Play, Original, the games that can be gone on with, and a few doors.

use tetris_core::Mode;

use super::launch::{self, Entrance};
use super::screen::{Commands, Screen};
use crate::context::Context;
use crate::daily::{Day, Diary};
use crate::route::{Move, Route};
use crate::store::saved_game::SavedGames;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Play(Mode),
    /// The saved game of this name.
    Continue(String),
}

#[derive(Default)]
pub struct Menu {
    /// The game that the address asks for, or else the last mode.
    pub play: Option<Entrance>,
    pub saved: SavedGames,
    pub streak: u32,
    pub is_daily_done: bool,
    /// It changes whenever the rest may have.
    pub revision: u32,
}

impl Screen for Menu {
    fn enter(&mut self, cx: &mut Context) {
        let (bests, diary, today) = (cx.store.load(), cx.store.load::<Diary>(), Day::today(cx));
        *self = Menu {
            play: Entrance::of(cx, &bests, cx.address.mode().unwrap_or(cx.settings.last_mode)),
            saved: SavedGames::load(&mut cx.store),
            revision: self.revision + 1,
            streak: diary.streak(today),
            is_daily_done: diary.of(today).is_some(),
        };
    }

    fn reread(&mut self, cx: &mut Context) {
        self.enter(cx);
    }
}

impl Commands for Menu {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, command: Command) {
        match command {
            Command::Play(mode) => launch::start(cx, mode, false),
            Command::Continue(name) => cx.go(Move::Open(Route::Continue(name))),
        }
    }
}
