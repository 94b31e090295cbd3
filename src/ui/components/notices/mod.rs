//! Telling the player something.

use tetris_play::model::{Model, Notice};
use tetris_play::words::Message;

use super::markup::body::Markup;
use super::markup::notices::{AcceptButton, Notice as NoticeMarkup, TextToCopy};
use crate::ui::output::Ui;

pub fn clear() {
    Markup::notices().clear();
}

fn add(ui: &Ui<impl Model>, words: Message) -> NoticeMarkup {
    let markup = NoticeMarkup::add_to(ui, &Markup::notices());
    markup.words().text(&ui.say(words));
    markup
}

pub fn show_warning(ui: &Ui<impl Model>, words: Message) {
    add(ui, words).root.toggle("data-warning", true);
}

pub fn show(ui: &Ui, notice: &Notice) {
    match notice {
        Notice::Warning(_) => show_warning(ui, notice.message()),
        Notice::Confirmation(_) => _ = add(ui, notice.message()).root.toggle("data-brief", true),
        Notice::Offer(_, offer) => {
            let markup = add(ui, notice.message());
            markup.root.toggle("data-suggestion", true);
            AcceptButton::add_to(ui, &markup.tool()).root.text(&ui.say(offer.button()));
        }
        Notice::CopyByHand(text) => {
            TextToCopy::add_to(ui, &add(ui, notice.message()).tool()).root.set_value(text).focus()
        }
    }
}

/// Says something to screen readers alone.
pub fn announce(ui: &Ui<impl Model>, message: Message) {
    // A new element is read out even if it says the same as the last.
    Markup::live().clear().add("p").text(&ui.say(message));
}
