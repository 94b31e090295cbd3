//! The details of a result: both sides of a match and, for an expert, its charts and splits.

use tetris_app::chart::game;
use tetris_app::screens::result::Outcome;
use tetris_app::words::format;

use crate::ui::components::{chart, sides};
use crate::ui::screens::markup::result_details::Markup;
use crate::ui::view::Ui;

const MOST_SPLITS: usize = 200;

fn show_splits(outcome: &Outcome) {
    let list = Markup::split_list();
    list.clear();
    for (lines, time) in outcome.tally.numbered_splits().take(MOST_SPLITS) {
        let row = list.add("div");
        row.add("dt").text(&lines.to_string());
        row.add("dd").text(&format::time(time));
    }
}

pub fn show(ui: &Ui, outcome: &Outcome) {
    let (is_expert, lineup) = (ui.cx.settings.expert_figures, outcome.details.lineup.as_ref());
    Markup::mount(ui);
    Markup::part().show(is_expert || lineup.is_some());
    Markup::sides().show(lineup.is_some()).clear();
    if let Some(lineup) = lineup {
        sides::fill(ui, &Markup::sides(), lineup);
    }
    Markup::last_round().show(is_expert && lineup.is_some_and(|lineup| lineup.record.rounds().len() > 1));
    Markup::charts().show(is_expert).clear();
    Markup::splits().show(is_expert && !outcome.tally.splits.is_empty());
    if is_expert {
        for chart in game::charts(&outcome.tally.locks).iter().flatten() {
            chart::add(ui, &Markup::charts(), chart);
        }
        show_splits(outcome);
    }
}
