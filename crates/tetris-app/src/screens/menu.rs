//! The first screen: Play, Original, the games that can be resumed, and links to a few other screens.

use tetris_core::{Day, Mode};

use super::launch::{self, ModeButton};
use super::screen::{Commands, Screen};
use crate::context::Context;
use crate::context::route::{Navigation, Route};
use crate::store::daily::DailyResults;
use crate::store::rating::SeenRating;
use crate::store::saved_game::SavedGames;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Play(Mode),
    /// Resumes the saved game of this name.
    Continue(String),
}

#[derive(Default)]
pub struct Menu {
    /// The Play button, which starts the game that the address asks for, or else the last mode played.
    pub play: Option<ModeButton>,
    pub saved: SavedGames,
    pub streak: u32,
    pub is_daily_done: bool,
    /// Whether the player has been in a rated match whose end they have not seen.
    pub has_unseen_result: bool,
    /// The page time at which the day, and so the Daily, changes.
    pub tomorrow: f64,
    day: Option<Day>,
    /// A counter that changes whenever the other fields may have changed.
    pub revision: u32,
}

impl Screen for Menu {
    fn enter(&mut self, cx: &mut Context) {
        let (bests, daily_results, today) = (cx.store.load(), cx.store.load::<DailyResults>(), cx.today());
        *self = Menu {
            play: ModeButton::of(cx, &bests, cx.address.mode().unwrap_or(cx.settings.last_mode)),
            saved: SavedGames::load(&mut cx.store),
            revision: self.revision + 1,
            streak: daily_results.streak(today),
            is_daily_done: daily_results.of(today).is_some(),
            has_unseen_result: cx.store.load::<SeenRating>().is_at_stake,
            tomorrow: cx.now + Day::ms_until_next(cx.device.date()) as f64,
            day: Some(today),
        };
    }

    fn advance(&mut self, cx: &mut Context) {
        if self.day.is_some_and(|day| day != cx.today() || cx.now >= self.tomorrow) {
            self.enter(cx);
        }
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
            Command::Continue(name) => cx.go(Navigation::Open(Route::Continue(name))),
        }
    }
}
