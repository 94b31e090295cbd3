//! The round of a match that the viewer shows, and from whose side.

use tetris_play::game::{Match, Pausing, Seat};

use crate::context::Context;
use crate::stats::lineup::Lineup;
use crate::store::ownership::{Claims, OwnSeat, Owner};

pub struct ShownMatch {
    pub lineup: Lineup,
    pub round: usize,
    /// The seat whose board is in the middle of the screen.
    pub seat: usize,
    /// Whether to ask which name is the player's: they have never said, and this match has names.
    pub asks_name: bool,
}

impl ShownMatch {
    /// Opens at `round` or, if that has no games, at the next round that has, or else at the first that has.
    pub(super) fn new(cx: &mut Context, mut lineup: Lineup, round: usize) -> ShownMatch {
        let claims: Claims = cx.store.load();
        let has_names = lineup.record.players().iter().any(|player| !player.name.is_empty());
        lineup.own = lineup.own.or_else(|| claims.named_seat(&lineup.record));
        let asks_name = has_names && lineup.own.is_none() && claims.names.is_empty();
        let mut showing = ShownMatch { seat: lineup.home_seat(), lineup, round: 0, asks_name };
        showing.round = showing.watchable_from(round).or(showing.watchable_from(0)).unwrap_or(0);
        showing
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

    /// Stores this seat's name as the player's own. `None` means that no seat is theirs.
    pub(super) fn claim(&mut self, cx: &mut Context, seat: Option<usize>) {
        self.asks_name = false;
        let Some(player) = seat.and_then(|seat| self.lineup.record.players().get(seat)) else { return };
        let claims = cx.store.update(|claims: &mut Claims| claims.add_name(&player.name));
        self.lineup.own = claims.named_seat(&self.lineup.record);
    }
}
