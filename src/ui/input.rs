//! Sorts the browser's events, and hands each to the program's view or to its model.

use tetris_core::Action;
use tetris_play::game::Interruption;
use tetris_play::input::{Focus, KeyPress};
use tetris_play::model::{KeyboardInput, Model, TouchInput};

use super::components::markup::body::Markup as BodyMarkup;
use super::components::stage::{self, GameMarkup};
use super::markup::queries;
use super::page::Page;
use super::program::{Input, Program};
use crate::platform::dom::{self, El};
use crate::platform::events::{BrowserEvent, Kind, Pointer};

/// Returns the action of the on-screen button that an element is in.
fn action_of(element: &El) -> Option<Action> {
    Action::parse(&element.inherited("data-action").or_else(|| element.inherited("data-try"))?).ok()
}

pub(super) fn focus_of(program: &impl Program, element: &El) -> Focus {
    // The time bar and the review's graph take no typing, and leave Space to their screens.
    if element.is_slider() && queries::is_in_panel(element) {
        Focus::Slider
    } else if element.is_field() {
        Focus::Field
    } else if element.is_in_button() && (queries::is_in_panel(element) || queries::is_in_page(element)) {
        Focus::Button
    } else if program.is_trial_board(element) {
        Focus::TrialBoard
    } else {
        Focus::Page
    }
}

impl<P: Program> Page<P> {
    /// Runs the game only as far as the event's own time, since later events may be waiting behind it.
    pub fn browser_event(&mut self, event: &BrowserEvent) {
        self.model().advance(event.time_stamp());
        let target = event.element();
        let kind = event.kind().and_then(|kind| self.program.filter(&self.output, kind, &target));
        if kind.is_some_and(|kind| self.dispatch(kind, &target)) {
            event.prevent_default();
        }
        self.present();
        if let Some(pad) = queries::pad_around(&target) {
            for button in pad.buttons() {
                button.toggle(
                    "data-down",
                    action_of(&button).is_some_and(|action| self.model().is_down(action)),
                );
            }
        }
    }

    fn model(&mut self) -> &mut P::Model {
        self.program.model_mut()
    }

    fn offer(&mut self, input: &Input) -> bool {
        self.program.offer(&self.output, input)
    }

    fn show_focus(&self) {
        stage::show_focus(self.program.model().input().awaits_player);
    }

    /// Returns true if the browser should do nothing more about it.
    fn dispatch(&mut self, kind: Kind, target: &El) -> bool {
        match kind {
            Kind::KeyDown(key) => {
                let key = KeyPress { focus: focus_of(&self.program, target), ..key };
                // The Enter or Escape that ends an input method's composition is meant for that alone.
                let is_new_press = !key.is_repeat && !key.is_composing;
                return is_new_press && self.offer(&Input::Key(&key.code)) || self.model().key_down(&key);
            }
            // Space presses a focused button as it comes up.
            Kind::KeyUp(code) => return self.model().key_up(&code),
            Kind::ContextMenu => {
                return GameMarkup::stage().contains(target) || queries::pad_around(target).is_some();
            }
            Kind::PointerDown(pointer) => self.pointer_down(pointer, target),
            // A finger's events all go to the button on which it came down.
            Kind::PointerMove(Pointer { id, at, .. }) if queries::pad_around(target).is_some() => {
                if let Some(action) = action_of(&dom::element_at(at.x, at.y)) {
                    self.model().slide_to_button(id, action);
                }
            }
            Kind::PointerMove(Pointer { id, at, .. }) if self.model().input().has_gesture() => {
                self.model().move_pointer(id, at)
            }
            Kind::PointerMove(Pointer { at, .. }) => _ = self.offer(&Input::PointerMove(at)),
            Kind::PointerUp(Pointer { id, at, .. }) => {
                self.model().lift_pointer(id, Some(at));
                self.offer(&Input::PointerUp);
            }
            Kind::PointerCancel(Pointer { id, .. }) => {
                self.model().lift_pointer(id, None);
                self.offer(&Input::PointerUp);
            }
            Kind::Click { had_pointer } => self.click(target, had_pointer),
            Kind::FocusGained => self.show_focus(),
            Kind::FocusMoved => _ = self.offer(&Input::FocusMoved),
            Kind::FocusLost | Kind::Hidden => {
                self.model().interrupt(Interruption::Unattended);
                self.show_focus();
            }

            // These are for the program's `filter`.
            Kind::Edit { .. }
            | Kind::GamepadConnected
            | Kind::AddressChanged
            | Kind::StorageChanged
            | Kind::Host(_)
            | Kind::HostStart(_) => {}
        }
        false
    }

    fn pointer_down(&mut self, Pointer { id, at, is_finger }: Pointer, target: &El) {
        // A click or a tap on the game is the player's wish to give it the keyboard.
        if !dom::has_focus() {
            dom::take_focus();
            stage::focus();
            self.show_focus();
        }
        let is_on_tool = target.is_in_button() && target.inherited("data-action").is_none();
        if self.model().input().awaits_player && !is_on_tool {
            return self.model().resume();
        }
        if let Some(action) = action_of(target) {
            return self.model().press_button(id, action);
        }
        let is_on_stage = GameMarkup::stage().contains(target) && !target.is_in_button();
        if !is_on_stage || self.model().is_paused() {
            return;
        }
        if !self.offer(&Input::PointerDown { at, is_finger }) && is_finger {
            self.model().start_gesture(id, at, GameMarkup::canvas().rect().width);
        }
    }

    fn click(&mut self, target: &El, had_pointer: bool) {
        if let Some(action) = action_of(target).filter(|_| !had_pointer) {
            self.model().tap(action);
        }
        let Some(button) = queries::command_button_around(target) else { return };
        let is_tool = queries::is_in_panel(&button) || BodyMarkup::notices().contains(&button);
        // Only a player who has moved to a tool by the keyboard wants Space to press it.
        if had_pointer && is_tool && self.model().on_view().is_some() {
            stage::focus();
        }
        self.program.press(&self.output, &button);
    }
}
