//! Changing which keys and gamepad buttons do what.

use tetris_play::input::{Bindings, Control, is_pad};
use tetris_play::words::{Message, Status, Tone, text};

use crate::context::Context;

#[derive(Default)]
pub struct Rebinder {
    /// The control that the next key or button is for.
    pub listening: Option<Control>,
    /// Why the last change was not made.
    refusal: Option<Message>,
}

/// The first and the second control that have this key, if two do.
pub fn conflict(bindings: &Bindings, code: &str) -> Option<(Control, Control)> {
    let mut owners = bindings.owners(code);
    owners.next().zip(owners.next())
}

pub(super) fn has_only_shift(bindings: &Bindings, control: Control) -> bool {
    let keys: Vec<_> = bindings.codes(control).filter(|code| !is_pad(code)).collect();
    !keys.is_empty() && keys.iter().all(|code| code.starts_with("Shift"))
}

/// Refuses to leave a control with only Shift, or with too many keys.
/// An imported file may already have left Shift by itself, and that must not block other changes.
fn check(old: &Bindings, bindings: &Bindings, control: Control) -> Result<(), Message> {
    if has_only_shift(bindings, control) && !has_only_shift(old, control) {
        Err(text::BIND_SHIFT.into())
    } else if bindings.codes(control).count() > Bindings::MAX_PER_CONTROL {
        Err(text::BIND_FULL.with([Message::number(Bindings::MAX_PER_CONTROL)]))
    } else {
        Ok(())
    }
}

impl Rebinder {
    pub fn status(&self, cx: &Context) -> Option<Status> {
        if let Some(control) = self.listening {
            return Tone::Plain.of(text::BIND_WAITING.with([control.title()]));
        }
        let bindings = &cx.settings.bindings;
        let describe_conflict = |code| {
            let (first, second) = conflict(bindings, code)?;
            Some(text::BIND_CONFLICT.with([cx.input.key_names.label(code), first.title(), second.title()]))
        };
        let mut codes = Control::all().flat_map(|control| bindings.codes(control));
        Tone::Bad.of(self.refusal.clone().or_else(|| codes.find_map(describe_conflict))?)
    }

    /// Starts waiting for a key for this control, or stops if it was already waiting for one.
    pub(super) fn listen(&mut self, control: Control) {
        *self = Rebinder { listening: (self.listening != Some(control)).then_some(control), refusal: None };
    }

    pub(super) fn bind(&mut self, cx: &mut Context, code: &str) {
        let Some(control) = self.listening.take() else { return };
        let is_usable = (1..=Bindings::LONGEST_CODE).contains(&code.len());
        let cancels = code == "Escape" && control != Control::Pause;
        if is_usable && !cancels {
            self.set(cx, control, code, true);
        }
    }

    pub(super) fn set(&mut self, cx: &mut Context, control: Control, code: &str, is_bound: bool) {
        let mut changed = cx.settings.bindings.clone();
        changed.set(control, code, is_bound);
        *self = Rebinder { listening: None, refusal: check(&cx.settings.bindings, &changed, control).err() };
        if self.refusal.is_none() {
            cx.change_settings(|settings| settings.bindings.set(control, code, is_bound));
        }
    }
}
