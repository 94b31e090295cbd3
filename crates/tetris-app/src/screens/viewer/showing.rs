//! The round of a match that the viewer shows, and from whose side.

use tetris_play::game::{Match, Pausing, Seat};

use crate::context::Context;
use crate::stats::lineup::Lineup;
use crate::store::ownership::{OwnSeat, Owner};

pub struct ShownMatch {
    pub lineup: Lineup,
    pub round: usize,
    /// The seat whose board is in the middle of the screen.
    pub seat: usize,
    /// Whether to ask which name is the player's: they have never said, and this match has names.
    pub asks_name: bool,
}

impl ShownMatch {
    pub(super) fn new(cx: &mut Context, mut lineup: Lineup, round: usize) -> ShownMatch {
        let asks_name = lineup.recognise(&cx.store.load());
        ShownMatch { seat: lineup.home_seat(), round: lineup.watchable_round(round), lineup, asks_name }
    }

    /// The first round from this one on that has games.
    pub fn watchable_from(&self, round: usize) -> Option<usize> {
        let rounds = self.lineup.record.rounds();
        (round..rounds.len()).find(|&index| !rounds[index].games.is_empty())
    }

    /// Builds the `Match` that plays the round. Its seats begin with the middle one, as in [`Lineup::seats_from`].
    pub(super) fn game(&self, cx: &Context) -> Match {
        let games = &self.lineup.record.rounds()[self.round].games;
        let recorded = |seat: usize| Seat::recorded(games[seat].clone());
        let others = self.lineup.seats_from(self.seat).skip(1).map(recorded).collect();
        Match::new(recorded(self.seat), others, Pausing::OnRequest, 0, cx.now)
    }

    pub(super) fn owner(&self) -> Owner {
        OwnSeat::owner(self.lineup.own, self.round, self.seat)
    }

    pub(super) fn claim(&mut self, cx: &mut Context, seat: Option<usize>) {
        self.asks_name = false;
        self.lineup.claim(&mut cx.store, seat);
    }
}
