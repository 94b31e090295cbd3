//! Polling gamepads.

use tetris_app::input::gamepad::Pad;
use wasm_bindgen::JsCast;
use web_sys::{Gamepad, GamepadButton};

use super::dom::window;

/// Those that are connected. A frame that may not use gamepads has none.
pub fn poll() -> Vec<Pad> {
    let Ok(slots) = window().navigator().get_gamepads() else { return Vec::new() };
    let pads = slots.iter().filter(|slot| slot.is_object()).map(Gamepad::unchecked_from_js);
    let read = |pad: Gamepad| Pad {
        buttons: pad
            .buttons()
            .iter()
            .map(|button| button.unchecked_into::<GamepadButton>().pressed())
            .collect(),
        axes: pad.axes().iter().map(|axis| axis.as_f64().unwrap_or(0.0)).collect(),
    };
    pads.filter(Gamepad::connected).map(read).collect()
}
