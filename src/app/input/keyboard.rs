//! Keys. The page keeps for itself only those that are bound, and only while the screen has a use for them.

use web_sys::KeyboardEvent;

use super::Control;
use crate::app::App;
use crate::app::dom::El;

/// Where keys are for typing or choosing.
const FIELDS: &str = "input, select, textarea";

impl App {
    pub(in crate::app) fn key_down(&mut self, event: &KeyboardEvent, target: &El) {
        let code = event.code();
        if event.repeat() {
            // A key still held from play must not scroll the page or press a button.
            let is_ours = self.cx.held.has_source(&code) || self.key_control(event, &code, target).is_some();
            return if is_ours {
                event.prevent_default()
            };
        }
        // Its release may have gone unseen, as it does under Meta on macOS.
        self.release(&code);
        if self.screens.top().capture(&mut self.cx, &code) {
            event.prevent_default();
        } else if let Some(control) = self.key_control(event, &code, target) {
            event.prevent_default();
            self.press(&code, control);
        } else if code == "Escape" && self.screens.top().clock().is_none() {
            self.cx.back();
        }
    }

    pub(in crate::app) fn key_up(&mut self, event: &KeyboardEvent) {
        let code = event.code();
        if self.cx.held.has_source(&code) {
            // Space presses a focused button as it comes up.
            event.prevent_default();
            self.release(&code);
        }
        // Starting sound takes a while, so it is kept off the path from a press to its picture.
        self.cx.sound.unlock();
    }

    fn key_control(&mut self, event: &KeyboardEvent, code: &str, target: &El) -> Option<Control> {
        let is_bound = |name: &str| {
            code.starts_with(name)
                || ["Left", "Right"].iter().any(|side| self.cx.held.has_source(&[name, side].concat()))
        };
        let modifiers = [(event.ctrl_key(), "Control"), (event.alt_key(), "Alt"), (event.meta_key(), "Meta")];
        let is_shortcut = modifiers.into_iter().any(|(is_down, name)| is_down && !is_bound(name));
        if is_shortcut || target.closest(FIELDS).exists() { None } else { self.usable_control(code) }
    }
}
