//! Starting a mode, as the player's choices and the address have it.

use tetris_core::{Config, Error, Mode, Replay};

use crate::address::Parameter;
use crate::context::Context;
use crate::route::{Move, Route};
use crate::store::records::{Bests, Category};
use crate::ticket::{Terms, Ticket};
use crate::variant::Variant;
use crate::words::{Message, text};

/// What a button that starts a mode says.
#[derive(Clone, Debug, PartialEq)]
pub struct Entrance {
    pub category: Category,
    /// Its best, or why it has none.
    pub note: Option<Message>,
}

impl Entrance {
    pub(super) fn of(cx: &Context, bests: &Bests, mode: Mode) -> Option<Entrance> {
        let category = Category::of(&chosen_config(cx, mode).ok()?).varied(chosen_variant(cx, mode));
        let best = bests.of(category).map(|best| text::MENU_BEST.with(&[best.describe_result()]));
        Some(Entrance {
            category,
            note: if has_own_shapes(cx, mode) { Some(text::MENU_OWN_SHAPES.into()) } else { best },
        })
    }
}

/// The game that a mode starts, but for its [`chosen_variant`].
pub(super) fn chosen_config(cx: &Context, mode: Mode) -> Result<Config, Error> {
    // A link that starts at once gives everyone the same game, whatever they chose before.
    let setup = if cx.address.autostarts() { cx.setup(mode) } else { cx.chosen_setup(mode) };
    // An address with no mode may suit some modes and not others.
    let linked = cx.address.speaks_of(mode).then(|| cx.address.config(setup.clone()).ok()).flatten();
    linked.map_or_else(|| setup.validate(), Ok)
}

pub(super) fn chosen_variant(cx: &Context, mode: Mode) -> Variant {
    let own = if cx.address.autostarts() { Variant::default() } else { cx.chosen_variant(mode) };
    if cx.address.speaks_of(mode) { cx.address.variant(mode, own) } else { own }
}

/// Where [`Route::Varied`] leads.
pub(super) fn vary(cx: &Context, ticket: &Ticket, variant: Variant) -> Result<Route, Error> {
    let ticket = Ticket::new(ticket.config().setup().validate_with(variant.options())?, ticket.terms);
    let contest = cx.chosen_contest(ticket.mode());
    Ok(Route::game(ticket, contest))
}

/// Whether the mode plays the set that was chosen in the shape editor.
fn has_own_shapes(cx: &Context, mode: Mode) -> bool {
    // A link to a game of Pivot gives everyone the same pieces.
    mode == Mode::Pivot && !cx.settings.shapes.is_empty() && cx.address.mode() != Some(mode)
}

fn route(cx: &Context, mode: Mode, is_watched: bool) -> Result<Route, Error> {
    let keeps_seed = cx.address.speaks_of(mode) && cx.address.get(Parameter::Seed).is_some();
    let terms = Terms { keeps_seed, skips_countdown: cx.address.autostarts(), ..Terms::default() };
    let ticket = Ticket::new(chosen_config(cx, mode)?, terms);
    let variant = chosen_variant(cx, mode);
    if is_watched && let Route::Versus(ticket, mut contest) = vary(cx, &ticket, variant)? {
        contest.standing.is_watched = true;
        return Ok(Route::Versus(ticket, contest));
    }
    Ok(if has_own_shapes(cx, mode) { Route::OwnShapes(ticket) } else { Route::begin(ticket, variant) })
}

/// With `is_watched`, a bot has the player's seat too. The game takes the place of the screen that chose it.
pub(super) fn start(cx: &mut Context, mode: Mode, is_watched: bool) {
    match route(cx, mode, is_watched) {
        Ok(route) => cx.go(Move::Replace(route)),
        Err(error) => cx.warn(error),
    }
    if !is_watched && cx.settings.last_mode != mode {
        cx.change_settings(|settings| settings.last_mode = mode);
    }
}

/// The screen that chose it stays beneath.
pub(super) fn start_over(cx: &mut Context, mode: Mode, warning: Option<Message>) {
    match route(cx, mode, false) {
        Ok(route) => cx.go_with(Move::Open(route), warning),
        Err(error) => cx.warn(error),
    }
}

/// A round of Versus depends on what the other side sent.
pub fn can_be_raced(mode: Mode) -> bool {
    mode != Mode::Versus
}

/// A new game with the pieces of a past one, to be played beside it.
pub(super) fn race(cx: &Context, rival: &Replay) -> Result<Ticket, Message> {
    let (config, terms) = (rival.config(), Terms { keeps_seed: true, ..Terms::default() });
    if !can_be_raced(config.mode()) {
        return Err(text::RACE_NOT_SOLO.into());
    }
    Ok(Ticket { raced: Some(Box::new(rival.clone())), ..cx.again(config, terms, Some(config.setup().seed)) })
}

pub(crate) fn autostart(cx: &mut Context) {
    if let Ok(route) = route(cx, cx.address.mode().unwrap_or(Mode::Original), false) {
        cx.go(Move::Start(route));
    }
    cx.address.forget(Parameter::Autostart);
}
