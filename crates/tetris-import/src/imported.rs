//! The result of an import.

use tetris_core::{MatchRecord, Player, Replay, Round};

use crate::{Fault, Refusal};

/// Where a game was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Tetrio,
    Jstris,
    NestrisChamps,
    Fangkuai,
}

impl Source {
    /// The game's name, spelled as that game spells it.
    pub fn name(self) -> &'static str {
        match self {
            Source::Tetrio => "TETR.IO",
            Source::Jstris => "Jstris",
            Source::NestrisChamps => "NestrisChamps",
            Source::Fangkuai => "Fangkuai",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Imported {
    pub source: Source,
    /// When the game or the match was played, in ms since 1970, if its file says.
    pub date: Option<u64>,
    /// Every round of the file, in order. A solo game is one round of one player.
    pub record: MatchRecord,
    /// The rounds that have a winner in the record, but no games.
    pub left_out: Vec<LeftOut>,
    /// Every game that was verified, in the file's own order, even one whose opponent's game was not.
    pub games: Vec<VerifiedGame>,
}

impl Imported {
    pub(crate) fn own(record: MatchRecord) -> Imported {
        let mut games = Vec::new();
        for (round, Round { games: replays, .. }) in record.rounds().iter().enumerate() {
            let game = |(seat, replay)| VerifiedGame { round, seat, player: seat, replay };
            games.extend(replays.iter().cloned().enumerate().map(game));
        }
        Imported { source: Source::Fangkuai, date: None, record, left_out: Vec::new(), games }
    }

    pub(crate) fn solo(
        source: Source,
        date: Option<u64>,
        name: &str,
        replay: Replay,
    ) -> Result<Imported, Refusal> {
        let round = Round::new(vec![replay.clone()], None);
        let record = MatchRecord::new(vec![Player::named(name)], vec![round]).map_err(|_| Fault::TooLong)?;
        let games = vec![VerifiedGame { round: 0, seat: 0, player: 0, replay }];
        Ok(Imported { source, date, record, left_out: Vec::new(), games })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeftOut {
    /// Rounds are counted from 0.
    pub round: usize,
    pub why: Refusal,
}

/// A game that agrees with all that its file says of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VerifiedGame {
    pub round: usize,
    /// The game's index in the file's round. Players may change seats from one round to the next.
    pub seat: usize,
    /// An index into the record's list of players.
    pub player: usize,
    pub replay: Replay,
}
