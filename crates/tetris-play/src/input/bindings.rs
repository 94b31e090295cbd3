//! Which key or gamepad button does what. Keys go by physical position; buttons are `Pad0`, `Pad1`…

use serde::{Serialize, Serializer};
use tetris_core::{Action, Mode};

use super::control::Control;
use crate::words::{Message, text};

/// The names of the buttons in the standard gamepad mapping.
const PAD_NAMES: [&str; 16] =
    ["A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Select", "Start", "LS", "RS", "✚↑", "✚↓", "✚←", "✚→"];

fn default_codes(control: Control) -> &'static [&'static str] {
    match control {
        Control::Action(Action::Left) => &["ArrowLeft", "Pad14"],
        Control::Action(Action::Right) => &["ArrowRight", "Pad15"],
        Control::Action(Action::SoftDrop) => &["ArrowDown", "Pad13"],
        Control::Action(Action::HardDrop) => &["Space", "Pad12"],
        Control::Action(Action::RotateCw) => &["ArrowUp", "KeyX", "Pad1"],
        Control::Action(Action::RotateCcw) => &["KeyZ", "Pad0"],
        Control::Action(Action::Rotate180) => &["KeyA", "Pad3"],
        Control::Action(Action::Hold) => &["KeyC", "ShiftLeft", "ShiftRight", "Pad4", "Pad5"],
        Control::Pause => &["Escape", "KeyP", "Pad9"],
        Control::Restart => &["KeyR", "Pad8"],
        Control::Hint => &["KeyH", "Pad2"],
        Control::Undo => &["KeyU", "Pad6"],
        Control::Redo => &["KeyY", "Pad7"],
        Control::Shuffle => &["KeyN"],
    }
}

pub fn is_pad(code: &str) -> bool {
    code.starts_with("Pad")
}

/// Each control and its codes, in the order of [`Control::all`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings(Vec<(Control, Vec<String>)>);

impl Default for Bindings {
    fn default() -> Bindings {
        Bindings::from_chosen(|_| None)
    }
}

impl Bindings {
    pub const MAX_PER_CONTROL: usize = 12;
    pub const LONGEST_CODE: usize = 40;

    /// Builds the bindings from the player's choices. A control for which nothing was chosen, such as a new one, gets those
    /// of its default keys that are free.
    pub fn from_chosen(mut chosen: impl FnMut(Control) -> Option<Vec<String>>) -> Bindings {
        let choices: Vec<_> = Control::all().map(|control| (control, chosen(control))).collect();
        let is_free =
            |code: &str| choices.iter().flat_map(|(_, codes)| codes).flatten().all(|used| used != code);
        let usual = |control| {
            default_codes(control).iter().filter(|code| is_free(code)).map(|&code| code.to_owned()).collect()
        };
        let fill = |(control, codes): &(Control, Option<Vec<String>>)| {
            (*control, codes.clone().unwrap_or_else(|| usual(*control)))
        };
        Bindings(choices.iter().map(fill).collect())
    }

    fn pairs(&self) -> impl Iterator<Item = (Control, &str)> {
        self.0.iter().flat_map(|(control, codes)| codes.iter().map(|code| (*control, code.as_str())))
    }

    /// Returns the controls that a key is bound to. The key triggers only the first.
    pub fn owners(&self, code: &str) -> impl Iterator<Item = Control> {
        self.pairs().filter(move |&(_, bound)| bound == code).map(|(control, _)| control)
    }

    /// Returns the control that a key triggers. In Pivot, Up turns the other way.
    pub fn control(&self, code: &str, mode: Option<Mode>) -> Option<Control> {
        let control = self.owners(code).next()?;
        let is_reversed =
            code == "ArrowUp" && mode == Some(Mode::Pivot) && control == Control::Action(Action::RotateCw);
        Some(if is_reversed { Control::Action(Action::RotateCcw) } else { control })
    }

    pub fn codes(&self, control: Control) -> impl Iterator<Item = &str> {
        self.pairs().filter(move |&(bound, _)| bound == control).map(|(_, code)| code)
    }

    /// Returns the keyboard's keys that trigger a control in a mode.
    pub fn keys(&self, control: Control, mode: Mode) -> impl Iterator<Item = &str> {
        let codes = self.pairs().map(|(_, code)| code);
        codes.filter(move |code| !is_pad(code) && self.control(code, Some(mode)) == Some(control))
    }

    pub fn set(&mut self, control: Control, code: &str, is_bound: bool) {
        for (_, codes) in self.0.iter_mut().filter(|(bound, _)| *bound == control) {
            if !is_bound {
                codes.retain(|bound| bound != code);
            } else if !codes.iter().any(|bound| bound == code) {
                codes.push(code.to_owned());
            }
        }
    }
}

/// Bindings are stored as a map from each control's name to its codes.
impl Serialize for Bindings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(control, codes)| (control.name(), codes)))
    }
}

/// Pairs of a key's code and what is printed on that key in the player's layout, if the browser tells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeyNames(pub Vec<(String, String)>);

impl KeyNames {
    /// Returns a key's label. A key that the layout does not name is labelled as on a US keyboard.
    pub fn label(&self, code: &str) -> Message {
        if let Some((_, printed)) = self.0.iter().find(|(known, _)| known == code) {
            return printed.as_str().into();
        }
        let pad = code.strip_prefix("Pad").and_then(|index| PAD_NAMES.get(index.parse::<usize>().ok()?));
        let name = match code {
            "Space" => return text::KEY_SPACE.into(),
            "ArrowLeft" => "←",
            "ArrowRight" => "→",
            "ArrowUp" => "↑",
            "ArrowDown" => "↓",
            "Escape" => "Esc",
            "ShiftLeft" => "Shift",
            "ShiftRight" => "Shift ▸",
            "ControlLeft" => "Ctrl",
            "ControlRight" => "Ctrl ▸",
            _ => pad.copied().or(code.strip_prefix("Key")).or(code.strip_prefix("Digit")).unwrap_or(code),
        };
        name.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_control_gets_its_usual_keys_but_takes_none_from_the_player() {
        let hold = Control::Action(Action::Hold);
        let bindings = Bindings::from_chosen(|control| (control == hold).then(|| vec!["KeyH".to_owned()]));
        assert_eq!(bindings.codes(hold).collect::<Vec<_>>(), ["KeyH"]);
        assert_eq!(bindings.codes(Control::Hint).collect::<Vec<_>>(), ["Pad2"]);
    }
}
