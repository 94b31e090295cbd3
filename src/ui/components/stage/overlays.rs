//! What is laid over the stage: the pause, the names of clears, and the word that the keyboard is elsewhere.

use tetris_play::game::CalloutKind;
use tetris_play::model::Model;
use tetris_play::words::{Message, text};

use super::GameMarkup;
use crate::platform::dom;
use crate::ui::components::notices;
use crate::ui::output::Ui;

pub fn show_pause(ui: &Ui<impl Model>, is_paused: bool, has_stage: bool) {
    GameMarkup::pause().show(is_paused);
    dom::root().toggle("data-paused", is_paused);
    if is_paused {
        notices::announce(ui, text::PAUSE_TITLE.into());
        ui.host.shield();
        ui.host.wipe();
        // The focus must not go to a button, which a late Space would press.
        GameMarkup::pause_title().focus();
    } else if has_stage {
        super::focus();
    }
}

pub fn show_focus(awaits_player: bool) {
    GameMarkup::unfocused().show(awaits_player || !dom::has_focus());
}

/// The words grow with their weight, as `Landing::weight` gives it.
pub fn call_out(ui: &Ui<impl Model>, lines: Vec<(CalloutKind, Message)>, weight: u32) {
    let callout = GameMarkup::callout().clear().add("p");
    callout.style("--weight", &weight.to_string());
    let mut spoken = Vec::new();
    for (feat, line) in lines {
        callout.add("span").set("data-feat", feat.name()).text(&ui.say(line.clone()));
        spoken.push(line);
    }
    notices::announce(ui, Message::Joined(", ", spoken));
}

/// Shows words where the countdown goes, such as who won a round, or takes them away.
pub fn show_banner(ui: &Ui<impl Model>, words: Option<Message>) {
    let place = GameMarkup::countdown();
    place.clear();
    if let Some(words) = words {
        place.add("p").text(&ui.say(words));
    }
}
