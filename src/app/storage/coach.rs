//! What the coach remembers: unsolved puzzles, and which placements the player fumbles.

use tetris_core::{Config, Mode, Piece, Replay};

use super::Document;
use crate::engine::wire;
use crate::js::Js;

/// Beyond this many, the oldest are dropped.
const MAX_PUZZLES: usize = 500;
const MAX_FUMBLES: u32 = 8;

/// A mistake from a review.
#[derive(Clone)]
pub struct Puzzle {
    /// A Practice game from just before it. It has the seed of the game that it came from.
    pub position: Config,
    pub mode: Mode,
    pub played: Piece,
    /// The best comes first.
    pub solutions: Vec<wire::Solution>,
}

impl Puzzle {
    pub fn read(puzzle: &Js) -> Option<Puzzle> {
        let solutions: Option<Vec<_>> =
            puzzle.get("solutions").list(200)?.iter().map(wire::read_solution).collect();
        let position = Replay::decode(&puzzle.get("position").string()?).ok()?.config().clone();
        Some(Puzzle {
            position: Some(position).filter(|position| position.mode() == Mode::Practice)?,
            mode: Mode::parse(&puzzle.get("mode").string()?).ok()?,
            played: wire::read_piece(&puzzle.get("played"))?,
            solutions: solutions.filter(|solutions| !solutions.is_empty())?,
        })
    }

    pub fn write(&self) -> Js {
        Js::object()
            .with("position", Replay::new(self.position.clone()).encode().ok())
            .with("mode", self.mode.name())
            .with("played", wire::write_piece(&self.played))
            .with("solutions", Js::array(self.solutions.iter().map(wire::write_solution)))
    }
}

pub struct Coach {
    /// In the order in which they are to be asked.
    pub puzzles: Vec<Puzzle>,
    /// By placement, how many clean tries it will take to be asked no more often than the rest.
    fumbles: Js,
}

impl Default for Coach {
    fn default() -> Coach {
        Coach { puzzles: Vec::new(), fumbles: Js::object() }
    }
}

fn placement_name(piece: &Piece) -> String {
    format!("{}{}@{}", piece.kind().letter(), piece.orientation(), piece.x)
}

impl Coach {
    /// Puts it at the back, whether or not it was there before.
    pub fn keep(&mut self, puzzle: &Puzzle) {
        self.remove(puzzle);
        self.puzzles.push(puzzle.clone());
        self.puzzles.drain(..self.puzzles.len().saturating_sub(MAX_PUZZLES));
    }

    pub fn remove(&mut self, puzzle: &Puzzle) {
        self.puzzles.retain(|kept| kept.position != puzzle.position);
    }

    pub fn fumbles(&self, target: &Piece) -> u32 {
        self.fumbles.get(&placement_name(target)).whole().unwrap_or(0).min(MAX_FUMBLES)
    }

    pub fn note_try(&mut self, target: &Piece, was_clean: bool) {
        let count = if was_clean { self.fumbles(target).saturating_sub(1) } else { self.fumbles(target) + 2 };
        self.fumbles.clone().with(&placement_name(target), (count > 0).then_some(count));
    }

    pub fn merge(&mut self, other: &Coach) {
        other.puzzles.iter().for_each(|puzzle| self.keep(puzzle));
        for name in other.fumbles.keys().unwrap_or_default() {
            self.fumbles
                .clone()
                .with(&name, self.fumbles.get(&name).whole().max(other.fumbles.get(&name).whole()));
        }
    }
}

impl Document for Coach {
    const NAME: &str = "coach";

    fn read(document: &Js) -> Option<Coach> {
        Some(Coach {
            puzzles: document
                .get("puzzles")
                .list(MAX_PUZZLES)?
                .iter()
                .map(Puzzle::read)
                .collect::<Option<_>>()?,
            fumbles: Some(document.get("fumbles"))
                .filter(|fumbles| fumbles.keys().is_some_and(|names| names.len() < 1000))?,
        })
    }

    fn write(&self) -> Js {
        Js::object()
            .with("puzzles", Js::array(self.puzzles.iter().map(Puzzle::write)))
            .with("fumbles", self.fumbles.clone())
    }
}
