//! How a list of games goes from one version to the next.

use serde::Deserialize;
use serde_json::{Value, json};
use tetris_core::{Mode, Replay};
use tetris_play::game::{Category, figures};

use crate::store::document::{Migration, Object};

pub(super) const ALL: &[Migration] = &[add_starting_levels, add_rows_dug];

/// Visits each game that has kept its replay.
fn each_with_replay(document: &mut Object, change: fn(&mut Value, Replay)) {
    for game in document.get_mut("games").and_then(|games| games.as_array_mut()).into_iter().flatten() {
        if let Ok(replay) = Replay::deserialize(&game["replay"]) {
            change(game, replay);
        }
    }
}

/// Version 2 tells starting levels apart. Where version 1 kept a replay, that says which level it was.
fn add_starting_levels(document: &mut Object) {
    each_with_replay(document, |game, replay| game["level"] = json!(Category::of(replay.config()).level));
}

/// Version 3 says how far an unfinished game of Dig got.
fn add_rows_dug(document: &mut Object) {
    each_with_replay(document, |game, replay| {
        if replay.config().mode() == Mode::Dig && game["done"] == false {
            game["dug"] = json!(figures::rows_dug(replay.game_at(replay.end()).state()));
        }
    });
}
