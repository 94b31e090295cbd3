//! Starts a mode, with the options from the player's choices and from the address.

use tetris_core::{Config, Error, Mode, Replay, Setup, classic};
use tetris_play::game::{Category, Conditions, GameSpec};
use tetris_play::settings::address::Parameter;
use tetris_play::words::{Message, text};

use super::shapes;
use crate::context::Context;
use crate::context::route::{Navigation, Route};
use crate::stats::medals::Medal;
use crate::store::records::{Bests, Record};

/// What a button that starts a mode says.
#[derive(Clone, Debug, PartialEq)]
pub struct ModeButton {
    pub category: Category,
    /// The best result in the category, or why there is none.
    pub note: Option<Message>,
    /// The medal of that result.
    pub medal: Option<Medal>,
}

impl ModeButton {
    pub(super) fn of(cx: &Context, bests: &Bests, mode: Mode) -> Option<ModeButton> {
        let button = ModeButton::for_category(bests, Category::of(chosen_game(cx, mode).ok()?.config()));
        let own_shapes = has_own_shapes(cx, mode).then(|| text::MENU_OWN_SHAPES.into());
        Some(ModeButton { note: own_shapes.or(button.note), ..button })
    }

    pub(super) fn for_category(bests: &Bests, category: Category) -> ModeButton {
        let best = bests.of(category);
        ModeButton { category, note: best.map(Record::describe_as_best), medal: best.and_then(Medal::of) }
    }
}

/// The mode that the address names, or else the one that the player last chose.
pub(super) fn offered_mode(cx: &Context) -> Mode {
    cx.address.mode().or(cx.settings.last_mode).unwrap_or(Mode::Marathon)
}

/// The game that a mode starts.
pub(super) fn chosen_game(cx: &Context, mode: Mode) -> Result<GameSpec, Error> {
    // A link that starts at once gives everyone the same game, whatever they chose before.
    let own = if cx.address.autostarts() { cx.setup(mode) } else { cx.chosen_setup(mode) };
    GameSpec::from_address(&cx.address, own)
}

/// Whether the mode plays the set that was chosen in the shape editor.
fn has_own_shapes(cx: &Context, mode: Mode) -> bool {
    // A link to a game of Pivot gives everyone the same pieces.
    mode == Mode::Pivot && !cx.settings.shapes.is_empty() && cx.address.mode() != Some(mode)
}

/// The game that a mode starts, with the player's own shapes if it has them.
pub(super) fn chosen_config(cx: &mut Context, mode: Mode) -> Result<Config, Message> {
    let spec = chosen_game(cx, mode)?;
    let route = if has_own_shapes(cx, mode) { Some(shapes::route_with_own_set(cx, &spec)) } else { None };
    Ok(route.as_ref().and_then(Route::spec).unwrap_or(&spec).config().clone())
}

fn route(cx: &Context, mode: Mode, is_watched: bool) -> Result<Route, Error> {
    let (spec, mut series) = (chosen_game(cx, mode)?, cx.chosen_series(mode));
    if let Some(series) = &mut series {
        series.standing.is_watched = is_watched;
    }
    Ok(if has_own_shapes(cx, mode) { Route::OwnShapes(spec) } else { Route::game(spec, series) })
}

/// Starts a game in place of the screen that chose it. With `is_watched`, a bot has the player's seat too.
pub(super) fn start(cx: &mut Context, mode: Mode, is_watched: bool) {
    match route(cx, mode, is_watched) {
        Ok(route) => cx.go(Navigation::Replace(route)),
        Err(error) => cx.warn(error),
    }
    if !is_watched && cx.settings.last_mode != Some(mode) {
        cx.change_settings(|settings| settings.last_mode = Some(mode));
    }
}

/// Starts a game on top of the screen that chose it, which stays open beneath.
pub(super) fn start_on_top(cx: &mut Context, mode: Mode, warning: Option<Message>) {
    match route(cx, mode, false) {
        Ok(route) => cx.go_with(Navigation::Open(route), warning),
        Err(error) => cx.warn(error),
    }
}

/// A game of Classic from twelve lines before level 19, where pieces begin to fall half as fast again, to twenty after.
pub(super) fn transition_drill(cx: &Context) -> Result<GameSpec, Error> {
    let (level, transition) = (18, classic::transition(18));
    let setup = Setup {
        level: Some(level),
        lines: Some(transition - 12),
        goal: Some(transition + 20),
        ..cx.setup(Mode::Classic)
    };
    Ok(GameSpec::new(setup.validate()?, Conditions::default()))
}

/// A round of Versus cannot be raced, since it depends on what the other side sent.
pub fn can_be_raced(mode: Mode) -> bool {
    mode != Mode::Versus
}

/// A new game with the pieces of a past one, to be played beside it.
pub(super) fn race(cx: &Context, rival: &Replay) -> Result<GameSpec, Message> {
    let (config, conditions) = (rival.config(), Conditions { keeps_seed: true, ..Conditions::default() });
    if !can_be_raced(config.mode()) {
        return Err(text::RACE_NOT_SOLO.into());
    }
    Ok(GameSpec {
        raced: Some(Box::new(rival.clone())),
        ..cx.again(config, conditions, Some(config.setup().seed))
    })
}

pub(crate) fn autostart(cx: &mut Context) {
    if let Ok(route) = route(cx, cx.address.mode().unwrap_or(Mode::Original), false) {
        cx.go(Navigation::Start(route));
    }
    cx.address.forget(Parameter::Autostart);
}
