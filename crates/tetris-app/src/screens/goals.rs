//! The next few goals, the medals, and the tile styles and backdrops that goals earn.

use tetris_core::{Error, Mode, Replay, Setup};
use tetris_play::game::GameSpec;
use tetris_play::settings::Settings;

use super::lesson::COURSE;
use super::screen::{Commands, Screen};
use crate::context::Context;
use crate::context::route::{Navigation, Route};
use crate::engine::BotSettings;
use crate::stats::achievements::{Achievement, Cosmetic, Progress};
use crate::stats::medals::{Medal, Targets};
use crate::store::ownership::Owner;
use crate::store::records::Bests;
use crate::store::records::history::History;
use crate::store::series::{Series, Standing};

const GOALS_SHOWN: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Try(Achievement),
    Use(Cosmetic),
}

#[derive(Default)]
pub struct Goals {
    pub progress: Progress,
    /// The best medal of each kind of game that has won one.
    pub medals: Vec<Medal>,
    /// A counter that changes whenever the other fields, or the looks in use, may have changed.
    pub revision: u32,
}

/// Nobody is led from goal to goal who has played before, or whose game the address has chosen.
pub(super) fn may_lead(cx: &Context) -> bool {
    !cx.settings.expert_figures && cx.address.mode().is_none()
}

/// Returns the short game that a beginner's Play starts, until they choose a mode or have been through them all.
pub(super) fn first_game(cx: &Context, progress: &Progress) -> Option<Achievement> {
    let is_guided = may_lead(cx) && cx.settings.last_mode.is_none();
    progress.unmet().next().filter(|next| is_guided && next.is_first_game())
}

/// Returns the route to where a goal can be met soonest.
pub(super) fn route_to(cx: &mut Context, achievement: Achievement) -> Result<Route, Error> {
    let (mode, goal) = match achievement {
        Achievement::Lines => (Mode::Marathon, Some(Settings::FIRST_GOAL)),
        Achievement::Dig => (Mode::Dig, Some(5)),
        Achievement::Ultra => (Mode::Ultra, Some(60_000)),
        Achievement::Bot => (Mode::Versus, None),
        Achievement::Classic => (Mode::Classic, Some(Settings::FIRST_GOAL)),
        Achievement::Gold => (Mode::Sprint, Some(20)),
        Achievement::Daily => return Ok(Route::Daily),
        Achievement::Lesson => return Ok(Route::Lesson(COURSE[0].name.to_owned())),
        Achievement::Puzzle => return Ok(Route::Solve(None)),
        Achievement::Review => {
            return match cx.store.load::<History>().0.into_iter().rev().find_map(|game| game.replay) {
                Some(latest) => Ok(Route::Review(Replay::decode(&latest)?, Owner::Other)),
                None => route_to(cx, Achievement::Lines),
            };
        }
    };
    let one_round = || Series::new(Standing::new(BotSettings::new(1.into(), None), 1));
    let spec = GameSpec::from_address(&cx.address, Setup { goal, ..cx.setup(mode) })?;
    Ok(Route::game(spec, (mode == Mode::Versus).then(one_round)))
}

/// Leaves every open screen for a goal's, as the first screen's Play would.
pub(super) fn start(cx: &mut Context, achievement: Achievement) {
    match route_to(cx, achievement) {
        Ok(route) => cx.go(Navigation::Unwind(0, Some(route))),
        Err(error) => cx.warn(error),
    }
}

impl Goals {
    pub fn current(&self) -> impl Iterator<Item = Achievement> {
        self.progress.unmet().take(GOALS_SHOWN)
    }
}

impl Screen for Goals {
    fn enter(&mut self, cx: &mut Context) {
        let bests: Bests = cx.store.load();
        self.progress = Progress::read(&mut cx.store, &bests);
        Progress::mark_told(&mut cx.store, &self.progress.fresh);
        self.medals =
            Targets::ALL.iter().filter_map(|targets| Medal::of(bests.of(targets.category)?)).collect();
        self.revision += 1;
    }

    fn reread(&mut self, cx: &mut Context) {
        self.enter(cx);
    }
}

impl Commands for Goals {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, command: Command) {
        match command {
            Command::Try(achievement) => {
                let route = route_to(cx, achievement);
                cx.follow(route);
            }
            Command::Use(cosmetic) if self.progress.has_earned(cosmetic) => {
                cx.change_settings(|settings| cosmetic.put_in_use(settings));
                self.revision += 1;
            }
            Command::Use(_) => {}
        }
    }
}
