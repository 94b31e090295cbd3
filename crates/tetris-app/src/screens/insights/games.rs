//! The player's own games that can still be reviewed, from wherever they are kept.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use tetris_core::{Replay, Round};

use crate::screens::reporter::RoundIndex;
use crate::stats::match_report::MatchReport;
use crate::store::Store;
use crate::store::game_id::GameId;
use crate::store::ownership::Source;
use crate::store::records::Bests;
use crate::store::records::history::History;

/// Only games with this many pieces are reviewed: a shorter one says little, and a longer one would keep the rest waiting.
pub const PIECES: RangeInclusive<u32> = 10..=1500;
const MOST_GAMES: usize = 100;

pub struct OwnGame {
    pub id: GameId,
    /// When the game was played, in ms since 1970.
    pub at: u64,
    pub replay: Replay,
    pub source: Option<Source>,
    /// The round that the game is a side of, if it is from a match.
    pub round: Option<RoundIndex>,
}

impl OwnGame {
    fn new(replay: Replay, at: u64) -> OwnGame {
        OwnGame { id: GameId::of(&replay), at, replay, source: None, round: None }
    }

    pub fn pieces(&self) -> u32 {
        self.replay.game_at(self.replay.end()).state().pieces()
    }
}

/// Returns the games of a match that the player played from their start.
fn own_games((index, report): (usize, &MatchReport)) -> Vec<OwnGame> {
    let (lineup, seat, source) = (&report.lineup, report.lineup.home_seat(), report.lineup.source());
    let own_game = |(round, played): (usize, &Round)| {
        let game = OwnGame::new(
            played.games.get(seat).filter(|_| report.is_own(round, seat))?.clone(),
            lineup.date_of(round)?,
        );
        Some(OwnGame { source: source.clone(), round: Some((index, round)), ..game })
    };
    lineup.record.rounds().iter().enumerate().filter_map(own_game).collect()
}

/// Returns the player's own games, latest first. `matches` are in that order too.
pub fn gather(store: &mut Store, matches: &[MatchReport]) -> Vec<OwnGame> {
    let (Bests(bests), History(latest)) = (store.load(), store.load());
    let played = latest.iter().chain(&bests).filter(|game| game.borrowed.is_none());
    let played =
        played.filter_map(|game| Some(OwnGame::new(Replay::decode(game.replay.as_ref()?).ok()?, game.at)));
    let mut games: Vec<OwnGame> = Vec::new();
    // A round is among the records too, but only its match says whom it was against.
    for game in matches.iter().enumerate().flat_map(own_games).take(MOST_GAMES).chain(played) {
        if games.iter().all(|other| other.id != game.id) {
            games.push(game);
        }
    }
    games.sort_by_cached_key(|game| Reverse(game.at));
    games.truncate(MOST_GAMES);
    games
}
