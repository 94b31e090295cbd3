//! The `controls` of a `.ttc`: one of TETR.IO's two layouts, or the player's own.

use serde_json::Value;
use tetris_core::Action;
use tetris_play::input::{Bindings, Control, is_pad};
use tetris_play::words::{Message, text};

use super::codes::code_of;
use super::{Report, damaged};
use crate::screens::settings::rebind::has_only_shift;

/// Our control, TETR.IO's name for it, and its keys in the layouts `guideline` and `wasd`, which no file spells out.
const CONTROLS: [(Control, &str, [&str; 2]); 10] = [
    (Control::Action(Action::Left), "moveLeft", ["ArrowLeft Numpad4", "KeyA Numpad4"]),
    (Control::Action(Action::Right), "moveRight", ["ArrowRight Numpad6", "KeyD Numpad6"]),
    (Control::Action(Action::SoftDrop), "softDrop", ["ArrowDown Numpad2", "KeyW Numpad8"]),
    (Control::Action(Action::HardDrop), "hardDrop", ["Space Numpad8", "KeyS Numpad5"]),
    (
        Control::Action(Action::RotateCw),
        "rotateCW",
        ["ArrowUp KeyX Numpad1 Numpad5 Numpad9", "ArrowRight Numpad9"],
    ),
    (
        Control::Action(Action::RotateCcw),
        "rotateCCW",
        ["KeyZ ControlLeft ControlRight Numpad3 Numpad7", "ArrowLeft Numpad7"],
    ),
    (Control::Action(Action::Rotate180), "rotate180", ["KeyA", "ArrowUp Numpad2"]),
    (
        Control::Action(Action::Hold),
        "hold",
        ["KeyC ShiftLeft ShiftRight Numpad0", "ShiftLeft ShiftRight NumpadEnter"],
    ),
    (Control::Pause, "exit", ["Escape", "Escape"]),
    (Control::Restart, "retry", ["KeyR", "KeyR"]),
];
/// A longer list of keys for one control is taken for damage. TETR.IO itself allows three.
const MOST_NAMES: usize = 50;
/// The report names at most this many refused keys, each cut to `LONGEST_LISTED` characters.
const MOST_LISTED: usize = 8;
const LONGEST_LISTED: usize = 20;

type Layout<'a> = Vec<(Control, &'a str)>;

fn preset(index: usize) -> Layout<'static> {
    CONTROLS.iter().flat_map(|(control, _, keys)| keys[index].split(' ').map(|key| (*control, key))).collect()
}

/// An empty place in a list of keys is `null` or `""`.
fn custom(theirs: &Value) -> Result<Layout<'_>, Message> {
    let mut layout = Vec::new();
    for (control, name, _) in CONTROLS.into_iter().filter(|(_, name, _)| !theirs[name].is_null()) {
        let damaged = || damaged(&format!("controls.custom.{name}"));
        let keys = theirs[name].as_array().filter(|keys| keys.len() <= MOST_NAMES).ok_or_else(damaged)?;
        for key in keys.iter().filter(|key| !key.is_null()) {
            layout.push((control, key.as_str().ok_or_else(damaged)?.trim()));
        }
    }
    layout.retain(|(_, key)| !key.is_empty());
    Ok(layout)
}

fn has_other_controls(theirs: &Value) -> bool {
    let is_key = |key: &Value| key.as_str().is_some_and(|key| !key.is_empty());
    let mut others = theirs
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(name, _)| CONTROLS.iter().all(|(_, known, _)| known != name));
    others.any(|(_, keys)| keys.as_array().is_some_and(|keys| keys.iter().any(is_key)))
}

/// Each code goes to the first control that asks for it.
fn to_codes(layout: Layout, report: &mut Report) -> Vec<(Control, String)> {
    let mut taken: Vec<(Control, String)> = Vec::new();
    let mut refused = Vec::new();
    for (control, name) in layout {
        let has_room =
            taken.iter().filter(|(owner, _)| *owner == control).count() < Bindings::MAX_PER_CONTROL;
        match code_of(name) {
            Some(code) if taken.contains(&(control, code.clone())) => {}
            Some(code) if has_room && taken.iter().all(|(_, other)| *other != code) => {
                taken.push((control, code))
            }
            _ => {
                let name: String = name.chars().take(LONGEST_LISTED).collect();
                refused.push(text::TTC_KEY.with([name.into(), control.title()]));
            }
        }
    }
    if refused.len() > MOST_LISTED {
        refused.splice(MOST_LISTED.., ['…'.into()]);
    }
    if !refused.is_empty() {
        report.cautions.push(text::TTC_KEYS_REFUSED.with([Message::Joined(" · ", refused)]));
    }
    taken
}

/// The file's keys for a control replace the player's keys, and its buttons their buttons. The rest stay
/// unless the file has another use for them. So do Pause's, since TETR.IO's `exit` is not quite a pause.
fn lay_over(own: &Bindings, taken: &[(Control, String)]) -> Bindings {
    Bindings::from_chosen(|control| {
        let theirs = taken.iter().filter(|(owner, _)| *owner == control).map(|(_, code)| code.as_str());
        let is_replaced =
            |code| control != Control::Pause && theirs.clone().any(|new| is_pad(new) == is_pad(code));
        let kept =
            own.codes(control).filter(|code| !is_replaced(code) && taken.iter().all(|(_, new)| new != code));
        let mut codes: Vec<_> =
            theirs.clone().chain(kept).take(Bindings::MAX_PER_CONTROL).map(String::from).collect();
        codes.sort_by_cached_key(|code| u64::from(is_pad(code)));
        Some(codes)
    })
}

fn note_gaps(own: &Bindings, new: &Bindings, report: &mut Report) {
    let has_key = |bindings: &Bindings, control| bindings.codes(control).any(|code| !is_pad(code));
    for control in Control::all() {
        if has_key(own, control) && !has_key(new, control) {
            report.cautions.push(text::TTC_NO_KEY.with([control.title()]));
        } else if has_only_shift(new, control) {
            report.cautions.push(text::TTC_ONLY_SHIFT.with([control.title()]));
        }
    }
}

pub(super) fn read(theirs: &Value, own: &Bindings, report: &mut Report) -> Result<Bindings, Message> {
    let style = theirs["style"].as_str().map(|style| style.trim().to_ascii_lowercase());
    let (layout, title, has_others) = match style.as_deref() {
        Some("guideline") => (preset(0), text::TTC_GUIDELINE, true),
        Some("wasd") => (preset(1), text::TTC_WASD, true),
        Some("custom") => {
            let keys = theirs
                .get("custom")
                .filter(|keys| keys.is_object())
                .ok_or_else(|| damaged("controls.custom"))?;
            (custom(keys)?, text::TTC_CUSTOM, has_other_controls(keys))
        }
        _ => return Err(damaged("controls.style")),
    };
    let taken = to_codes(layout, report);
    for (is_button, title) in [(false, title), (true, text::TTC_BUTTONS)] {
        if taken.iter().any(|(_, code)| is_pad(code) == is_button) {
            report.taken.push(title.into());
        }
    }
    if has_others {
        report.left_out.push(text::TTC_OTHER_KEYS.into());
    }
    let bindings = lay_over(own, &taken);
    note_gaps(own, &bindings, report);
    Ok(bindings)
}
