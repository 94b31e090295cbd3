//! The first screen: Play, Original, the games that can be resumed, and links to a few other screens.

use tetris_core::{Day, Mode};
use tetris_play::game::Category;

use super::goals;
use super::launch::{self, ModeButton};
use super::screen::{Commands, Screen};
use crate::context::Context;
use crate::context::route::{Navigation, Route};
use crate::stats::achievements::{Achievement, Progress};
use crate::store::daily::DailyResults;
use crate::store::rating::SeenRating;
use crate::store::saved_game::SavedGames;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Starts the game that the Play button names.
    PlayOffered,
    Play(Mode),
    /// Resumes the saved game of this name.
    Continue(String),
}

#[derive(Default)]
pub struct Menu {
    /// The Play button, which starts the game that the address asks for, or the last mode played, or a first game.
    pub play: Option<ModeButton>,
    first_game: Option<Achievement>,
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

fn category_of(cx: &mut Context, first_game: Achievement) -> Option<Category> {
    let route = goals::route_to(cx, first_game).ok()?;
    let bot = if let Route::Versus(_, series) = &route { Some(series.standing.bot.number()) } else { None };
    Some(Category { bot, ..Category::of(route.spec()?.config()) })
}

impl Screen for Menu {
    fn enter(&mut self, cx: &mut Context) {
        let (bests, daily_results, today) = (cx.store.load(), cx.store.load::<DailyResults>(), cx.today());
        let progress = Progress::read(&mut cx.store, &bests);
        let first_game = goals::first_game(cx, &progress);
        *self = Menu {
            play: match first_game {
                Some(game) => {
                    category_of(cx, game).map(|category| ModeButton::for_category(&bests, category))
                }
                None => ModeButton::of(cx, &bests, launch::offered_mode(cx)),
            },
            first_game,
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
            Command::PlayOffered => match self.first_game {
                Some(game) => goals::start(cx, game),
                None => launch::start(cx, launch::offered_mode(cx), false),
            },
            Command::Play(mode) => launch::start(cx, mode, false),
            Command::Continue(name) => cx.go(Navigation::Open(Route::Continue(name))),
        }
    }
}
