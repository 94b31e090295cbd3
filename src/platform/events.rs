//! The browser's events, as types.

use tetris_play::input::gesture::Point;
use tetris_play::input::{Focus, KeyPress};
use tetris_play::model::embed::HostRequest;
use wasm_bindgen::prelude::*;
use web_sys::{Element, KeyboardEvent, PointerEvent};

use super::dom::{self, El};
use super::embed::{self, StartMessage};
use super::js::Js;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = web_sys::Event)]
    pub type BrowserEvent;
}

const INPUT_METHOD_KEY: u32 = 229;

pub struct Pointer {
    pub id: i32,
    pub at: Point,
    /// Whether the pointer is a finger or a pen, rather than a mouse.
    pub is_finger: bool,
}

pub enum Kind {
    /// The press's `focus` is left for the page to fill in.
    KeyDown(KeyPress),
    KeyUp(String),
    PointerDown(Pointer),
    PointerMove(Pointer),
    PointerUp(Pointer),
    PointerCancel(Pointer),
    ContextMenu,
    /// A screen reader or a switch clicks without a pointer ever going down.
    Click {
        had_pointer: bool,
    },
    /// A field has changed. The change is final once the player has finished with the field.
    Edit {
        is_final: bool,
    },

    FocusGained,
    /// The focus has moved to another element within the page.
    FocusMoved,
    FocusLost,
    GamepadConnected,
    /// The browser has gone to another entry of its history.
    AddressChanged,
    /// Another tab has changed what is stored.
    StorageChanged,
    /// The page is being hidden or closed.
    Hidden,
    Host(HostRequest),
    HostStart(StartMessage),
}

fn key_press(event: &KeyboardEvent) -> KeyPress {
    let modifiers = [(event.ctrl_key(), "Control"), (event.alt_key(), "Alt"), (event.meta_key(), "Meta")];
    KeyPress {
        code: key_code(event),
        symbol: Js::of(event).get("key").string().unwrap_or_default(),
        is_shifted: event.shift_key(),
        is_repeat: event.repeat(),
        // Safari ends the composition before it sends the key, but still gives the input method's key code.
        is_composing: event.is_composing() || event.key_code() == INPUT_METHOD_KEY,
        modifiers: modifiers.into_iter().filter_map(|(is_down, name)| is_down.then_some(name)).collect(),
        focus: Focus::default(),
    }
}

/// Autofill sends key events that have no code.
fn key_code(event: &KeyboardEvent) -> String {
    Js::of(event).get("code").string().unwrap_or_default()
}

fn pointer(event: &PointerEvent) -> Pointer {
    let at = Point { x: event.client_x().into(), y: event.client_y().into(), time: event.time_stamp() };
    Pointer { id: event.pointer_id(), at, is_finger: event.pointer_type() != "mouse" }
}

impl BrowserEvent {
    /// Returns the event's target element, or else the page's root.
    pub fn element(&self) -> El {
        self.target().and_then(|target| target.dyn_into::<Element>().ok()).map_or_else(dom::root, El::new)
    }

    /// Returns `None` if the event means nothing to the game. `www/main.js` lists the types that are listened for.
    pub fn kind(&self) -> Option<Kind> {
        Some(match self.type_().as_str() {
            "keydown" => Kind::KeyDown(key_press(self.unchecked_ref())),
            "keyup" => Kind::KeyUp(key_code(self.unchecked_ref())),
            "pointerdown" => Kind::PointerDown(pointer(self.unchecked_ref())),
            "pointermove" => Kind::PointerMove(pointer(self.unchecked_ref())),
            "pointerup" => Kind::PointerUp(pointer(self.unchecked_ref())),
            "pointercancel" => Kind::PointerCancel(pointer(self.unchecked_ref())),
            "contextmenu" => Kind::ContextMenu,
            "click" => Kind::Click { had_pointer: Js::of(self).get("detail").whole() != Some(0) },
            "input" => Kind::Edit { is_final: false },
            "change" => Kind::Edit { is_final: true },

            "focus" => Kind::FocusGained,
            "focusin" => Kind::FocusMoved,
            "blur" => Kind::FocusLost,
            "gamepadconnected" => Kind::GamepadConnected,
            "message" => embed::read(self.unchecked_ref())?,
            "popstate" => Kind::AddressChanged,
            "storage" => Kind::StorageChanged,
            "pagehide" => Kind::Hidden,
            "visibilitychange" if dom::document().hidden() => Kind::Hidden,
            _ => return None,
        })
    }
}
