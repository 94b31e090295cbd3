//! Which key or gamepad button does what. Keys go by physical position; buttons are `Pad0`, `Pad1`…

use tetris_core::{Action, Mode};

use super::Control;
use crate::js::Js;

/// In the order of [`Control::all`].
const DEFAULTS: [&str; 13] = [
    "ArrowLeft Pad14",
    "ArrowRight Pad15",
    "ArrowDown Pad13",
    "Space Pad12",
    "ArrowUp KeyX Pad1",
    "KeyZ Pad0",
    "KeyA Pad3",
    "KeyC ShiftLeft ShiftRight Pad4 Pad5",
    "Escape KeyP Pad9",
    "KeyR Pad8",
    "KeyH Pad2",
    "KeyU Pad6",
    "KeyY Pad7",
];

/// The standard mapping's buttons.
const PAD_NAMES: [&str; 16] =
    ["A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Select", "Start", "LS", "RS", "✚↑", "✚↓", "✚←", "✚→"];

#[derive(Clone, PartialEq, Eq)]
pub struct Bindings(pub Vec<(Control, String)>);

impl Default for Bindings {
    fn default() -> Bindings {
        let mut pairs = Vec::new();
        for (control, codes) in Control::all().zip(DEFAULTS) {
            pairs.extend(codes.split(' ').map(|code| (control, code.to_owned())));
        }
        Bindings(pairs)
    }
}

pub fn is_pad(code: &str) -> bool {
    code.starts_with("Pad")
}

impl Bindings {
    pub const MAX_PER_CONTROL: usize = 12;

    /// Where two controls share a key, the one bound first has it. In Pivot, Up turns the other way.
    pub fn control(&self, code: &str, mode: Option<Mode>) -> Option<Control> {
        let &(control, _) = self.0.iter().find(|(_, bound)| bound == code)?;
        let is_reversed =
            code == "ArrowUp" && mode == Some(Mode::Pivot) && control == Control::Action(Action::RotateCw);
        Some(if is_reversed { Control::Action(Action::RotateCcw) } else { control })
    }

    pub fn codes(&self, control: Control) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(bound, _)| *bound == control).map(|(_, code)| code.as_str())
    }

    /// The keyboard's keys that work a control in a mode.
    pub fn keys(&self, control: Control, mode: Mode) -> impl Iterator<Item = &str> {
        let codes = self.0.iter().map(|(_, code)| code.as_str());
        codes.filter(move |code| !is_pad(code) && self.control(code, Some(mode)) == Some(control))
    }

    pub fn write(&self) -> Js {
        Control::all()
            .fold(Js::object(), |all, control| all.with(control.name(), Js::array(self.codes(control))))
    }

    pub fn read(bindings: &Js) -> Option<Bindings> {
        let mut pairs = Vec::new();
        for control in Control::all() {
            let codes = bindings.get(control.name()).list(Bindings::MAX_PER_CONTROL)?;
            for code in codes {
                pairs.push((control, code.string().filter(|code| code.len() <= 40)?));
            }
        }
        Some(Bindings(pairs))
    }
}

/// What is printed on the key: from `key_names`, the player's layout, or else as on a US keyboard.
pub fn label(code: &str, key_names: &Js) -> String {
    let pad = code.strip_prefix("Pad").and_then(|index| PAD_NAMES.get(index.parse::<usize>().ok()?));
    let name = match code {
        "ArrowLeft" => "←",
        "ArrowRight" => "→",
        "ArrowUp" => "↑",
        "ArrowDown" => "↓",
        "Escape" => "Esc",
        "Space" => crate::app::text::t("key.space"),
        "ShiftLeft" => "Shift",
        "ShiftRight" => "Shift ▸",
        "ControlLeft" => "Ctrl",
        "ControlRight" => "Ctrl ▸",
        _ => pad.copied().or(code.strip_prefix("Key")).or(code.strip_prefix("Digit")).unwrap_or(code),
    };
    match key_names.get(code).string() {
        Some(printed) => js_sys::JsString::from(printed).to_upper_case().into(),
        None => name.to_owned(),
    }
}
