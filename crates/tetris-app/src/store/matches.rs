//! Whole matches: those played here and those imported, and the names that the player has elsewhere.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tetris_core::{MatchRecord, Player, Replay, Round};

use super::document::{Document, Fields};

const MOST_MATCHES: usize = 40;
/// The limit on the total length of the kept matches' codes.
const MOST_CHARACTERS: usize = 700_000;
const MOST_NAMES: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptMatch {
    /// When it ended or was imported, in ms since 1970.
    pub at: u64,
    /// The encoded `MatchRecord`, which is decoded only when it is needed.
    pub code: String,
    /// It is `Some` if the player played the match here, in its first seat.
    /// The number is how many pieces of the first round someone else had placed.
    pub borrowed: Option<u32>,
}

#[derive(Default)]
pub struct Matches {
    /// The matches, oldest first.
    pub kept: Vec<KeptMatch>,
    pub names: Vec<String>,
}

/// Who played a past game. Only the player's own mistakes are kept as puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// The player placed every piece but the first `borrowed`.
    Player {
        borrowed: u32,
    },
    Other,
}

/// The seat that the player had in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OwnSeat {
    pub seat: usize,
    /// How many pieces of the first round someone else had placed.
    borrowed: u32,
}

impl OwnSeat {
    pub const FIRST: OwnSeat = OwnSeat { seat: 0, borrowed: 0 };

    pub fn owner(own: Option<OwnSeat>, round: usize, seat: usize) -> Owner {
        match own.filter(|own| own.seat == seat) {
            Some(own) => Owner::Player { borrowed: if round == 0 { own.borrowed } else { 0 } },
            None => Owner::Other,
        }
    }
}

/// Returns the same match, with its seats rotated so that `seat` is first.
pub(crate) fn with_first_seat(record: &MatchRecord, seat: usize) -> Option<MatchRecord> {
    fn turned<T: Clone>(items: &[T], first: usize) -> Vec<T> {
        items.iter().cycle().skip(first).take(items.len()).cloned().collect()
    }
    let seats = Some(record.players().len()).filter(|&seats| seat < seats)?;
    let round = |round: &Round| {
        Round::new(turned(&round.games, seat), round.winner.map(|winner| (winner + seats - seat) % seats))
    };
    MatchRecord::new(turned(record.players(), seat), record.rounds().iter().map(round).collect()).ok()
}

impl Matches {
    /// Returns a match from a server with its seats as in the copy kept here, if the player was in it.
    pub(crate) fn as_kept(&self, record: MatchRecord) -> MatchRecord {
        let is_kept = |turned: &MatchRecord| {
            turned.encode().is_ok_and(|code| self.kept.iter().any(|kept| kept.code == code))
        };
        (0..record.players().len())
            .filter_map(|seat| with_first_seat(&record, seat))
            .find(is_kept)
            .unwrap_or(record)
    }

    /// Keeps a match in place of `grown_from`, the code of its earlier rounds. Past the limits, the oldest are dropped.
    pub(crate) fn keep(&mut self, new: KeptMatch, grown_from: Option<&str>) {
        if new.code.len() <= MOST_CHARACTERS {
            self.kept.retain(|kept| kept.code != new.code && Some(kept.code.as_str()) != grown_from);
            self.kept.push(new);
            self.fit();
        }
    }

    fn fit(&mut self) {
        let mut size = 0;
        let fitting = self.kept.iter().rev().take(MOST_MATCHES).take_while(|kept| {
            size += kept.code.len();
            size <= MOST_CHARACTERS
        });
        let count = fitting.count();
        self.kept.drain(..self.kept.len() - count);
    }

    /// Sets the player's names from typed text, with commas or white space between them.
    pub(crate) fn set_names(&mut self, typed: &str) {
        self.names.clear();
        let is_gap = |symbol: char| symbol.is_whitespace() || ",，、;".contains(symbol);
        typed.split(is_gap).for_each(|name| self.add_name(name));
    }

    pub(crate) fn add_name(&mut self, name: &str) {
        let name = Player::named(name).name;
        if !name.is_empty() && !self.is_own_name(&name) && self.names.len() < MOST_NAMES {
            self.names.push(name);
        }
    }

    fn is_own_name(&self, name: &str) -> bool {
        let folded = |name: &str| name.chars().flat_map(char::to_lowercase).collect::<String>();
        self.names.iter().any(|own| folded(own) == folded(name))
    }

    pub fn own_seat(&self, record: &MatchRecord, code: &str) -> Option<OwnSeat> {
        match self.kept.iter().find(|kept| kept.code == code).and_then(|kept| kept.borrowed) {
            Some(borrowed) => Some(OwnSeat { seat: 0, borrowed }),
            None => {
                let seat = record.players().iter().position(|player| self.is_own_name(&player.name))?;
                Some(OwnSeat { seat, borrowed: 0 })
            }
        }
    }

    /// Returns the kept match in which the player played this game, and the index of its round.
    pub(crate) fn find_game(&self, game: &Replay) -> Option<(MatchRecord, usize)> {
        self.kept.iter().rev().filter(|kept| kept.borrowed.is_some()).find_map(|kept| {
            let record = MatchRecord::decode(&kept.code).ok()?;
            let round = record.rounds().iter().position(|round| round.games.first() == Some(game))?;
            Some((record, round))
        })
    }

    pub(super) fn merge(&mut self, other: Matches) {
        other.names.iter().for_each(|name| self.add_name(name));
        for kept in other.kept.into_iter().rev().take(MOST_MATCHES) {
            if self.kept.iter().all(|own| own.code != kept.code) {
                self.kept.push(kept);
            }
        }
        self.kept.sort_by_cached_key(|kept| kept.at);
        self.fit();
    }
}

impl Document for Matches {
    const NAME: &str = "matches";

    fn read(fields: &mut Fields) -> Matches {
        Matches { kept: fields.take_list("matches"), names: fields.take_list("names") }
    }

    fn write(&self) -> Value {
        json!({ "matches": self.kept, "names": self.names })
    }
}
