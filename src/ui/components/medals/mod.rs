//! The three medals of a kind of game, each with its target.

use tetris_app::stats::medals::{Ladder, Medal};
use tetris_play::words::Message;

use crate::platform::dom::El;
use crate::ui::output::Ui;

/// Gives an element the medal's colour, or takes that away.
pub fn mark(element: &El, medal: Option<Medal>) {
    match medal {
        Some(medal) => element.set("data-medal", medal.name()),
        None => element.toggle("data-medal", false),
    };
}

/// Adds a medal, with a figure under its name, to a list of the class `medals`.
pub fn add(ui: &Ui, list: &El, medal: Medal, figure: Message, is_won: bool) -> El {
    let item = list.add("li");
    mark(item.toggle("data-won", is_won), Some(medal));
    item.add("small").text(&ui.say(medal.title()));
    item.add("b").text(&ui.say(figure));
    item
}

pub fn show(ui: &Ui, list: &El, ladder: Option<Ladder>) {
    list.show(ladder.is_some()).clear();
    let Some(Ladder { targets, won }) = ladder else { return };
    for (medal, target) in targets.describe() {
        add(ui, list, medal, target, Some(medal) <= won).set_flag("aria-current", Some(medal) == won);
    }
}
