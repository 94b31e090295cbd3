//! Summaries of the reviews of the player's games. A summary outlasts its game's replay.

use crc::{CRC_32_ISO_HDLC, Crc};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tetris_core::{Mode, Ms, Playback, Replay};

use super::document::{Document, Fields};
use crate::engine::Graded;
use crate::engine::habit::{self, Cost};

const MAX_SUMMARIES: usize = 500;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReviewSummary {
    /// See [`ReviewSummary::id_of`].
    pub id: u32,
    /// When the game ended or was imported, in ms since 1970.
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
}

impl ReviewSummary {
    pub fn id_of(game: &Replay) -> u32 {
        Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(game.encode().unwrap_or_default().as_bytes())
    }

    /// `moves` are all the grades of the game.
    pub(crate) fn new(game: &Replay, at: u64, moves: &[Graded]) -> Option<ReviewSummary> {
        let mut playback = Playback::new(game.clone());
        playback.seek(game.end());
        let (state, has_keys) = (playback.state(), game.config().setup().transcript.is_none());
        Some(ReviewSummary {
            id: ReviewSummary::id_of(game),
            at,
            mode: game.config().mode(),
            pieces: state.pieces(),
            time: state.time(),
            attack: state.modern()?.attack(),
            finesse_faults: has_keys.then_some(state.modern()?.faults()),
            accuracy: moves.last()?.accuracy,
            costs: habit::costs(moves, |_| true),
        })
    }
}

/// The summaries, oldest first.
#[derive(Default)]
pub struct ReviewSummaries(pub Vec<ReviewSummary>);

impl ReviewSummaries {
    pub fn has(&self, id: u32) -> bool {
        self.0.iter().any(|summary| summary.id == id)
    }

    pub(crate) fn keep(&mut self, summary: ReviewSummary) {
        if !self.has(summary.id) {
            self.0.insert(self.0.partition_point(|other| other.at <= summary.at), summary);
            self.0.drain(..self.0.len().saturating_sub(MAX_SUMMARIES));
        }
    }

    pub(super) fn merge(&mut self, other: ReviewSummaries) {
        other.0.into_iter().rev().take(MAX_SUMMARIES).rev().for_each(|summary| self.keep(summary));
    }
}

impl Document for ReviewSummaries {
    const NAME: &str = "studies";

    fn read(fields: &mut Fields) -> ReviewSummaries {
        ReviewSummaries(fields.take_list("games"))
    }

    fn write(&self) -> Value {
        json!({ "games": self.0 })
    }
}
