//! Who is ahead in a race, and by how much in a match for score.

use std::cmp::Reverse;

use tetris_core::Side;
use tetris_net::{Contest, lines_left};
use tetris_play::words::{Message, format, text};

use super::boards::RoundBoards;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lead {
    /// It is `None` while the best two are level.
    pub side: Option<Side>,
    /// For score, this is how far the leader is ahead of the middle board's side, or else of the next.
    pub gap: Option<u64>,
}

impl RoundBoards<'_> {
    pub fn contest(&self) -> Contest {
        self.lobby.rules.game_type.contest()
    }

    pub(super) fn progress(&self, board: usize) -> Option<i64> {
        Some(self.contest().progress(self.game(board)?.state(), self.round.terms[board]))
    }

    /// A fight has no lead.
    pub fn lead(&self) -> Option<Lead> {
        let contest = Some(self.contest()).filter(|&contest| contest != Contest::Fight)?;
        let counts = |board: &usize| contest == Contest::Score || !self.is_out(*board);
        let progress = |side: Side| {
            contest.combine(side.seats().filter(counts).filter_map(|board| self.progress(board)))
        };
        let mut sides: Vec<_> =
            self.round.sides.iter().filter_map(|&side| Some((progress(side)?, side))).collect();
        sides.sort_by_key(|&(progress, _)| Reverse(progress));
        let ((best, leader), others) = sides.split_first()?;
        let behind = others.iter().find(|(_, side)| side.has(self.middle())).or(others.first());
        let side = others.first().is_none_or(|(next, _)| next < best).then_some(*leader);
        let gap = behind.filter(|_| contest == Contest::Score).map(|(other, _)| best.abs_diff(*other));
        Some(Lead { side, gap })
    }

    pub fn describe_lead(&self, Lead { side, gap }: Lead) -> (Message, Option<Message>) {
        let is_own = |side: Side| self.round.own().is_some_and(|own| side == Side::alone(own));
        let words = match side {
            None => text::RACE_LEVEL.into(),
            Some(side) if is_own(side) => text::ROOM_YOU_LEAD.into(),
            Some(side) => text::ROOM_LEADS.with([self.side_name(side)]),
        };
        (words, gap.filter(|_| side.is_some()).map(format::count))
    }

    /// The lines that a board has still to clear, or its points that count.
    pub fn figure(&self, board: usize) -> Option<u64> {
        match self.contest() {
            Contest::Fight => None,
            Contest::Race => Some(lines_left(self.game(board)?.state()).into()),
            Contest::Score => self.progress(board).map(i64::unsigned_abs),
        }
    }
}
