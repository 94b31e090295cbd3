//! The player's own games that can still be reviewed, from wherever they are kept.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use tetris_coach::review::Review;
use tetris_core::{MatchRecord, Playback, Replay};

use crate::store::Store;
use crate::store::matches::{Matches, OwnSeat, Owner};
use crate::store::records::Bests;
use crate::store::records::history::History;
use crate::store::review_summaries::ReviewSummary;

/// Only games with this many pieces are reviewed: a shorter one says little, and a longer one would keep the rest waiting.
pub const PIECES: RangeInclusive<u32> = 10..=1500;
const MOST_GAMES: usize = 100;

pub struct OwnGame {
    pub id: u32,
    /// When the game ended or was imported, in ms since 1970.
    pub at: u64,
    pub replay: Replay,
}

impl OwnGame {
    pub fn pieces(&self) -> u32 {
        let mut playback = Playback::new(self.replay.clone());
        playback.seek(self.replay.end());
        playback.state().pieces()
    }
}

/// Returns the player's own games, latest first.
pub fn gather(store: &mut Store) -> Vec<OwnGame> {
    let (Bests(bests), History(latest), matches) = (store.load(), store.load(), store.load::<Matches>());
    let played =
        latest.iter().chain(&bests).filter(|game| game.borrowed.is_none() && Review::knows(game.mode));
    let mut found: Vec<_> =
        played.filter_map(|game| Some((game.at, Replay::decode(game.replay.as_ref()?).ok()?))).collect();
    for kept in &matches.kept {
        let Ok(record) = MatchRecord::decode(&kept.code) else { continue };
        let Some(own) = matches.own_seat(&record, &kept.code) else { continue };
        for (index, round) in record.rounds().iter().enumerate() {
            let is_whole = OwnSeat::owner(Some(own), index, own.seat) == Owner::Player { borrowed: 0 };
            // A match has one date, so its rounds are put a millisecond apart.
            let at = kept.at.saturating_add(index as u64);
            found.extend(round.games.get(own.seat).filter(|_| is_whole).map(|game| (at, game.clone())));
        }
    }
    found.sort_by_cached_key(|&(at, _)| Reverse(at));
    let mut games: Vec<OwnGame> = Vec::new();
    for (at, replay) in found.into_iter().take(2 * MOST_GAMES) {
        let id = ReviewSummary::id_of(&replay);
        if games.len() < MOST_GAMES && games.iter().all(|game| game.id != id) {
            games.push(OwnGame { id, at, replay });
        }
    }
    games
}

/// The ids of the games in kept matches that are now known to be somebody else's.
pub fn of_others(store: &mut Store) -> Vec<u32> {
    let (matches, mut ids) = (store.load::<Matches>(), Vec::new());
    for kept in &matches.kept {
        let Ok(record) = MatchRecord::decode(&kept.code) else { continue };
        let own = matches.own_seat(&record, &kept.code).map(|own| own.seat);
        let games = record.rounds().iter().flat_map(|round| round.games.iter().enumerate());
        ids.extend(games.filter(|&(seat, _)| Some(seat) != own).map(|(_, game)| ReviewSummary::id_of(game)));
    }
    ids
}
