//! Sorts the browser's events, and hands each to the view or to the model.

use tetris_app::input::gamepad::{Button, MenuStep};
use tetris_app::input::{Control, Focus, KeyPress};
use tetris_app::route::Route;
use tetris_app::{Command, Event};
use tetris_core::Action;

use super::components::markup::body::Markup as BodyMarkup;
use super::components::stage::{self, GameMarkup};
use super::components::terms;
use super::markup::{Named, SharedButton, queries};
use super::page::Page;
use super::screens;
use super::view::Input;
use crate::platform::dom::{self, El};
use crate::platform::events::{BrowserEvent, Kind, Pointer};
use crate::platform::gamepad;

fn focus_of(element: &El) -> Focus {
    // The time bar and the review's graph take no typing, and leave Space to their screens.
    if element.is_slider() && queries::is_in_panel(element) {
        Focus::Slider
    } else if element.is_field() {
        Focus::Field
    } else if element.is_in_button() && (queries::is_in_panel(element) || queries::is_in_page(element)) {
        Focus::Button
    } else if screens::settings::is_on_trial_board(element) {
        Focus::TrialBoard
    } else {
        Focus::Page
    }
}

/// Returns the action of the on-screen button that an element is in.
fn action_of(element: &El) -> Option<Action> {
    Action::parse(&element.inherited("data-action").or_else(|| element.inherited("data-try"))?).ok()
}

/// Returns `None` if the button is not one of those that mean the same on every screen.
fn shared_command(button: &El) -> Option<Command> {
    Some(match SharedButton::parse(&button.attr("data-do"))? {
        SharedButton::Open => Command::OpenPage(screens::page_named(&button.value())?),
        SharedButton::Lesson => Command::Open(Route::Lesson(button.value())),
        SharedButton::Back => Command::Back,
        SharedButton::Dismiss => Command::DismissNotice,
        SharedButton::Accept => Command::AcceptOffer,
        SharedButton::Pause => Command::Control(Control::Pause),
        SharedButton::Restart => Command::Control(Control::Restart),
        SharedButton::Hint => Command::Control(Control::Hint),
        SharedButton::Undo => Command::Control(Control::Undo),
        SharedButton::Redo => Command::Control(Control::Redo),
        SharedButton::Shuffle => Command::Control(Control::Shuffle),
    })
}

impl Page {
    /// Runs the game only as far as the event's own time, since later events may be waiting behind it.
    pub fn browser_event(&mut self, event: &BrowserEvent) {
        self.app.advance(event.time_stamp());
        if let Some(signal) = self.sockets.read(event) {
            self.app.handle(signal);
            return self.present();
        }
        let target = event.element();
        if event.kind().is_some_and(|kind| self.dispatch(kind, &target)) {
            event.prevent_default();
        }
        self.present();
        if let Some(pad) = queries::pad_around(&target) {
            for button in pad.buttons() {
                button.toggle("data-down", action_of(&button).is_some_and(|action| self.app.is_down(action)));
            }
        }
    }

    /// Returns true if the browser should do nothing more about it.
    fn dispatch(&mut self, kind: Kind, target: &El) -> bool {
        match kind {
            Kind::KeyDown(key) => {
                self.editing.note_press(None);
                let is_captured = !key.is_repeat && self.offer_to_view(&Input::Key(&key.code));
                return is_captured || self.app.key_down(&KeyPress { focus: focus_of(target), ..key });
            }
            // Space presses a focused button as it comes up.
            Kind::KeyUp(code) => return self.app.key_up(&code),
            Kind::ContextMenu => {
                return GameMarkup::stage().contains(target) || queries::pad_around(target).is_some();
            }
            Kind::PointerDown(pointer) => self.pointer_down(pointer, target),
            // A finger's events all go to the button on which it came down.
            Kind::PointerMove(Pointer { id, at, .. }) if queries::pad_around(target).is_some() => {
                if let Some(action) = action_of(&dom::element_at(at.x, at.y)) {
                    self.app.slide_to_button(id, action);
                }
            }
            Kind::PointerMove(Pointer { id, at, .. }) if self.app.has_gesture() => {
                self.app.move_pointer(id, at)
            }
            Kind::PointerMove(Pointer { at, .. }) => _ = self.offer_to_view(&Input::PointerMove(at)),
            Kind::PointerUp(Pointer { id, at, .. }) => {
                self.app.lift_pointer(id, Some(at));
                self.offer_to_view(&Input::PointerUp);
            }
            Kind::PointerCancel(Pointer { id, .. }) => {
                self.app.lift_pointer(id, None);
                if let Some(slider) = self.editing.note_scroll() {
                    self.edit_field(&slider, true);
                }
                self.offer_to_view(&Input::PointerUp);
            }
            Kind::Click { had_pointer } => self.click(target, had_pointer),
            Kind::Edit { is_final } => {
                self.editing.note_edit(target, is_final);
                self.edit_field(target, is_final);
            }
            Kind::Paste(_) if target.takes_text() => {}
            Kind::Paste(text) => self.app.handle(Event::Pasted(text)),
            Kind::FocusGained => stage::show_focus(self.app.awaits_player()),
            Kind::FocusMoved => _ = self.offer_to_view(&Input::FocusMoved),
            Kind::FocusLost => {
                self.app.handle(Event::Unattended);
                stage::show_focus(self.app.awaits_player());
            }
            Kind::GamepadConnected => self.poll_gamepads(),
            Kind::AddressChanged => self.room.forget(),
            Kind::Plain(Event::Unattended) => {
                self.finish_typing();
                self.app.handle(Event::Unattended);
            }
            Kind::Plain(event) => self.app.handle(event),
        }
        false
    }

    fn pointer_down(&mut self, Pointer { id, at, is_finger }: Pointer, target: &El) {
        // A click or a tap on the game is the player's wish to give it the keyboard.
        if !dom::has_focus() {
            dom::take_focus();
            stage::focus();
            stage::show_focus(self.app.awaits_player());
        }
        self.editing.note_press(is_finger.then_some(target));
        if !self.editing.is_typing_in(target) {
            self.finish_typing();
        }
        let is_on_tool = target.is_in_button() && target.inherited("data-action").is_none();
        if self.app.awaits_player() && !is_on_tool {
            return self.app.resume();
        }
        if let Some(action) = action_of(target) {
            return self.app.press_button(id, action);
        }
        let is_on_stage = GameMarkup::stage().contains(target) && !target.is_in_button();
        if !is_on_stage || self.app.is_paused() || self.app.has_gesture() {
            return;
        }
        if !self.offer_to_view(&Input::PointerDown { at, is_finger }) && is_finger {
            self.app.start_gesture(id, at, GameMarkup::canvas().rect().width);
        }
    }

    fn click(&mut self, target: &El, had_pointer: bool) {
        if terms::explain(&self.output.ui(&self.app), target) {
            return;
        }
        if let Some(action) = action_of(target).filter(|_| !had_pointer) {
            self.app.tap(action);
        }
        let Some(button) = queries::command_button_around(target) else { return };
        let is_in_panel = queries::is_in_panel(&button);
        let is_tool = is_in_panel || BodyMarkup::notices().contains(&button);
        // Only a player who has moved to a tool by the keyboard wants Space to press it.
        if had_pointer && is_tool && self.app.top().on_view().is_some() {
            stage::focus();
        }
        if let Some(command) = shared_command(&button) {
            return self.app.handle(Event::Command(command));
        }
        // The tools beside the stage stay in view during a pause.
        if self.app.is_paused() && is_in_panel {
            self.app.resume();
        }
        if !self.press_in_view(&button) {
            dom::report_mistake(&format!(
                "the screen has no command for the button {}",
                button.attr("data-do")
            ));
        }
    }

    pub(super) fn poll_gamepads(&mut self) {
        for button in self.app.poll_gamepads(&gamepad::poll()) {
            if button != Button::StickUp && self.offer_to_view(&Input::Key(&button.code())) {
                continue;
            }
            let focused = dom::focused();
            match self.app.press_pad(button, focus_of(&focused)) {
                Some(MenuStep::Press) if focused.is_focusable() => focused.click(),
                Some(MenuStep::Press) => move_focus(&focused, 1),
                Some(MenuStep::Adjust(step)) if focused.step(step) => {
                    self.edit_field(&focused, true);
                }
                Some(MenuStep::Adjust(step) | MenuStep::Move(step)) => move_focus(&focused, step),
                None => {}
            }
        }
    }
}

/// Moves to the next or the previous control in view, in reading order.
fn move_focus(from: &El, step: i32) {
    let stops = dom::focus_stops();
    let index = stops.iter().position(|stop| stop == from).map_or(0, |index| index as i32 + step);
    if !stops.is_empty() {
        stops[index.rem_euclid(stops.len() as i32) as usize].focus();
    }
}
