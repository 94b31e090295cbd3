//! Polling gamepads.

use tetris_play::input::gamepad::Pad;
use wasm_bindgen::JsCast;
use web_sys::{Gamepad, GamepadButton};

use super::dom::window;
use super::js::Js;

/// Returns the connected gamepads. An iframe that may not use gamepads has none.
pub fn poll() -> Vec<Pad> {
    let Ok(slots) = window().navigator().get_gamepads() else { return Vec::new() };
    let pads = (0..).zip(slots.iter()).filter(|(_, slot)| slot.is_object());
    let read = |(index, pad): (u32, Gamepad)| Pad {
        index,
        is_standard: Js::of(&pad).get("mapping").string().as_deref() == Some("standard"),
        buttons: pad
            .buttons()
            .iter()
            .map(|button| button.unchecked_into::<GamepadButton>().pressed())
            .collect(),
        axes: pad.axes().iter().map(|axis| axis.as_f64().unwrap_or(0.0)).collect(),
    };
    pads.map(|(index, slot)| (index, Gamepad::unchecked_from_js(slot)))
        .filter(|(_, pad)| pad.connected())
        .map(read)
        .collect()
}
