//! What the starter hands over to the app. Games are passed as their replays.

use serde::{Deserialize, Serialize};
use tetris_core::Mode;

use crate::game::Conditions;
use crate::input::Prompt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum GameStatus {
    Unfinished,
    /// The player restarted before the game ended.
    GivenUp,
    Ended,
}

/// One of the games that the starter has begun.
#[derive(Debug, Serialize, Deserialize)]
pub struct StarterGame {
    /// A random number, by which the app knows the game if it meets it twice.
    pub id: u32,
    pub replay: String,
    pub conditions: Conditions,
    /// When the game was last played, in ms since 1970.
    pub at: u64,
    /// How many presses the player has made in the game.
    pub effort: u32,
    pub status: GameStatus,
}

/// All that a first visitor has done. It is also stored whenever a game would be saved, as the document
/// `starter-RANDOM`, so that nothing is lost if the page closes before the app has come.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    pub version: u32,
    pub prompts: Vec<Prompt>,
    pub last_mode: Option<Mode>,
    /// The games in the order in which they began.
    pub games: Vec<StarterGame>,
}

impl Progress {
    pub const NAME: &str = "starter";
    pub const VERSION: u32 = 1;
}

/// How the latest game stands on the screen.
#[derive(Debug, Serialize, Deserialize)]
pub struct OnStage {
    /// The page's time at which the game's replay ends.
    pub now: f64,
    /// The beats that are left of the game's countdown.
    pub beats: u32,
    pub is_paused: bool,
    pub awaits_player: bool,
}

/// `P` is generic so that the starter can serialize a borrowed [`Progress`], while the app reads an owned one.
#[derive(Debug, Serialize, Deserialize)]
pub struct Handover<P = Progress> {
    pub progress: P,
    /// The game on the screen, or `None` if the menu is in view.
    pub stage: Option<OnStage>,
}
