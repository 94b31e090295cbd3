//! The games and other things that have been put aside, each with its way back.

use std::cmp::Reverse;

use tetris_app::screens::records::Records;
use tetris_app::store::bin::{Discarded, Item};
use tetris_app::store::saved_game::SavedEntry;
use tetris_play::words::{format, text};

use crate::ui::components::row::Row;
use crate::ui::output::Ui;
use crate::ui::screens::markup::records::{BringBackButton, ContinueButton, Markup};

const SHOWN_AT_FIRST: usize = 3;

/// The button that a row has, with its value.
enum WayBack {
    Continue(String),
    BringBack(String),
}

fn game_row(SavedEntry { name, game }: &SavedEntry) -> (Row, WayBack) {
    let figure = Some(format::seconds(game.time).into());
    (Row { title: game.title(), at: game.at, remarks: Vec::new(), figure }, WayBack::Continue(name.clone()))
}

fn thing_row(Item { id, at, thing }: &Item) -> (Row, WayBack) {
    let title = match thing {
        Discarded::Settings(_) => text::BIN_SETTINGS.into(),
        Discarded::Shapes(set) => text::BIN_SHAPES.with([set.name.as_str().into()]),
        Discarded::Puzzle(puzzle) => text::BIN_PUZZLE.with([puzzle.mode.into()]),
    };
    (Row { title, at: *at, remarks: Vec::new(), figure: None }, WayBack::BringBack(id.to_string()))
}

/// Returns false if nothing has been put aside.
pub fn show(ui: &Ui, records: &Records) -> bool {
    let mut rows: Vec<_> =
        records.put_aside.iter().map(game_row).chain(records.bin.iter().map(thing_row)).collect();
    rows.sort_by_cached_key(|(row, _)| Reverse(row.at));
    let (count, list) = (rows.len(), Markup::bin_list());
    let shown = if records.shows_all_put_aside { count } else { SHOWN_AT_FIRST };
    Markup::bin().show(count > 0);
    Markup::more_in_bin().show(count > shown);
    list.clear();
    for (row, way_back) in rows.into_iter().take(shown) {
        let buttons = row.add_to(ui, &list).buttons;
        match way_back {
            WayBack::Continue(name) => ContinueButton::add_to(ui, &buttons).root.set("value", &name),
            WayBack::BringBack(id) => BringBackButton::add_to(ui, &buttons).root.set("value", &id),
        };
    }
    count > 0
}
