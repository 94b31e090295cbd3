//! The rows of a table of figures. The table has the class `sides`.

use tetris_app::stats::figure_rows::FigureRow;
use tetris_app::stats::lineup::Lineup;
use tetris_play::words::Message;

use crate::platform::dom::El;
use crate::ui::output::Ui;

/// Adds a row of headings, each of which spans so many columns. `corner` stands over the rows' own titles.
pub fn add_headings(
    ui: &Ui,
    table: &El,
    corner: Option<Message>,
    headings: impl IntoIterator<Item = Message>,
    span: usize,
) {
    let row = table.add("tr");
    match corner {
        Some(corner) => _ = row.add("th").set("scope", "col").text(&ui.say(corner)),
        None => _ = row.add("td"),
    }
    for heading in headings {
        row.add("th").set("scope", "col").set("colspan", &span.to_string()).add("bdi").text(&ui.say(heading));
    }
}

pub fn add_rows(ui: &Ui, table: &El, rows: &[FigureRow]) {
    for FigureRow { title, values, is_detail } in rows {
        let row = table.add("tr");
        row.toggle("data-detail", *is_detail).add("th").set("scope", "row").text(&ui.say(title.clone()));
        values.iter().for_each(|value| _ = row.add("td").text(&ui.say(value.clone())));
    }
}

/// Adds a match's main figures, with a column for each side.
pub fn add_match(ui: &Ui, table: &El, lineup: &Lineup) {
    add_headings(ui, table, None, lineup.seats().map(|seat| lineup.name(seat)), 1);
    add_rows(ui, table, &lineup.figures(0));
}
