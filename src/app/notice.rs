//! Telling the player something.

use super::dom::{El, el};

/// Stays until it is dismissed or the screen changes; over a running game, for a few seconds.
pub fn warn(message: &str) {
    show(message).toggle("data-warning", true);
}

/// Fades by itself.
pub fn confirm(message: &str) {
    show(message).toggle("data-brief", true);
}

/// With a button, whose command is `accept`.
pub fn suggest(message: &str, label: &str) {
    show(message).toggle("data-suggestion", true).find("[data-do=accept]").show(true).text(label);
}

/// Offers text for copying by hand, where the clipboard is closed to the page.
pub fn offer(message: &str, text: &str) {
    let field = show(message).find("input");
    field.show(true).set_value(text).focus();
}

pub fn clear() {
    el("#notices").text("");
}

/// For screen readers alone.
pub fn announce(message: &str) {
    // A new element is read out even if it says the same as the last.
    el("#live").text("").add("p").text(message);
}

fn show(message: &str) -> El {
    let notice = el("#notices").text("").add_copy("#notice");
    super::text::translate(&notice);
    notice.find("p").text(message);
    notice
}
