//! The details of a result: both sides of a match and, for an expert, its charts and splits.

use tetris_app::screens::result::ResultScreen;
use tetris_app::stats::chart::game;
use tetris_play::game::figures;
use tetris_play::words::format;

use crate::ui::components::{chart, figure_table};
use crate::ui::output::Ui;
use crate::ui::screens::markup::result::Markup;

const MOST_SPLITS: usize = 200;

fn show_splits(screen: &ResultScreen) {
    let list = Markup::split_list();
    list.clear();
    for (lines, time) in screen.result.tally.numbered_splits().take(MOST_SPLITS) {
        let row = list.add("div");
        row.add("dt").text(&lines.to_string());
        row.add("dd").text(&format::time(time));
    }
}

pub fn show(ui: &Ui, screen: &ResultScreen) {
    let (game, lineup) = (&screen.result.game, screen.details.lineup.as_ref());
    let is_expert = figures::is_for_expert(game.state().config(), &ui.cx().settings);
    Markup::report().show(lineup.is_some());
    Markup::details().show(is_expert || lineup.is_some());
    Markup::sides().show(lineup.is_some()).clear();
    if let Some(lineup) = lineup {
        figure_table::add_match(ui, &Markup::sides(), lineup);
    }
    Markup::last_round().show(is_expert && lineup.is_some_and(|lineup| lineup.record.rounds().len() > 1));
    Markup::charts().show(is_expert).clear();
    Markup::splits()
        .show(is_expert && game.state().classic().is_none() && !screen.result.tally.splits.is_empty());
    if is_expert {
        for chart in game::charts(&screen.result.tally.locks, game.replay()).iter().flatten() {
            chart::add(ui, &Markup::charts(), chart);
        }
        show_splits(screen);
    }
}
