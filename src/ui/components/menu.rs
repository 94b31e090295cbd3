//! As much of the first screen as a first visitor has.

use tetris_play::model::Model;
use tetris_play::words::Message;

use super::markup::menu::Markup;
use super::pictures;
use crate::ui::output::Ui;

pub fn mount(ui: &Ui<impl Model>) {
    pictures::paint(ui, &Markup::section());
}

/// Says on the Play button which game it starts.
pub fn show_play(ui: &Ui<impl Model>, words: Message) {
    Markup::play_note().text(&ui.say(words));
}

pub fn show_notes(ui: &Ui<impl Model>, is_storage_working: bool) {
    Markup::own_setup().show(!ui.model.settings().expert_figures);
    Markup::unsaved().show(!is_storage_working);
}
