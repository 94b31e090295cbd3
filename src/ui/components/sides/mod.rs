//! A table of a match's figures, with a column for each side.

use tetris_app::stats::lineup::Lineup;

use crate::platform::dom::El;
use crate::ui::output::Ui;

pub fn fill(ui: &Ui, table: &El, lineup: &Lineup) {
    let names = table.add("tr");
    names.add("td");
    for seat in lineup.seats() {
        names.add("th").set("scope", "col").text(&ui.say(lineup.name(seat)));
    }
    for (figure, values) in lineup.figures() {
        let (row, (name, title)) = (table.add("tr"), figure.names());
        row.set("data-figure", name).add("th").set("scope", "row").text(&ui.say(title));
        values.into_iter().for_each(|value| _ = row.add("td").text(&ui.say(value)));
    }
}
