//! The sign that says how good a player's connection is.

use tetris_app::screens::room::Connection;

use crate::platform::dom::El;
use crate::ui::output::Ui;

/// Appends an empty sign, and returns it.
pub fn add(parent: &El) -> El {
    parent.add("span").set("class", "connection").clone()
}

pub fn show(ui: &Ui, sign: &El, connection: Connection) {
    ui.write(sign.set("data-quality", connection.name()), connection.words().as_ref());
}
