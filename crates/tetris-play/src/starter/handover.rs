//! What the starter leaves to the app. Games pass as their replays.

use serde::{Deserialize, Serialize};
use tetris_core::Mode;

use crate::game::{Conditions, Record};
use crate::input::Prompt;

/// One of the games that the starter has begun.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StarterGame {
    /// A random number, by which the app knows the game if it meets it twice.
    pub id: u32,
    /// The game's replay, which is absent if it is past the format's limits.
    pub replay: Option<String>,
    pub conditions: Conditions,
    /// When it was last seen, in ms since 1970.
    pub at: u64,
    /// How many presses have gone into it.
    pub effort: u32,
    /// The player left it for a fresh start.
    pub is_given_up: bool,
    /// It has ended with this result.
    pub record: Option<Record>,
}

/// All that a first visitor has done. It is also stored whenever the game would be saved, as the document
/// `starter-RANDOM`, so that nothing is lost if the page closes before the app has come.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    pub version: u32,
    pub prompts: Vec<Prompt>,
    pub last_mode: Mode,
    /// The games that the player has touched, with the latest last.
    pub games: Vec<StarterGame>,
}

impl Progress {
    pub const NAME: &str = "starter";
    pub const VERSION: u32 = 1;
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Handover {
    pub progress: Progress,
    /// The game that is paused or whose result is in view. With none, the menu is.
    pub game: Option<StarterGame>,
    /// That game has ended, and this is whether it was a new best.
    pub is_best: Option<bool>,
    /// The beats that are left of that game's countdown.
    pub beats: u32,
    pub awaits_player: bool,
    pub uses_gamepad: bool,
    /// The screen appeared before the latest event, so the player has had time to see it.
    pub was_seen: bool,
}
