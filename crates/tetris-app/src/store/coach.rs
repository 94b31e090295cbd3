//! What the coach remembers: unsolved puzzles, lost rounds to play again, and which placements the player fumbles.

use std::collections::{BTreeMap, HashSet};

use crc::{CRC_32_ISO_HDLC, Crc};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tetris_coach::review::Placed;
use tetris_core::{Config, Mode, Piece, Replay, RuleSet};

use super::document::{Document, Fields};
use super::lost_round::LostRound;
use super::ownership::{Claims, Source};

/// Beyond this many puzzles, the oldest are dropped.
const MAX_PUZZLES: usize = 500;
/// A lost round holds two whole games, so far fewer are kept.
const MAX_LOST_ROUNDS: usize = 20;
const MAX_CLOSED: usize = 10_000;
const MAX_FUMBLES: u32 = 8;
/// This is a generous limit, since there are only 162 placements.
const MAX_PLACEMENTS: usize = 1000;

/// A mistake from a review.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Puzzle {
    /// A game from just before the mistake, with no input but the garbage that was waiting. It has the seed of the game that it
    /// came from, and is in Practice if that was a modern one.
    pub position: Replay,
    pub mode: Mode,
    pub played: Piece,
    /// The moves that solve the puzzle, the best first.
    pub solutions: Vec<Placed>,
}

impl Puzzle {
    pub fn config(&self) -> &Config {
        self.position.config()
    }

    /// It leaves out the garbage, which the puzzles of earlier releases do not have.
    fn fingerprint(&self) -> u32 {
        let code = Replay::new(self.config().clone()).encode().unwrap_or_default();
        Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(code.as_bytes())
    }

    fn is_sound(&self) -> bool {
        let mode = if self.mode.rule_set() == RuleSet::Modern { Mode::Practice } else { self.mode };
        self.config().mode() == mode && !self.solutions.is_empty()
    }
}

#[derive(Default)]
pub struct Coach {
    /// The unsolved puzzles, in the order in which they are to be asked.
    pub puzzles: Vec<Puzzle>,
    /// The rounds that have not been survived, in the same order. They share `closed` and `sources` with the puzzles.
    lost_rounds: Vec<LostRound>,
    /// For each placement, how many clean tries it will take before it is asked no more often than the rest.
    fumbles: BTreeMap<String, u32>,
    /// The fingerprints of the puzzles that were solved or thrown away, which no review brings back.
    closed: Vec<u32>,
    /// Where the puzzles from imported matches came from, by their fingerprints.
    sources: Vec<(u32, Source)>,
}

fn placement_name(piece: &Piece) -> String {
    format!("{}{}@{}", piece.kind().letter(), piece.orientation(), piece.x)
}

impl Coach {
    pub(crate) fn is_closed(&self, puzzle: &Puzzle) -> bool {
        self.closed.contains(&puzzle.fingerprint())
    }

    /// Puts the puzzle at the back of the queue, whether or not it was there before, unless it has been closed.
    pub(crate) fn keep(&mut self, puzzle: &Puzzle) {
        if !self.is_closed(puzzle) {
            self.puzzles.retain(|kept| kept.config() != puzzle.config());
            self.puzzles.push(puzzle.clone());
            self.puzzles.drain(..self.puzzles.len().saturating_sub(MAX_PUZZLES));
        }
    }

    /// Keeps the puzzles of one review. `source` is `None` for a game that was played here.
    pub(crate) fn keep_all(&mut self, puzzles: &[Puzzle], source: Option<&Source>) {
        for puzzle in puzzles {
            self.keep(puzzle);
            self.set_source(puzzle.fingerprint(), source);
        }
        self.drop_unused_sources();
    }

    fn drop_unused_sources(&mut self) {
        if !self.sources.is_empty() {
            let rounds = self.lost_rounds.iter().map(LostRound::fingerprint);
            let kept: HashSet<_> = self.puzzles.iter().map(Puzzle::fingerprint).chain(rounds).collect();
            self.sources.retain(|(fingerprint, _)| kept.contains(fingerprint));
        }
    }

    fn knows(&self, round: &LostRound) -> bool {
        let fingerprint = round.fingerprint();
        self.closed.contains(&fingerprint)
            || self.lost_rounds.iter().any(|own| own.fingerprint() == fingerprint)
    }

    pub(crate) fn lacks_any(&self, rounds: &[LostRound]) -> bool {
        rounds.iter().rev().take(MAX_LOST_ROUNDS).any(|round| !self.knows(round))
    }

    /// Adds those of a match's lost rounds that are neither here nor closed.
    pub(crate) fn add_lost_rounds(&mut self, rounds: &[LostRound], source: Option<&Source>) {
        for round in &rounds[rounds.len().saturating_sub(MAX_LOST_ROUNDS)..] {
            if !self.knows(round) {
                self.lost_rounds.push(round.clone());
                self.set_source(round.fingerprint(), source);
            }
        }
        self.lost_rounds.drain(..self.lost_rounds.len().saturating_sub(MAX_LOST_ROUNDS));
        self.drop_unused_sources();
    }

    /// Moves a lost round to the back of the queue, if it is in it.
    pub(crate) fn put_off_lost_round(&mut self, round: &LostRound) {
        let fingerprint = round.fingerprint();
        self.lost_rounds.sort_by_cached_key(|own| own.fingerprint() == fingerprint);
    }

    pub(crate) fn close_lost_round(&mut self, round: &LostRound) {
        let fingerprint = round.fingerprint();
        self.lost_rounds.retain(|own| own.fingerprint() != fingerprint);
        self.note_closed(fingerprint);
    }

    /// Like [`Coach::waiting`], for the lost rounds.
    pub fn waiting_rounds(&self, claims: &Claims) -> Vec<LostRound> {
        self.lost_rounds
            .iter()
            .filter(|round| claims.includes(self.source_of(round.fingerprint())))
            .cloned()
            .collect()
    }

    fn set_source(&mut self, fingerprint: u32, source: Option<&Source>) {
        self.sources.retain(|(own, _)| *own != fingerprint);
        self.sources.extend(source.map(|source| (fingerprint, source.clone())));
    }

    fn source_of(&self, fingerprint: u32) -> Option<&Source> {
        self.sources.iter().find(|(own, _)| *own == fingerprint).map(|(_, source)| source)
    }

    /// Returns the puzzles to ask. Those of a name that is not the player's now, or of a removed match, are left out.
    pub fn waiting(&self, claims: &Claims) -> Vec<Puzzle> {
        self.puzzles
            .iter()
            .filter(|puzzle| claims.includes(self.source_of(puzzle.fingerprint())))
            .cloned()
            .collect()
    }

    pub(super) fn forget_match(&mut self, id: &str) {
        let gone: Vec<_> = self
            .sources
            .extract_if(.., |(_, source)| source.match_id == id)
            .map(|(fingerprint, _)| fingerprint)
            .collect();
        self.puzzles.retain(|puzzle| !gone.contains(&puzzle.fingerprint()));
        self.lost_rounds.retain(|round| !gone.contains(&round.fingerprint()));
    }

    pub(crate) fn close(&mut self, puzzle: &Puzzle) {
        self.puzzles.retain(|kept| kept.config() != puzzle.config());
        self.note_closed(puzzle.fingerprint());
    }

    fn note_closed(&mut self, fingerprint: u32) {
        if !self.closed.contains(&fingerprint) {
            self.closed.push(fingerprint);
            self.closed.drain(..self.closed.len().saturating_sub(MAX_CLOSED));
        }
    }

    pub(super) fn reopen(&mut self, puzzle: &Puzzle) {
        let fingerprint = puzzle.fingerprint();
        self.closed.retain(|&closed| closed != fingerprint);
        self.keep(puzzle);
    }

    fn fumbles_named(&self, name: &str) -> u32 {
        self.fumbles.get(name).copied().unwrap_or(0).min(MAX_FUMBLES)
    }

    fn set_fumbles(&mut self, name: &str, count: u32) {
        if count > 0 {
            self.fumbles.insert(name.to_owned(), count);
        } else {
            self.fumbles.remove(name);
        }
    }

    pub fn fumbles(&self, target: &Piece) -> u32 {
        self.fumbles_named(&placement_name(target))
    }

    pub(crate) fn note_try(&mut self, target: &Piece, was_clean: bool) {
        let count = if was_clean { self.fumbles(target).saturating_sub(1) } else { self.fumbles(target) + 2 };
        self.set_fumbles(&placement_name(target), count);
    }

    pub(super) fn merge(&mut self, other: Coach) {
        let known: HashSet<_> = self.closed.iter().copied().collect();
        self.closed.extend(other.closed.iter().filter(|fingerprint| !known.contains(fingerprint)));
        self.closed.drain(..self.closed.len().saturating_sub(MAX_CLOSED));
        self.puzzles.retain(|puzzle| !self.closed.contains(&puzzle.fingerprint()));
        for puzzle in &other.puzzles[other.puzzles.len().saturating_sub(MAX_PUZZLES)..] {
            // The copy from an earlier release lacks the garbage that was waiting.
            let own = self.puzzles.iter().find(|own| own.config() == puzzle.config()).cloned();
            self.keep(own.as_ref().filter(|own| !own.position.inputs().is_empty()).unwrap_or(puzzle));
        }
        self.lost_rounds.retain(|round| !self.closed.contains(&round.fingerprint()));
        self.add_lost_rounds(&other.lost_rounds, None);
        for (fingerprint, source) in other.sources.iter().rev().take(MAX_PUZZLES + MAX_LOST_ROUNDS) {
            self.set_source(*fingerprint, Some(source));
        }
        for name in other.fumbles.keys() {
            self.set_fumbles(name, self.fumbles_named(name).max(other.fumbles_named(name)));
        }
    }
}

impl Document for Coach {
    const NAME: &str = "coach";

    fn read(fields: &mut Fields) -> Coach {
        Coach {
            puzzles: fields.take_list_if("puzzles", Puzzle::is_sound),
            lost_rounds: fields.take_list_if("lostRounds", LostRound::is_sound),
            closed: fields.take("closed").unwrap_or_default(),
            sources: fields.take("sources").unwrap_or_default(),
            fumbles: fields
                .take_if("fumbles", |all: &BTreeMap<_, _>| all.len() < MAX_PLACEMENTS)
                .unwrap_or_default(),
        }
    }

    fn write(&self) -> Value {
        let sources = Some(&self.sources).filter(|sources| !sources.is_empty());
        let rounds = Some(&self.lost_rounds).filter(|rounds| !rounds.is_empty());
        json!({ "puzzles": self.puzzles, "lostRounds": rounds, "fumbles": self.fumbles, "closed": self.closed, "sources": sources })
    }
}
