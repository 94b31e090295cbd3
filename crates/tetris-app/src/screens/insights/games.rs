//! The player's own games that can still be reviewed, from wherever they are kept.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use tetris_coach::review::Review;
use tetris_core::{Replay, Round};

use crate::stats::lineup::Lineup;
use crate::store::Store;
use crate::store::game_id::GameId;
use crate::store::matches::KeptMatch;
use crate::store::ownership::{Claims, OwnSeat, Owner, Source};
use crate::store::records::Bests;
use crate::store::records::history::History;

/// Only games with this many pieces are reviewed: a shorter one says little, and a longer one would keep the rest waiting.
pub const PIECES: RangeInclusive<u32> = 10..=1500;
pub const MOST_GAMES: usize = 100;

pub struct OwnGame {
    pub id: GameId,
    /// When the game was played, in ms since 1970.
    pub at: u64,
    pub replay: Replay,
    pub source: Option<Source>,
}

impl OwnGame {
    fn new(replay: Replay, at: u64, source: Option<Source>) -> OwnGame {
        OwnGame { id: GameId::of(&replay), at, replay, source }
    }

    pub fn pieces(&self) -> u32 {
        self.replay.game_at(self.replay.end()).state().pieces()
    }
}

/// Returns the games of a match that the player played from their start.
fn own_games(lineup: &Lineup) -> Vec<OwnGame> {
    let (seat, source) = (lineup.home_seat(), lineup.source());
    let own_game = |(index, round): (usize, &Round)| {
        let is_whole = OwnSeat::owner(lineup.own, index, seat) == Owner::Player { borrowed: 0 };
        let game = round.games.get(seat).filter(|_| is_whole)?;
        Some(OwnGame::new(game.clone(), lineup.date_of(index)?, source.clone()))
    };
    lineup.record.rounds().iter().enumerate().filter_map(own_game).collect()
}

/// Returns the player's own games, latest first. `matches` are in that order too, and only as many as needed are decoded.
pub fn gather(store: &mut Store, matches: &[KeptMatch]) -> Vec<OwnGame> {
    let (Bests(bests), History(latest), claims) = (store.load(), store.load(), store.load::<Claims>());
    let played =
        latest.iter().chain(&bests).filter(|game| game.borrowed.is_none() && Review::knows(game.mode));
    let played = played
        .filter_map(|game| Some(OwnGame::new(Replay::decode(game.replay.as_ref()?).ok()?, game.at, None)));
    let lineups = matches.iter().filter_map(|kept| Lineup::of_kept(kept, &claims));
    let mut games: Vec<OwnGame> = Vec::new();
    for game in played.chain(lineups.flat_map(|lineup| own_games(&lineup)).take(MOST_GAMES)) {
        if games.iter().all(|other| other.id != game.id) {
            games.push(game);
        }
    }
    games.sort_by_cached_key(|game| Reverse(game.at));
    games.truncate(MOST_GAMES);
    games
}
