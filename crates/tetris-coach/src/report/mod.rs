//! The report of a match: each side's figures, who was winning, and why each round was lost.
//!
//! A [`Timeline`] and its [`Figures`] take no search. An [`Analysis`] is the engine's part, and takes about as long as the
//! review of fifty pieces.

mod cause;
mod chances;
mod crisis;
mod figures;
mod moment;
pub mod outlook;
mod timeline;

use serde::{Deserialize, Serialize};
use tetris_core::{Mode, Ms, Replay, Round};

pub use self::cause::{Cause, CauseKind};
pub use self::chances::Chances;
pub use self::figures::{ClearKind, Figures};
pub use self::moment::Moment;
pub use self::timeline::{Timeline, Turn};
use crate::book::Book;
use crate::review::Coach;

/// How a round ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It was played out, and somebody won it.
    Decided,
    Drawn,
    /// A player left, or gave up with room to play on.
    Abandoned,
    /// Only its result is known.
    LeftOut,
}

impl Ending {
    /// `timelines` are those of the round's games.
    pub fn of(round: &Round, timelines: &[Timeline]) -> Ending {
        let is_fight =
            round.games.len() > 1 && round.games.iter().all(|game| game.config().mode() == Mode::Versus);
        let is_settled =
            |(seat, timeline): (usize, &Timeline)| round.ranking.is_won_by(seat) || timeline.has_topped_out;
        match round.winner() {
            _ if round.games.is_empty() => Ending::LeftOut,
            _ if is_fight && !timelines.iter().enumerate().all(is_settled) => Ending::Abandoned,
            None if round.games.len() > 1 => Ending::Drawn,
            _ => Ending::Decided,
        }
    }

    pub fn name(self) -> &'static str {
        ["decided", "drawn", "abandoned", "leftOut"][self as usize]
    }
}

/// Why a round has no [`Analysis`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Lack {
    #[error("its games were left out")]
    LeftOut,
    #[error("it is not between two players")]
    NotTwo,
    #[error("no garbage is sent in it")]
    NotVersus,
    #[error("it is longer than {} minutes", Analysis::MAX_MINUTES)]
    TooLong,
}

impl Lack {
    pub fn name(self) -> &'static str {
        ["leftOut", "notTwo", "notVersus", "tooLong"][self as usize]
    }
}

/// What the engine makes of one round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Analysis {
    pub chances: Chances,
    /// Why the loser lost, if they topped out.
    pub cause: Option<Cause>,
    /// The opener from the book that each seat began with.
    pub openers: [Option<String>; 2],
}

impl Analysis {
    pub const MAX_MINUTES: Ms = 30;

    /// Returns a round's two games, if it can be analysed.
    pub fn games_of(round: &Round) -> Result<[&Replay; 2], Lack> {
        match &round.games[..] {
            [] => Err(Lack::LeftOut),
            [_, _] if round.games.iter().any(|game| game.config().mode() != Mode::Versus) => {
                Err(Lack::NotVersus)
            }
            [first, second] if first.end().max(second.end()) > Self::MAX_MINUTES * 60_000 => {
                Err(Lack::TooLong)
            }
            [first, second] => Ok([first, second]),
            _ => Err(Lack::NotTwo),
        }
    }

    pub fn of(round: &Round, book: &Book) -> Result<Analysis, Lack> {
        let games = Self::games_of(round)?;
        let opener = |game: &Replay| {
            Some(Coach::without_classic(book).review(game.clone()).ok()?.opening()?.opener.name().to_owned())
        };
        let chances = Chances::of(games);
        let cause = match round.winner() {
            Some(0) => crisis::find_cause(games[1], &chances.swapped(), book),
            Some(_) => crisis::find_cause(games[0], &chances, book),
            None => None,
        };
        Ok(Analysis { chances, cause, openers: games.map(opener) })
    }

    /// The same round, with its seats changed over.
    #[must_use]
    pub fn swapped(self) -> Analysis {
        let [first, second] = self.openers;
        Analysis { chances: self.chances.swapped(), openers: [second, first], ..self }
    }
}
