//! How the player stands with the puzzles and the openers.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::document::{Document, Fields};

const FIRST_RATING: u32 = 600;
/// Someone who has played a match elsewhere starts here, where puzzles take several moves.
const EXPERTS_FIRST_RATING: u32 = 1200;
const RATINGS: (u32, u32) = (100, 3000);
/// The most that one puzzle can move the rating: the first for `PROVISIONAL_PUZZLES` puzzles, and then the second.
const STEPS: [f64; 2] = [96.0, 32.0];
const PROVISIONAL_PUZZLES: u32 = 15;
const MOST_RECENT: usize = 400;
const MOST_MISSED: usize = 20;

/// How well an opener is known: from 0, with every help, to [`Learned::BY_HEART`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Learned {
    name: String,
    level: u32,
}

impl Learned {
    pub const BY_HEART: u32 = 3;
}

/// An opener that the player failed to build, and the seed of the pieces that they had.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Missed {
    pub name: String,
    pub seed: u32,
}

pub struct Training {
    pub rating: u32,
    /// How many puzzles have counted toward the rating.
    pub rated: u32,
    /// The ids of the latest puzzles, which are not set again while there are others.
    pub recent: Vec<u32>,
    /// The rating of the puzzle in which the player has moved, while that first try has not been counted.
    pub open_puzzle: Option<u32>,
    /// The most puzzles solved in a timed run.
    pub best_run: u32,
    openers: Vec<Learned>,
    /// The openers that the player failed to build, oldest first.
    pub missed: Vec<Missed>,
}

impl Default for Training {
    fn default() -> Training {
        Training::read(&mut Fields::default())
    }
}

impl Training {
    /// It changes nothing once a puzzle has counted.
    pub(crate) fn skip_beginners_puzzles(&mut self) {
        if self.rated == 0 {
            self.rating = EXPERTS_FIRST_RATING;
        }
    }

    pub(crate) fn see_puzzle(&mut self, id: u32) {
        self.recent.retain(|&other| other != id);
        self.recent.push(id);
        self.recent.drain(..self.recent.len().saturating_sub(MOST_RECENT));
    }

    /// Updates the player's rating by Elo's rule, against the puzzle's own rating.
    pub(crate) fn rate(&mut self, puzzle: u32, is_solved: bool) {
        let expected = 1.0 / (1.0 + 10f64.powf((f64::from(puzzle) - f64::from(self.rating)) / 400.0));
        let change = STEPS[usize::from(self.rated >= PROVISIONAL_PUZZLES)]
            * (f64::from(u8::from(is_solved)) - expected);
        self.rating = self.rating.saturating_add_signed(change.round() as i32).clamp(RATINGS.0, RATINGS.1);
        (self.rated, self.open_puzzle) = (self.rated.saturating_add(1), None);
    }

    pub fn level(&self, opener: &str) -> u32 {
        let learned = self.openers.iter().find(|learned| learned.name == opener);
        learned.map_or(0, |learned| learned.level.min(Learned::BY_HEART))
    }

    fn set_level(&mut self, opener: &str, level: u32) {
        self.openers.retain(|learned| learned.name != opener);
        self.openers.push(Learned { name: opener.to_owned(), level: level.min(Learned::BY_HEART) });
    }

    /// Records how the first try at an opener with a given seed went.
    pub(crate) fn note_opener(&mut self, tried: Missed, is_built: bool) {
        self.set_level(
            &tried.name,
            self.level(&tried.name).saturating_add_signed(if is_built { 1 } else { -1 }),
        );
        self.missed.retain(|missed| *missed != tried);
        self.missed.extend((!is_built).then_some(tried));
        self.missed.drain(..self.missed.len().saturating_sub(MOST_MISSED));
    }

    /// Merges another device's training. The rating that rests on more puzzles wins.
    pub(super) fn merge(&mut self, other: Training) {
        for Learned { name, level } in other.openers.iter().take(100) {
            self.set_level(name, self.level(name).max(*level));
        }
        self.best_run = self.best_run.max(other.best_run);
        if other.rated > self.rated {
            (self.rating, self.rated, self.recent) = (other.rating, other.rated, other.recent);
        }
        if self.missed.is_empty() {
            self.missed = other.missed;
        }
    }
}

impl Document for Training {
    const NAME: &str = "training";

    fn read(fields: &mut Fields) -> Training {
        Training {
            rating: fields.take("rating").unwrap_or(FIRST_RATING),
            rated: fields.take("rated").unwrap_or(0),
            recent: fields.take("recent").unwrap_or_default(),
            open_puzzle: fields.take("openPuzzle"),
            best_run: fields.take("bestRun").unwrap_or(0),
            openers: fields.take_list("openers"),
            missed: fields.take_list("missed"),
        }
    }

    fn write(&self) -> Value {
        json!({
            "rating": self.rating,
            "rated": self.rated,
            "recent": self.recent,
            "openPuzzle": self.open_puzzle,
            "bestRun": self.best_run,
            "openers": self.openers,
            "missed": self.missed,
        })
    }
}
