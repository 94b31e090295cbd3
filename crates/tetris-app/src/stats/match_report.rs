//! A match's report: the figures, which come at once, and the engine's parts, which fill in.

use tetris_coach::report::{Analysis, Cause, Ending, Figures, Lack, Timeline};
use tetris_core::Round;

use super::lineup::Lineup;
use crate::store::lost_round::LostRound;
use crate::store::ownership::{OwnSeat, Owner};

pub struct RoundReport {
    /// There are figures for each seat, unless the round was left out.
    pub figures: Vec<Figures>,
    pub ending: Ending,
    /// Why the engine has nothing to say of the round, if that is so.
    pub lack: Option<Lack>,
    pub analysis: Option<Analysis>,
    /// Each seat's accuracy, in tenths of a percent.
    pub accuracy: [Option<u32>; 2],
}

impl RoundReport {
    fn new(round: &Round) -> RoundReport {
        let timelines: Vec<_> = round.games.iter().map(Timeline::of).collect();
        RoundReport {
            figures: timelines.iter().map(Figures::of).collect(),
            ending: Ending::of(round, &timelines),
            lack: Analysis::games_of(round).err(),
            analysis: None,
            accuracy: [None; 2],
        }
    }

    pub fn awaits_analysis(&self) -> bool {
        self.lack.is_none() && self.analysis.is_none()
    }

    pub fn opener(&self, seat: usize) -> Option<&str> {
        self.analysis.as_ref()?.openers.get(seat)?.as_deref()
    }
}

pub struct MatchReport {
    pub lineup: Lineup,
    pub rounds: Vec<RoundReport>,
}

impl MatchReport {
    pub fn new(lineup: Lineup) -> MatchReport {
        MatchReport { rounds: lineup.record.rounds().iter().map(RoundReport::new).collect(), lineup }
    }

    /// Returns the seat that lost a round, and why.
    pub fn cause(&self, round: usize) -> Option<(usize, Cause)> {
        let winner = self.lineup.record.rounds().get(round)?.winner()?;
        Some((usize::from(winner == 0), self.rounds[round].analysis.as_ref()?.cause?))
    }

    /// Returns why this seat lost each of the rounds that it did.
    pub fn causes_of(&self, seat: usize) -> impl Iterator<Item = (usize, Cause)> {
        let of_seat = move |round| {
            self.cause(round).filter(|&(loser, _)| loser == seat).map(|(_, cause)| (round, cause))
        };
        (0..self.rounds.len()).filter_map(of_seat)
    }

    pub fn lost_round(&self, round: usize) -> Option<LostRound> {
        let ((loser, cause), games) = (self.cause(round)?, &self.lineup.record.rounds()[round].games);
        Some(LostRound::new(&games[loser], &games[1 - loser], cause))
    }

    /// Whether the player placed every piece of a seat's game in this round.
    pub fn is_own(&self, round: usize, seat: usize) -> bool {
        OwnSeat::owner(self.lineup.own, round, seat) == Owner::Player { borrowed: 0 }
    }

    pub fn totals(&self, seat: usize) -> Figures {
        self.rounds.iter().filter_map(|round| round.figures.get(seat).copied()).sum()
    }

    /// Returns a seat's accuracy over the match, in which each piece counts alike, once every round has been reviewed.
    pub fn accuracy(&self, seat: usize) -> Option<u32> {
        let (mut sum, mut all) = (0, 0);
        for round in self.rounds.iter().filter(|round| round.lack.is_none() && round.figures[seat].pieces > 0)
        {
            let pieces = round.figures[seat].pieces;
            (sum, all) = (sum + u64::from(round.accuracy[seat]?) * pieces, all + pieces);
        }
        sum.checked_div(all).map(|mean| mean as u32)
    }

    /// Returns the opener that a seat began with most often.
    pub fn usual_opener(&self, seat: usize) -> Option<&str> {
        let openers = || self.rounds.iter().filter_map(|round| round.opener(seat));
        openers().max_by_key(|&name| openers().filter(|&other| other == name).count())
    }
}
