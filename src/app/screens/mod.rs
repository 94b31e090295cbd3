//! The screens. The starter module has the first three; the full module has them all.

pub mod menu;
mod play;
mod result;

#[cfg(feature = "full")]
mod studio;

use tetris_core::{Action, Game, State};

use super::clock::Clock;
use super::context::Cx;
use super::dom::El;
use super::input::Control;
use super::route::{Page, Route};
use crate::js::Js;

/// On each event the app calls `advance`, then the method for that event, then `draw`.
pub trait Screen {
    /// The id of its `<section>`.
    fn section(&self) -> &'static str {
        "game"
    }

    /// Fills the section in, when the screen opens and whenever the player comes back to it.
    fn show(&mut self, cx: &mut Cx);

    /// Catches up with the clock.
    fn advance(&mut self, _cx: &mut Cx) {}

    /// Returns the page's time at which to draw again, if anything will change by itself.
    fn draw(&mut self, _cx: &mut Cx) -> Option<f64> {
        None
    }

    /// A screen that has a clock can be paused.
    fn clock(&mut self) -> Option<&mut Clock> {
        None
    }

    fn stop_clock(&mut self) {
        if let Some(clock) = self.clock() {
            clock.pause();
        }
    }

    /// Whether a screen with no clock is showing a game that stands still.
    fn is_still(&self) -> bool {
        false
    }

    fn set_still(&mut self, _cx: &Cx, _is_still: bool) {}

    /// The game that the player is playing.
    fn game(&self) -> Option<&Game> {
        None
    }

    /// Whether that game is at an end, by its rules or otherwise.
    fn has_ended(&self) -> bool {
        self.game().is_some_and(|game| !game.state().is_playing())
    }

    /// The game that is on view.
    fn state(&self) -> Option<&State> {
        self.game().map(Game::state)
    }

    /// Whether the screen has a use for a control. If not, its key is left to the browser.
    fn takes(&self, _cx: &Cx, _control: Control) -> bool {
        false
    }

    fn act(&mut self, _cx: &mut Cx, _action: Action, _pressed: bool) {}

    /// A button's `data-do`, or the name of a control that is not an action.
    fn command(&mut self, _cx: &mut Cx, _name: &str, _button: &El) {}

    /// A field has changed; `is_final` once the player has finished with it.
    fn edit(&mut self, _cx: &mut Cx, _field: &El, _is_final: bool) {}

    /// Gets each key and gamepad button before the bindings do. True if it keeps it.
    fn capture(&mut self, _cx: &mut Cx, _code: &str) -> bool {
        false
    }

    /// A pointer has gone down on the stage, or is being dragged. True if it keeps it.
    fn point(&mut self, _cx: &mut Cx, _at: (f64, f64), _is_start: bool, _is_finger: bool) -> bool {
        false
    }

    /// A notice from the host, such as the engine's answer.
    fn hear(&mut self, _cx: &mut Cx, _kind: &str, _value: Js) {}

    /// The player may not come back: keep what must be kept.
    fn suspend(&mut self, _cx: &mut Cx) {}

    /// How the full module can open this screen as it now stands.
    fn route(&self) -> Option<Route> {
        None
    }
}

/// The error is a message for the player.
pub fn open(cx: &mut Cx, route: Route) -> Result<Box<dyn Screen>, String> {
    match (route.page, route.ticket) {
        (Page::Play, Some(ticket)) => Ok(Box::new(play::Play::new(cx, ticket, play::FIRST_BEATS))),
        (Page::Result, Some(ticket)) => Ok(Box::new(result::Outcome::new(cx, ticket, route.text))),
        #[cfg(feature = "full")]
        (page, ticket) => studio::open(cx, page, ticket, &route.text),
        #[cfg(not(feature = "full"))]
        _ => Err(super::text::t("load.failed").to_owned()),
    }
}
