//! What the app needs of every screen.

use std::any::Any;

use tetris_play::game::Match;
use tetris_play::input::{Control, Focus};
use tetris_play::model::OnView;

use crate::context::Context;
use crate::context::effect::{Fetched, SocketEvent, SocketId};
use crate::engine::Reply;
use crate::store::library;

/// Every open screen is advanced and receives the engine's replies. Only the top one gets the player's input, and
/// only its requests for a change of screen are followed.
pub trait Screen: Any {
    /// Called when the screen comes to the top, on opening or on a return to it.
    fn enter(&mut self, _cx: &mut Context) {}

    /// Called when another screen opens over this one.
    fn cover(&mut self) {}

    /// Called when another tab, or a restore from the bin, has changed what is stored.
    fn reread(&mut self, _cx: &mut Context) {}

    /// Catches up with the page's time.
    fn advance(&mut self, _cx: &mut Context) {}

    fn receive(&mut self, _cx: &mut Context, _reply: &Reply) {}

    fn receive_from_database(&mut self, _cx: &mut Context, _reply: &library::Reply) {}

    fn receive_from_server(&mut self, _cx: &mut Context, _fetched: &Fetched) {}

    /// This is the only place where a screen beneath the top one may ask for a change of screen.
    fn receive_socket_event(&mut self, _cx: &mut Context, _id: SocketId, _signal: &SocketEvent) {}

    /// Returns the page time at which the screen must next be advanced, whatever is drawn.
    fn next_wake(&self) -> Option<f64> {
        None
    }

    fn keeps_screen_awake(&self) -> bool {
        false
    }

    /// Whether Back may close the screen now.
    fn allows_back(&mut self) -> bool {
        true
    }

    /// Called as the screen is closed.
    fn leave(&mut self, _cx: &mut Context) {}

    /// Whether the screen has a use for a control now. If not, the key is left to the browser.
    fn takes(&self, _cx: &Context, _control: Control, _focus: Focus) -> bool {
        false
    }

    /// Handles a control's press or release. Only actions are ever released.
    fn control(&mut self, _cx: &mut Context, _control: Control, _pressed: bool) {}

    /// The match that fills the screen, which the app pauses and resumes.
    fn stage(&self) -> Option<&Match> {
        None
    }

    fn stage_mut(&mut self) -> Option<&mut Match> {
        None
    }

    fn on_view(&self) -> Option<OnView<'_>> {
        self.stage().map(OnView::of)
    }

    /// Stores what must be kept, since the player may not come back.
    fn keep(&mut self, _cx: &mut Context) {}
}

/// A screen's own buttons and fields.
pub trait Commands: Screen {
    type Command;

    fn command(&mut self, cx: &mut Context, command: Self::Command);
}
