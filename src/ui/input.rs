//! Sorts the browser's events, and hands each to the view or to the model.

use tetris_app::input::gamepad::{Button, MenuStep};
use tetris_app::input::{Control, Focus, KeyPress};
use tetris_app::route::Route;
use tetris_app::screens::Page as Destination;
use tetris_app::{Command, Event};
use tetris_core::Action;

use super::page::Page;
use super::view::Input;
use super::{stage, terms};
use crate::platform::dom::{self, El, el};
use crate::platform::events::{BrowserEvent, Kind, Pointer};
use crate::platform::gamepad;

const FOCUSABLE: &str = "button:enabled:not([tabindex]), select, input:enabled, [tabindex='0']";

fn focus_of(element: &El) -> Focus {
    // The time bar and the review's graph take no typing, and leave Space to their screens.
    if element.is_in(".panel [type=range]") {
        Focus::Slider
    } else if element.is_in("input, select, textarea") {
        Focus::Field
    } else if element.is_in(".panel button, .page button") {
        Focus::Button
    } else if element.is_in("#trial .slot") {
        Focus::TrialBoard
    } else {
        Focus::Page
    }
}

/// Of an on-screen button.
fn action_of(element: &El) -> Option<Action> {
    Action::parse(&element.inherited("data-action").or_else(|| element.inherited("data-try"))?).ok()
}

/// The buttons that mean the same on every screen, by their `data-do` and their value.
fn app_command(name: &str, value: &str) -> Option<Command> {
    Some(match (name, value) {
        ("open", "settings") => Command::OpenPage(Destination::Settings),
        ("open", "own-setup") => Command::OpenPage(Destination::OwnSetup),
        ("open", "modes") => Command::OpenPage(Destination::Modes),
        ("open", "daily") => Command::OpenPage(Destination::Daily),
        ("open", "learn") => Command::OpenPage(Destination::Learn),
        ("open", "analysis") => Command::OpenPage(Destination::Analysis),
        ("open", "people") => Command::OpenPage(Destination::People),
        ("open", "records") => Command::OpenPage(Destination::Records),
        ("open", "shapes") => Command::OpenPage(Destination::Shapes),
        ("open", "puzzles") => Command::OpenPage(Destination::Puzzles),
        ("open", "finesse") => Command::OpenPage(Destination::Finesse),
        ("open", "perfect") => Command::OpenPage(Destination::Perfect),
        ("open", "themes") => Command::OpenPage(Destination::Themes),
        ("open", "openers") => Command::OpenPage(Destination::Openers),
        ("open", "insights") => Command::OpenPage(Destination::Insights),
        ("lesson", name) => Command::Open(Route::Lesson(name.to_owned())),
        ("back", _) => Command::Back,
        ("dismiss", _) => Command::DismissNotice,
        ("accept", _) => Command::AcceptOffer,
        _ => Command::Control(Control::parse(name)?),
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
        if let Some(pad) = target.closest(".pad") {
            for button in pad.all("button") {
                button.toggle("data-down", action_of(&button).is_some_and(|action| self.app.is_down(action)));
            }
        }
    }

    /// True if the browser should do nothing more about it.
    fn dispatch(&mut self, kind: Kind, target: &El) -> bool {
        match kind {
            Kind::KeyDown(key) => {
                self.fields.note_press(None);
                let is_captured = !key.is_repeat && self.offer_to_view(&Input::Key(&key.code));
                return is_captured || self.app.key_down(&KeyPress { focus: focus_of(target), ..key });
            }
            // Space presses a focused button as it comes up.
            Kind::KeyUp(code) => return self.app.key_up(&code),
            Kind::ContextMenu => return target.is_in("#stage, .pad"),
            Kind::PointerDown(pointer) => self.pointer_down(pointer, target),
            // A finger's events all go to the button on which it came down.
            Kind::PointerMove(Pointer { id, at, .. }) if target.is_in(".pad") => {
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
                if let Some(slider) = self.fields.note_scroll() {
                    self.offer_to_view(&Input::Edit { field: &slider, is_final: true });
                }
                self.offer_to_view(&Input::PointerUp);
            }
            Kind::Click { had_pointer } => self.click(target, had_pointer),
            Kind::Edit { is_final } => {
                self.fields.note_edit(target, is_final);
                self.offer_to_view(&Input::Edit { field: target, is_final });
            }
            Kind::Paste(_) if target.is_in("input, textarea") => {}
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
            el("#stage").focus();
            stage::show_focus(self.app.awaits_player());
        }
        self.fields.note_press(is_finger.then_some(target));
        if !self.fields.is_typing_in(target) {
            self.finish_typing();
        }
        if self.app.awaits_player() && !target.is_in("button:not([data-action])") {
            return self.app.resume();
        }
        if let Some(action) = action_of(target) {
            return self.app.press_button(id, action);
        }
        let is_on_stage = target.is_in("#stage") && !target.is_in("button");
        if !is_on_stage || self.app.is_paused() || self.app.has_gesture() {
            return;
        }
        if !self.offer_to_view(&Input::PointerDown { at, is_finger }) && is_finger {
            self.app.start_gesture(id, at, el("#board").rect().width);
        }
    }

    fn click(&mut self, target: &El, had_pointer: bool) {
        if terms::explain(&self.output.ui(&self.app), target) {
            return;
        }
        if let Some(action) = action_of(target).filter(|_| !had_pointer) {
            self.app.tap(action);
        }
        let Some(button) = target.closest("[data-do]") else { return };
        let name = button.attr("data-do");
        // Only a player who has moved to a tool by the keyboard wants Space to press it.
        if had_pointer && button.is_in(".panel, .notice") && self.app.top().on_view().is_some() {
            el("#stage").focus();
        }
        if let Some(command) = app_command(&name, &button.value()) {
            return self.app.handle(Event::Command(command));
        }
        // The tools beside the stage stay in view during a pause.
        if self.app.is_paused() && button.is_in(".panel") {
            self.app.resume();
        }
        if !self.offer_to_view(&Input::Press(&name, &button)) {
            dom::report_mistake(&format!("the screen has no command for the button {name}"));
        }
    }

    pub(super) fn poll_gamepads(&mut self) {
        for button in self.app.poll_gamepads(&gamepad::poll()) {
            if button != Button::StickUp && self.offer_to_view(&Input::Key(&button.code())) {
                continue;
            }
            let focused = dom::focused();
            match self.app.press_pad(button, focus_of(&focused)) {
                Some(MenuStep::Press) if focused.closest(FOCUSABLE).as_ref() == Some(&focused) => {
                    focused.click()
                }
                Some(MenuStep::Press) => move_focus(&focused, 1),
                Some(MenuStep::Adjust(step)) if focused.step(step) => {
                    self.offer_to_view(&Input::Edit { field: &focused, is_final: true });
                }
                Some(MenuStep::Adjust(step) | MenuStep::Move(step)) => move_focus(&focused, step),
                None => {}
            }
        }
    }
}

/// To the next or the previous control in view, in reading order.
fn move_focus(from: &El, step: i32) {
    let mut stops = dom::root().all(&format!("{FOCUSABLE}, :focus"));
    stops.retain(|stop| stop.rect().width > 0.0);
    let index = stops.iter().position(|stop| stop == from).map_or(0, |index| index as i32 + step);
    if !stops.is_empty() {
        stops[index.rem_euclid(stops.len() as i32) as usize].focus();
    }
}
