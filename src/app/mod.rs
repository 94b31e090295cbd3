//! The app around the game. The shim feeds it events and frames, and it keeps all the page's state.

mod address;
mod chart;
mod clock;
mod context;
mod dom;
mod embed;
mod events;
mod format;
mod host;
mod input;
mod navigation;
mod notice;
mod route;
mod screens;
mod session;
mod sound;
mod stage;
mod storage;
mod tally;
mod text;

use wasm_bindgen::prelude::*;

use self::address::Address;
use self::context::Cx;
use self::dom::el;
use self::host::Host;
use self::input::gamepad::Gamepads;
use self::input::gesture::Gesture;
use self::navigation::Navigator;
use self::storage::Store;
use crate::js::Js;

/// The page's own, and not part of the module's interface: it may change in any release.
#[wasm_bindgen(skip_typescript)]
pub struct App {
    cx: Cx,
    screens: Navigator,
    gamepads: Gamepads,
    /// The finger on the board, by pointer id.
    gesture: Option<(i32, Gesture)>,
    reporter: embed::Reporter,
}

#[wasm_bindgen]
impl App {
    /// `handover` is what the starter module's app left, or `undefined` on a new page.
    #[wasm_bindgen(constructor)]
    pub fn new(host: Host, handover: JsValue) -> App {
        let handover = Js(handover);
        let address =
            handover.get("address").present().map_or_else(Address::read, |old| Address::take_over(&old));
        let mut cx = Cx::new(host, Store::new(&handover.get("unsaved")), address);
        cx.key_names = handover.get("keyNames");
        let screens = Navigator::new(&mut cx, handover.get("screens").present());
        let mut app = App {
            cx,
            screens,
            gamepads: Gamepads::new(),
            gesture: None,
            reporter: embed::Reporter::default(),
        };
        app.show_focus();
        app.present();
        app
    }

    pub fn handover(&mut self) -> JsValue {
        let handover =
            Js::object().with("screens", self.screens.write()).with("unsaved", self.cx.store.unsaved());
        handover.with("address", self.cx.address.write()).with("keyNames", self.cx.key_names.clone()).into()
    }

    pub fn frame(&mut self) {
        self.advance(dom::now());
        self.poll_gamepads();
        self.present();
    }

    /// Runs the game only as far as the event's own time, since later events may be waiting behind it.
    pub fn event(&mut self, event: &web_sys::Event) {
        self.advance(event.time_stamp());
        self.dispatch(event);
        self.present();
    }

    /// Takes what the host was asked for, or has found out.
    pub fn notify(&mut self, kind: &str, value: JsValue) {
        self.advance(dom::now());
        self.take_notice(kind, Js(value));
        self.present();
    }
}

impl App {
    fn advance(&mut self, now: f64) {
        self.cx.now = now;
        if self.screens.top().clock().is_some_and(|clock| !clock.advance(now)) {
            self.pause();
        }
        self.screens.top().advance(&mut self.cx);
        self.report();
    }

    /// Changes screen if that was asked for, draws, and says when to be woken.
    fn present(&mut self) {
        self.report();
        while self.screens.follow(&mut self.cx) {
            self.gesture = None;
            self.reporter.expect_new_game();
            self.screens.top().advance(&mut self.cx);
            self.report();
        }
        let wake = self.screens.top().draw(&mut self.cx);
        self.cx.host.wake(if self.gamepads.any() { Some(0.0) } else { wake });
        if !self.screens.is_ready && !self.screens.is_waiting() {
            self.screens.is_ready = true;
            embed::post_ready();
            if self.screens.top().game().is_some() && !address::has_fragment() {
                screens::menu::offer_game_lost_to_reload(&mut self.cx);
            }
        }
    }

    fn report(&mut self) {
        let screen = self.screens.top();
        if let Some(game) = screen.game() {
            self.reporter.report(game, screen.has_ended());
        }
    }

    fn pause(&mut self) {
        self.gesture = None;
        self.screens.pause(&mut self.cx);
    }

    fn show_focus(&self) {
        el("#unfocused").show(!dom::has_focus());
    }
}
