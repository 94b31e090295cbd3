//! Changing which keys and gamepad buttons do what.

use crate::app::context::Cx;
use crate::app::dom::{El, el};
use crate::app::input::Control;
use crate::app::input::bindings::{self, Bindings, is_pad};
use crate::app::screens::studio::{Tone, set_status};
use crate::app::text;

#[derive(Default)]
pub struct Rebinder {
    /// The control that the next key or button is for.
    listening: Option<Control>,
}

fn title(control: Control) -> &'static str {
    text::named("control", control.name())
}

fn control_of(button: &El) -> Option<Control> {
    let name = button.closest("[data-control]").attr("data-control");
    Control::all().find(|control| control.name() == name)
}

/// The first and the second control that have this key, if two do.
fn conflict(bindings: &Bindings, code: &str) -> Option<(Control, Control)> {
    let mut owners = bindings.0.iter().filter(|(_, bound)| bound == code).map(|&(control, _)| control);
    owners.next().zip(owners.next())
}

fn has_only_shift(bindings: &Bindings, control: Control) -> bool {
    let keys: Vec<_> = bindings.codes(control).filter(|code| !is_pad(code)).collect();
    !keys.is_empty() && keys.iter().all(|code| code.starts_with("Shift"))
}

impl Rebinder {
    pub fn show(&self, cx: &Cx) {
        let (bindings, list) = (&cx.settings.bindings, el("#bindings"));
        list.text("");
        set_status("#settings", "", Tone::Plain);
        for control in Control::all() {
            let row = list.add("div");
            row.set("data-control", control.name()).add("span").text(title(control));
            let keys = row.add("div");
            keys.set("class", "row");
            for code in bindings.codes(control) {
                let (label, conflict) = (bindings::label(code, &cx.key_names), conflict(bindings, code));
                let key = keys.add("button");
                key.set("data-do", "unbind").set("value", code).text(&label);
                key.set("aria-label", &text::fill("bind.remove", &[&label, &title(control)]));
                key.toggle("data-pad", is_pad(code)).toggle("data-conflict", conflict.is_some());
                if let Some((first, second)) = conflict {
                    set_status(
                        "#settings",
                        &text::fill("bind.conflict", &[&label, &title(first), &title(second)]),
                        Tone::Bad,
                    );
                }
            }
            let add = keys.add("button");
            add.set("data-do", "bind")
                .set("aria-label", &text::fill("bind.add", &[&title(control)]))
                .text("+");
            add.set("aria-pressed", if self.listening == Some(control) { "true" } else { "false" });
        }
    }

    /// Redraws the list, which loses the focus, and puts it back on the control's row.
    fn refresh(&self, cx: &Cx, control: Control) {
        self.show(cx);
        el(&format!("[data-control={}] [data-do=bind]", control.name())).focus();
    }

    pub fn listen(&mut self, cx: &Cx, button: &El) {
        let Some(control) = control_of(button) else { return };
        self.listening = (self.listening != Some(control)).then_some(control);
        self.refresh(cx, control);
        if self.listening.is_some() {
            set_status("#settings", &text::fill("bind.waiting", &[&title(control)]), Tone::Plain);
        }
    }

    pub fn capture(&mut self, cx: &mut Cx, code: &str) -> bool {
        let Some(control) = self.listening.take() else { return false };
        let is_cancelled = code == "Tab" || code.is_empty() || code == "Escape" && control != Control::Pause;
        if is_cancelled || cx.settings.bindings.codes(control).any(|bound| bound == code) {
            self.refresh(cx, control);
        } else {
            self.change(cx, control, &|bindings| {
                // Kept in the order of the controls, which is the order in which they are stored.
                let rank = |wanted| Control::all().position(|control| control == wanted);
                let place = bindings.0.partition_point(|&(bound, _)| rank(bound) <= rank(control));
                bindings.0.insert(place, (control, code.to_owned()));
            });
        }
        true
    }

    pub fn unbind(&mut self, cx: &mut Cx, button: &El) {
        let (Some(control), code) = (control_of(button), button.value()) else { return };
        self.listening = None;
        self.change(cx, control, &|bindings| bindings.0.retain(|bound| *bound != (control, code.clone())));
    }

    fn change(&self, cx: &mut Cx, control: Control, change: &dyn Fn(&mut Bindings)) {
        let mut changed = cx.settings.bindings.clone();
        change(&mut changed);
        let refusal = if has_only_shift(&changed, control) {
            Some(text::t("bind.shift").to_owned())
        } else {
            (changed.codes(control).count() > Bindings::MAX_PER_CONTROL)
                .then(|| text::fill("bind.full", &[&Bindings::MAX_PER_CONTROL]))
        };
        if refusal.is_none() {
            cx.change_settings(&|settings| change(&mut settings.bindings));
        }
        self.refresh(cx, control);
        if let Some(message) = refusal {
            set_status("#settings", &message, Tone::Bad);
        }
    }
}
