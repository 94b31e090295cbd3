//! Gamepads, through the standard mapping. They are polled only while one is connected.

use wasm_bindgen::prelude::*;
use web_sys::{Gamepad, GamepadButton};

use crate::app::dom::{self, El};
use crate::app::{App, notice, text};

const CONFIRM: u32 = 0;
const CANCEL: u32 = 1;
const UP: u32 = 12;
const DOWN: u32 = 13;
const LEFT: u32 = 14;
const RIGHT: u32 = 15;
/// Not a button: the stick, pushed up, moves through menus but must never hard drop.
const STICK_UP: u32 = 31;
const STICK_THRESHOLD: f64 = 0.6;

const FOCUSABLE: &str = "button:enabled:not([tabindex]), select, input:enabled, [tabindex='0']";

#[wasm_bindgen]
extern "C" {
    /// An `<input>`, whose `stepUp` web-sys lacks.
    type Steppable;

    #[wasm_bindgen(method, catch, js_name = stepUp)]
    fn step_up(this: &Steppable, steps: i32) -> Result<(), JsValue>;
}

pub struct Gamepads {
    connected: usize,
    /// Bit n is set while button n is down on any pad.
    down: u32,
}

impl Gamepads {
    pub fn new() -> Gamepads {
        let (connected, down) = read_pads();
        Gamepads { connected, down }
    }

    pub fn any(&self) -> bool {
        self.connected > 0
    }

    pub fn connect(&mut self) {
        self.connected = read_pads().0;
    }
}

fn read_pads() -> (usize, u32) {
    let Ok(pads) = dom::window().navigator().get_gamepads() else { return (0, 0) };
    let (mut connected, mut down) = (0, 0);
    for pad in pads.iter().filter(|pad| pad.is_object()).map(Gamepad::unchecked_from_js) {
        connected += usize::from(pad.connected());
        for (index, button) in pad.buttons().iter().take(STICK_UP as usize).enumerate() {
            down |= u32::from(button.unchecked_into::<GamepadButton>().pressed()) << index;
        }
        for (axis, less, more) in [(0, LEFT, RIGHT), (1, STICK_UP, DOWN)] {
            let tilt = pad.axes().get(axis).as_f64().unwrap_or(0.0);
            down |= u32::from(tilt < -STICK_THRESHOLD) << less | u32::from(tilt > STICK_THRESHOLD) << more;
        }
    }
    (connected, down)
}

impl App {
    pub(in crate::app) fn poll_gamepads(&mut self) {
        if !self.gamepads.any() {
            return;
        }
        let before = std::mem::replace(&mut self.gamepads, Gamepads::new());
        if self.gamepads.connected < before.connected {
            self.pause();
            notice::confirm(text::t("gamepad.lost"));
        }
        let down = self.gamepads.down;
        for button in (0..32).filter(|button| (down ^ before.down) >> button & 1 == 1) {
            let code = format!("Pad{button}");
            if down >> button & 1 == 0 {
                self.release(&code);
            } else if button == STICK_UP || !self.screens.top().capture(&mut self.cx, &code) {
                self.press_pad(button, &code);
            }
        }
    }

    fn press_pad(&mut self, button: u32, code: &str) {
        self.cx.sound.unlock();
        if let Some(control) = self.usable_control(code) {
            return self.press(code, control);
        }
        if self.screens.top().clock().is_some_and(|clock| !clock.is_paused()) {
            return;
        }
        dom::root().toggle("data-gamepad", true);
        let focused = dom::focused();
        let step = if matches!(button, DOWN | RIGHT) { 1 } else { -1 };
        match button {
            CONFIRM if focused.closest(FOCUSABLE) != focused => move_focus(&focused, 1),
            CONFIRM => focused.click(),
            CANCEL if self.screens.is_paused() => self.screens.resume(&mut self.cx),
            CANCEL if self.screens.top().clock().is_none() => self.cx.back(),
            LEFT | RIGHT if adjust(&focused, step) => self.screens.top().edit(&mut self.cx, &focused, true),
            UP | STICK_UP | DOWN | LEFT | RIGHT => move_focus(&focused, step),
            _ => {}
        }
    }
}

/// To the next or the previous control in view, in reading order.
fn move_focus(from: &El, step: i32) {
    let mut stops = dom::root().all(&format!("{FOCUSABLE}, :focus"));
    stops.retain(|stop| stop.rect()[2] > 0.0);
    let index = stops.iter().position(|stop| stop == from).map_or(0, |index| index as i32 + step);
    if !stops.is_empty() {
        stops[index.rem_euclid(stops.len() as i32) as usize].focus();
    }
}

/// Steps a list, a slider or a number. False if the element is none of these.
fn adjust(field: &El, step: i32) -> bool {
    let js = field.js();
    let number = |key| js.get(key).number();
    match (js.get("type").string().as_deref(), number("selectedIndex").zip(number("length"))) {
        (_, Some((index, count))) => {
            _ = js.clone().with("selectedIndex", (index + f64::from(step)).min(count - 1.0).max(0.0))
        }
        (Some("range" | "number"), _) => _ = js.0.unchecked_ref::<Steppable>().step_up(step),
        _ => return false,
    }
    true
}
