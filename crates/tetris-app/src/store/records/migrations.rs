//! How a list of games goes from one version to the next.

use serde::Deserialize;
use serde_json::json;
use tetris_core::Replay;
use tetris_play::game::Category;

use crate::store::document::Object;

/// Version 2 tells starting levels apart. Where version 1 kept a replay, that says which level it was.
pub(super) fn add_starting_levels(document: &mut Object) {
    for game in document.get_mut("games").and_then(|games| games.as_array_mut()).into_iter().flatten() {
        if let Ok(replay) = Replay::deserialize(&game["replay"]) {
            game["level"] = json!(Category::of(replay.config()).level);
        }
    }
}
