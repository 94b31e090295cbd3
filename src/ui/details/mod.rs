//! The part of a result that comes with the full module: its comparison, both sides of a match and, for an
//! expert, its charts and splits.

use tetris_app::chart::game;
use tetris_app::lineup::Lineup;
use tetris_app::screens::result::Outcome;
use tetris_app::words::format;

pub use super::chart::respond;
use super::view::Ui;
use super::{chart, comparison, markup};
use crate::platform::dom::El;

const MOST_SPLITS: usize = 200;

fn show_splits(splits: &El, outcome: &Outcome) {
    let list = splits.show(!outcome.tally.splits.is_empty()).find("dl");
    list.clear();
    for (lines, time) in outcome.tally.numbered_splits().take(MOST_SPLITS) {
        let row = list.add("div");
        row.add("dt").text(&lines.to_string());
        row.add("dd").text(&format::time(time));
    }
}

pub fn show_sides(ui: &Ui, table: &El, lineup: &Lineup) {
    let names = table.add("tr");
    names.add("td");
    for seat in lineup.seats() {
        names.add("th").set("scope", "col").text(&ui.say(lineup.name(seat)));
    }
    for (figure, values) in lineup.figures() {
        let (row, (name, title)) = (table.add("tr"), figure.names());
        row.set("data-figure", name).add("th").set("scope", "row").text(&ui.say(title));
        values.iter().for_each(|value| _ = row.add("td").text(value));
    }
}

pub fn show(ui: &Ui, outcome: &Outcome) {
    comparison::show(ui, outcome.details.comparison.as_ref());
    let part = markup::DETAILS.mount_after("#result .sheet > .figures", ui.language);
    let (is_expert, lineup) = (ui.cx.settings.expert_figures, outcome.details.lineup.as_ref());
    let (sides, charts) = (part.show(is_expert || lineup.is_some()).find(".sides"), part.find(".charts"));
    sides.show(lineup.is_some()).clear();
    lineup.inspect(|lineup| show_sides(ui, &sides, lineup));
    part.find(".last-round").show(is_expert && lineup.is_some_and(|lineup| lineup.record.rounds().len() > 1));
    charts.show(is_expert).clear();
    part.find(".splits").show(is_expert);
    if is_expert {
        for chart in game::charts(&outcome.tally.locks).iter().flatten() {
            chart::add(ui, &charts, chart);
        }
        show_splits(&part.find(".splits"), outcome);
    }
}
