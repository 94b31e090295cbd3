//! Telling the player something.

use tetris_app::Notice;
use tetris_app::words::Message;

use super::markup;
use super::view::Ui;
use crate::platform::dom::el;

pub fn show(ui: &Ui, notice: Option<&Notice>) {
    let place = el("#notices");
    place.clear();
    let Some(notice) = notice else { return };
    let element = place.add_copy("#notice");
    markup::INDEX.translate(&element, ui.language);
    element.find("p").text(&ui.say(notice.message()));
    match notice {
        Notice::Warning(_) => _ = element.toggle("data-warning", true),
        Notice::Confirmation(_) => _ = element.toggle("data-brief", true),
        Notice::Offer(_, offer) => {
            element
                .toggle("data-suggestion", true)
                .find("[data-do=accept]")
                .show(true)
                .text(&ui.say(offer.button()));
        }
        Notice::CopyByHand(text) => element.find("input").show(true).set_value(text).focus(),
    }
}

/// For screen readers alone.
pub fn announce(ui: &Ui, message: Message) {
    // A new element is read out even if it says the same as the last.
    el("#live").clear().add("p").text(&ui.say(message));
}
