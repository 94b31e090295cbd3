//! Turns TETR.IO's names for keys, which are the browser's codes in capitals, back into those codes.

use tetris_play::input::gamepad::Button;

const NAMED_KEYS: &str = "ArrowLeft ArrowRight ArrowUp ArrowDown Space Enter Escape Tab Backspace CapsLock \
    ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight MetaLeft MetaRight ContextMenu \
    Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash \
    Insert Delete Home End PageUp PageDown PrintScreen ScrollLock Pause NumLock \
    NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter NumpadEqual NumpadComma \
    IntlBackslash IntlRo IntlYen Convert NonConvert KanaMode Lang1 Lang2";

fn keys() -> impl Iterator<Item = String> {
    let letters = ('A'..='Z').map(|letter| format!("Key{letter}"));
    let digits = (0..10).flat_map(|digit| [format!("Digit{digit}"), format!("Numpad{digit}")]);
    let functions = (1..=24).map(|number| format!("F{number}"));
    letters.chain(digits).chain(functions).chain(NAMED_KEYS.split(' ').map(String::from))
}

/// Returns `None` for what cannot be bound here, such as a stick's `AXIS_0_NEG`.
pub(super) fn code_of(name: &str) -> Option<String> {
    match name.to_ascii_uppercase().strip_prefix("BUTTON_") {
        Some(number) => Some(Button::Numbered(number.parse::<u8>().ok()?.into()).code()),
        None => keys().find(|code| code.eq_ignore_ascii_case(name)),
    }
}
