//! Summaries of the reviews of the player's games. A summary outlasts its game's replay.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tetris_core::{Mode, Ms, Replay};

use super::database::Table;
use super::document::{Document, Fields, Migration};
use super::game_id::GameId;
use super::library::Entry;
use super::ownership::Source;
use crate::engine::Graded;
use crate::engine::habit::{self, Cost};

/// Raise this whenever a summary would come out differently. Insights then reviews again each game that it still has.
const EDITION: u32 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReviewSummary {
    pub id: GameId,
    /// When the game was played, in ms since 1970.
    pub at: u64,
    pub mode: Mode,
    pub pieces: u32,
    pub time: Ms,
    pub attack: u32,
    /// It is `None` for a game from elsewhere, which has no key presses to judge.
    #[serde(rename = "faults")]
    pub finesse_faults: Option<u32>,
    /// The game's accuracy, in tenths of a percent.
    pub accuracy: u32,
    pub costs: Vec<Cost>,
    /// It is `None` for a game that was played here.
    pub source: Option<Source>,
    #[serde(default)]
    edition: u32,
}

impl ReviewSummary {
    /// `moves` are all the grades of the game.
    pub(crate) fn new(
        game: &Replay,
        at: u64,
        source: Option<Source>,
        moves: &[Graded],
    ) -> Option<ReviewSummary> {
        let ended = game.game_at(game.end());
        let state = ended.state();
        Some(ReviewSummary {
            id: GameId::of(game),
            at,
            mode: game.config().mode(),
            pieces: state.pieces(),
            time: state.time(),
            attack: state.modern().map_or(0, |modern| modern.attack()),
            finesse_faults: game.finesse_faults(),
            accuracy: moves.last()?.accuracy,
            costs: habit::costs(moves, |_| true),
            source,
            edition: EDITION,
        })
    }

    pub fn is_outdated(&self) -> bool {
        self.edition < EDITION
    }

    pub(super) fn is_first_edition(&self) -> bool {
        self.edition == 0
    }

    /// The first edition counted each step of a drag as a fault.
    pub fn true_finesse_faults(&self) -> Option<u32> {
        self.finesse_faults.filter(|_| !self.is_first_edition())
    }

    pub(super) fn merge(self, new: ReviewSummary) -> ReviewSummary {
        let at = self.at.min(new.at);
        ReviewSummary { at, ..if self.edition > new.edition { self } else { new } }
    }
}

impl Entry for ReviewSummary {
    const TABLE: Table = Table::Reviews;

    fn id(&self) -> String {
        self.id.0.to_string()
    }

    fn at(&self) -> u64 {
        self.at
    }
}

/// The summaries in an exported file, or those that an earlier release stored as a document, until they are in the database.
#[derive(Default)]
pub struct UnfiledSummaries(pub Vec<ReviewSummary>);

impl Document for UnfiledSummaries {
    const NAME: &str = "studies";
    /// Version 2 adds `source` and `edition`, which both have defaults.
    const MIGRATIONS: &[Migration] = &[|_| {}];

    fn read(fields: &mut Fields) -> UnfiledSummaries {
        UnfiledSummaries(fields.take_list("games"))
    }

    fn write(&self) -> Value {
        json!({ "games": self.0 })
    }
}
