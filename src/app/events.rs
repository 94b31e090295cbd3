//! Sorts the page's events, and hands each to the part of the app that it is for.

use wasm_bindgen::JsCast;
use web_sys::{Event, MessageEvent};

use super::dom::{self, El, el};
use super::embed::{self, Request};
use super::input::Control;
use super::route::{Page, Route};
use super::{App, address, notice, text};
use crate::js::Js;

impl App {
    pub(super) fn dispatch(&mut self, event: &Event) {
        let target = El::from(event.target());
        match event.type_().as_str() {
            "keydown" => self.key_down(event.unchecked_ref(), &target),
            "keyup" => self.key_up(event.unchecked_ref()),
            "pointerdown" => self.pointer_down(event.unchecked_ref(), &target),
            "pointermove" => self.pointer_move(event.unchecked_ref()),
            "pointerup" => self.pointer_up(event.unchecked_ref(), true),
            "pointercancel" => self.pointer_up(event.unchecked_ref(), false),
            "contextmenu" if target.closest("#stage, .pad").exists() => event.prevent_default(),
            "click" => self.click(event, &target),
            "input" => self.screens.top().edit(&mut self.cx, &target, false),
            "change" => self.screens.top().edit(&mut self.cx, &target, true),
            "paste" if !target.closest("input, textarea").exists() => self.paste(event),
            "message" => self.message(event.unchecked_ref()),
            "hashchange" => self.follow_fragment(),
            "popstate" if !address::has_fragment() => self.browser_back(),
            "focus" => self.show_focus(),
            "blur" => {
                self.pause();
                self.show_focus();
            }
            "pagehide" => self.pause(),
            "visibilitychange" if dom::document().is_some_and(|document| document.hidden()) => self.pause(),
            "gamepadconnected" => self.gamepads.connect(),
            _ => {}
        }
    }

    pub(super) fn take_notice(&mut self, kind: &str, value: Js) {
        match kind {
            "copied" => notice::confirm(text::t("copy.done")),
            "copy-failed" => notice::offer(text::t("copy.failed"), &value.string().unwrap_or_default()),
            "media" => self.cx.apply_settings(),
            "key-names" => {
                self.cx.key_names = value;
                super::stage::legend::refresh(&self.cx, self.screens.top().state());
            }
            "upgrade-failed" => {
                self.screens.stop_waiting();
                notice::warn(text::t("load.failed"));
            }
            _ => self.screens.top().hear(&mut self.cx, kind, value),
        }
    }

    fn click(&mut self, event: &Event, target: &El) {
        self.cx.sound.unlock();
        // A screen reader or a switch clicks without a pointer ever going down.
        if Js(event.into()).get("detail").whole() == Some(0) {
            self.tap_button(target);
        }
        let button = target.closest("[data-do]");
        match button.attr("data-do").as_str() {
            "" => {}
            "open" => {
                Page::parse(&button.attr("value")).into_iter().for_each(|page| self.cx.open(Route::to(page)))
            }
            "back" => self.cx.back(),
            "menu" => self.cx.start(Route::to(Page::Menu)),
            "dismiss" => notice::clear(),
            "accept" => {
                notice::clear();
                self.cx.suggestion.take().into_iter().for_each(|deed| deed(&mut self.cx));
            }
            "pause" => self.control(Control::Pause, true),
            "restart" => self.control(Control::Restart, true),
            "hint" => self.control(Control::Hint, true),
            command => {
                if button.closest(".panel").exists() {
                    self.screens.resume(&mut self.cx);
                }
                self.screens.top().command(&mut self.cx, command, &button);
            }
        }
    }

    /// Acts on a control, whichever key, button or gesture it came from.
    pub(super) fn control(&mut self, control: Control, pressed: bool) {
        match control {
            Control::Action(action) if !self.screens.is_paused() => {
                self.screens.top().act(&mut self.cx, action, pressed)
            }
            Control::Action(_) => {}
            _ if !pressed => {}
            Control::Pause if self.screens.is_paused() => self.screens.resume(&mut self.cx),
            Control::Pause if self.screens.top().clock().is_some() => self.pause(),
            _ => {
                self.screens.resume(&mut self.cx);
                self.screens.top().command(&mut self.cx, control.name(), &El::default());
            }
        }
    }

    fn paste(&mut self, event: &Event) {
        let data = event.unchecked_ref::<web_sys::ClipboardEvent>().clipboard_data();
        if let Some(pasted) =
            data.and_then(|data| data.get_data("text").ok()).filter(|text| !text.trim().is_empty())
        {
            self.pause();
            self.cx.follow(address::follow_pasted(&pasted));
        }
    }

    /// A game in play is paused first, since on a phone Back is easy to brush.
    fn browser_back(&mut self) {
        if self.screens.top().clock().is_some_and(|clock| !clock.is_paused()) {
            self.pause();
            address::catch_back_button();
        } else {
            self.cx.back();
        }
    }

    fn follow_fragment(&mut self) {
        if let Some(route) = address::follow_fragment() {
            self.pause();
            self.cx.follow(route);
        }
    }

    fn message(&mut self, event: &MessageEvent) {
        match embed::read(event) {
            Some(Request::Start(config)) => match embed::route(&self.cx, &config) {
                Ok(route) => self.cx.start(route),
                Err(error) => embed::post_error(&error),
            },
            Some(Request::Pause) => {
                self.pause();
                self.screens.top().set_still(&self.cx, true);
            }
            Some(Request::Resume) => {
                self.screens.resume(&mut self.cx);
                self.screens.top().set_still(&self.cx, false);
            }
            Some(Request::GetState) => {
                let paused = self.screens.is_paused() || self.screens.top().is_still();
                embed::post_state(self.screens.top().state(), paused);
            }
            None => {}
        }
    }

    /// A click or a tap on the game is the player's wish to give it the keyboard.
    pub(super) fn take_focus(&mut self) {
        if !dom::has_focus() {
            _ = dom::window().focus();
            el("#stage").focus();
            self.show_focus();
        }
    }
}
