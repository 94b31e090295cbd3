//! The trait that the app and the starter both implement, so that one page can drive either.

use tetris_core::State;

use super::notice::Notices;
use crate::game::{BoardEvents, Interruption, Match, Pausing};
use crate::input::{Control, Focus, Holder, InputState};
use crate::settings::{Look, Settings};
use crate::words::Catalog;

/// The game that a screen shows.
pub struct OnView<'a> {
    pub state: &'a State,
    pub is_paused: bool,
}

impl OnView<'_> {
    pub fn of(stage: &Match) -> OnView<'_> {
        OnView { state: stage.own().state(), is_paused: stage.clock().is_paused() }
    }
}

/// For each event, the page advances the model to the event's time, passes the event on, settles the model, and draws it.
pub trait Model {
    /// The page's time of the event that is being handled, in ms.
    fn now(&self) -> f64;
    fn settings(&self) -> &Settings;
    fn look(&self) -> Look;
    fn catalog(&self) -> &dyn Catalog;
    fn input(&self) -> &InputState;
    fn input_mut(&mut self) -> &mut InputState;
    fn notices(&self) -> &Notices;
    fn notices_mut(&mut self) -> &mut Notices;

    /// The match that fills the screen, if one does.
    fn stage(&self) -> Option<&Match>;
    fn stage_mut(&mut self) -> Option<&mut Match>;
    fn on_view(&self) -> Option<OnView<'_>>;

    /// How many screens are open above the menu.
    fn depth(&self) -> usize;
    /// A count that changes whenever a screen comes to the top, or the top one must be laid out afresh.
    fn entries(&self) -> u32;
    /// Whether the player is waiting for something to be fetched.
    fn is_loading(&self) -> bool;

    /// Whether the screen has a use for a control now. If not, its key is left to the browser.
    fn takes(&self, control: Control, focus: Focus) -> bool;
    /// Hands a control to the screen. Only actions are ever released.
    fn apply(&mut self, control: Control, pressed: bool);
    fn go_back(&mut self);
    /// Stores what must be kept, since the player may not come back.
    fn save(&mut self);

    /// Catches up with a time on the page's clock.
    fn advance(&mut self, now: f64);
    /// Makes the changes of screen that have been asked for. The top screen is then ready to be drawn.
    fn settle(&mut self);

    /// Returns the match on the stage, if it is one that has a pause screen.
    fn pausable(&self) -> Option<&Match> {
        self.stage().filter(|stage| stage.pausing() == Pausing::Always)
    }

    fn is_paused(&self) -> bool {
        self.pausable().is_some_and(|stage| stage.clock().is_paused())
    }

    fn is_in_play(&self) -> bool {
        self.pausable().is_some_and(|stage| !stage.clock().is_paused())
    }

    /// How many times Back can be pressed within the game.
    fn steps_back(&self) -> usize {
        self.depth() + usize::from(self.is_in_play())
    }

    /// Handles the browser's Back. It first pauses a game that is in play, since on a phone Back is easy to
    /// press by accident.
    fn browser_back(&mut self) {
        if self.is_in_play() { self.interrupt(Interruption::Asked) } else { self.go_back() }
    }

    /// Lets go of every key, stops the clock if it may be stopped, and saves.
    fn interrupt(&mut self, interruption: Interruption) {
        self.release_all();
        if let Some(stage) = self.stage_mut() {
            stage.interrupt(interruption);
        }
        self.save();
    }

    fn resume(&mut self) {
        self.input_mut().awaits_player = false;
        let now = self.now();
        if let Some(stage) = self.stage_mut() {
            stage.resume(now);
        }
    }

    /// Takes what has happened on the stage's own board since the last call.
    fn take_events(&mut self) -> BoardEvents {
        self.stage_mut().map(Match::take_events).unwrap_or_default()
    }

    fn press(&mut self, holder: Holder, control: Control) {
        let now = self.now();
        if self.input_mut().held.press(holder, control, now) {
            self.control(control, true);
        }
    }

    fn release(&mut self, holder: &Holder) {
        if let Some(control) = self.input_mut().held.release(holder) {
            self.control(control, false);
        }
    }

    fn release_all(&mut self) {
        let input = self.input_mut();
        (input.gesture, input.deferred_key) = (None, None);
        for control in input.held.release_all() {
            self.control(control, false);
        }
    }

    /// Acts on a control, whichever key, button or gesture it came from.
    fn control(&mut self, control: Control, pressed: bool) {
        match control {
            Control::Action(_) if pressed && self.is_paused() => return,
            Control::Action(_) => {}
            _ if !pressed => return,
            Control::Pause if self.is_paused() => return self.resume(),
            Control::Pause if self.is_in_play() => return self.interrupt(Interruption::Asked),
            _ if self.is_paused() => self.resume(),
            _ => {}
        }
        self.apply(control, pressed);
    }

    /// Returns the control that a key or a gamepad's button stands for, if the screen has a use for it now.
    fn usable_control(&self, code: &str, focus: Focus) -> Option<Control> {
        let mode = self.on_view().map(|game| game.state.config().mode());
        let control = self.settings().bindings.control(code, mode)?;
        let is_blocked = self.is_paused() && matches!(control, Control::Action(_));
        (!is_blocked && self.takes(control, focus)).then_some(control)
    }
}
