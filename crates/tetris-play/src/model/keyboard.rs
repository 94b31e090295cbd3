//! Turns key events into controls.

use tetris_core::{Action, Mode};

use super::program::Model;
use crate::input::{Control, Focus, Holder, InputDevice, KeyPress};

/// A worn switch bounces for less than this, and no finger comes back so soon.
const BOUNCE_MS: f64 = 35.0;

const HARD_DROP: Control = Control::Action(Action::HardDrop);

impl<M: Model> KeyboardInput for M {}

pub trait KeyboardInput: Model + Sized {
    /// Handles a key press. Returns true if the key is the game's, so the browser should do nothing with it.
    fn key_down(&mut self, key: &KeyPress) -> bool {
        let (code, holder) = (key.code.as_str(), Holder::Key(key.code.clone()));
        if let Some(control) = editing_shortcut(self, key) {
            self.input_mut().deferred_key = None;
            self.control(control, true);
            return true;
        }
        let is_for_focus = match key.focus {
            _ if code == "Tab" => moves_focus(self, key),
            Focus::Field => true,
            Focus::Button => matches!(code, "Space" | "Enter" | "NumpadEnter"),
            Focus::Slider => code != "Space",
            Focus::Page | Focus::TrialBoard => false,
        };
        let is_for_game = !is_for_focus && !is_shortcut(self, key);
        if self.input().awaits_player && is_for_game && self.settings().bindings.control(code, None).is_some()
        {
            self.resume();
            return true;
        }
        let control = self.usable_control(code, key.focus).filter(|_| is_for_game);
        if key.is_repeat {
            // A key still held from play must not scroll the page or press a button.
            return self.input().held.is_holding(&holder) || control.is_some();
        }
        if let Some((shift, control)) =
            self.input_mut().deferred_key.take().filter(|_| code != "Tab" && key.modifiers.is_empty())
        {
            self.press(Holder::Key(shift), control);
        }
        self.release(&holder);
        match control {
            Some(control) if code.starts_with("Shift") && is_untimed(self) => {
                self.input_mut().deferred_key = Some((code.to_owned(), control));
            }
            Some(HARD_DROP)
                if self.settings().bounce_guard
                    && self.input().drop_released.is_some_and(|at| self.now() - at < BOUNCE_MS) => {}
            Some(control) => {
                self.input_mut().last_device = Some(InputDevice::Keys);
                self.press(holder, control);
            }
            // macOS sends no `keyup` for a key that is released while Meta is down.
            None if code.starts_with("Meta") => self.release_all(),
            None if code == "Escape" && !key.is_composing && self.pausable().is_none() => self.go_back(),
            None => {}
        }
        control.is_some()
    }

    /// Handles a key release. Returns true if the key was the game's.
    fn key_up(&mut self, code: &str) -> bool {
        let holder = Holder::Key(code.to_owned());
        if let Some((_, control)) = self.input_mut().deferred_key.take_if(|(shift, _)| shift == code) {
            self.press(holder.clone(), control);
        }
        let was_held = self.input().held.is_holding(&holder);
        if self.input().held.control_of(&holder) == Some(HARD_DROP) {
            self.input_mut().drop_released = Some(self.now());
        }
        if was_held && code.starts_with("Meta") {
            self.release_all();
        }
        self.release(&holder);
        was_held
    }
}

/// Whether the game has no gravity, and has tools beside it that Tab moves among.
fn is_untimed(model: &dyn Model) -> bool {
    model.pausable().is_some_and(|stage| stage.own().state().config().mode() == Mode::Practice)
}

/// Whether Tab should move the focus. It may be one of the player's keys, but they must always have a way to the buttons.
fn moves_focus(model: &dyn Model, tab: &KeyPress) -> bool {
    let is_racing = model.is_in_play() && !is_untimed(model);
    let resumes = model.settings().bindings.control(&tab.code, None) == Some(Control::Pause);
    tab.focus != Focus::Page || !is_racing && (tab.is_shifted || model.is_paused() && !resumes)
}

/// Recognises Ctrl+Z and the other undo and redo shortcuts. As in other programs, they go by the letter on the key, unless
/// the layout is not a Latin one.
fn editing_shortcut(model: &dyn Model, key: &KeyPress) -> Option<Control> {
    // If Ctrl is one of the player's keys, it may simply still be down as they press the next key.
    let control = model.settings().bindings.control(&key.code, None);
    let is_next_move =
        !is_shortcut(model, key) && control.is_some_and(|control| !model.input().held.is_down(control));
    let is_command = matches!(key.modifiers[..], ["Control" | "Meta"]) && !is_next_move;
    let letter = if key.symbol.is_ascii() { &key.symbol } else { key.code.strip_prefix("Key")? };
    match letter {
        _ if !is_command || key.focus == Focus::Field || !is_untimed(model) => None,
        "z" | "Z" if !key.is_shifted => Some(Control::Undo),
        "z" | "Z" | "y" | "Y" => Some(Control::Redo),
        _ => None,
    }
}

/// Whether a modifier is down that is not itself one of the player's keys.
fn is_shortcut(model: &dyn Model, key: &KeyPress) -> bool {
    let is_held =
        |name: &str, side: &str| model.input().held.is_holding(&Holder::Key(format!("{name}{side}")));
    let is_bound = |name: &str| key.code.starts_with(name) || is_held(name, "Left") || is_held(name, "Right");
    key.modifiers.iter().any(|name| !is_bound(name))
}
