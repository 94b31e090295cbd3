//! Telling the player something.

use tetris_play::model::{Model, Notice};
use tetris_play::words::Message;

use super::markup::body::Markup;
use super::markup::notices::Notice as NoticeMarkup;
use crate::ui::output::Ui;

pub fn show(ui: &Ui<impl Model>, notice: Option<&Notice>) {
    let place = Markup::notices();
    place.clear();
    let Some(notice) = notice else { return };
    let markup = NoticeMarkup::add_to(ui, &place);
    markup.words().text(&ui.say(notice.message()));
    match notice {
        Notice::Warning(_) => _ = markup.root.toggle("data-warning", true),
        Notice::Confirmation(_) => _ = markup.root.toggle("data-brief", true),
        Notice::Offer(_, offer) => {
            markup.root.toggle("data-suggestion", true);
            markup.accept().show(true).text(&ui.say(offer.button()));
        }
        Notice::CopyByHand(text) => markup.text_to_copy().show(true).set_value(text).focus(),
    }
}

/// Says something to screen readers alone.
pub fn announce(ui: &Ui<impl Model>, message: Message) {
    // A new element is read out even if it says the same as the last.
    Markup::live().clear().add("p").text(&ui.say(message));
}
