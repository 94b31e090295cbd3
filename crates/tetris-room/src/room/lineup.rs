//! Who plays in the next match, and in which teams.

use tetris_core::{Ranking, Side};
use tetris_net::Format;
use tetris_net::room::RoomKind;

use super::member::Member;
use super::state::{Room, Stage};

impl Room {
    /// The indices of the seated members, from the front of the queue.
    pub(super) fn queue(&self) -> Vec<usize> {
        let mut seats: Vec<_> =
            (0..self.members.len()).filter(|&index| self.members[index].holds_seat()).collect();
        seats.sort_by_key(|&index| self.members[index].turn);
        seats
    }

    /// The indices of the members who would play if a match began now, in the order of their boards. Unless
    /// `is_forced`, there are none while someone is awaited.
    pub(super) fn lineup(&self, is_forced: bool) -> Option<Vec<usize>> {
        let is_over = self.kind() == RoomKind::Fixture && !matches!(self.stage, Stage::Waiting);
        if self.is_closing || self.claim.is_some() || is_over {
            return None;
        }
        let (mut seats, member) = (self.queue(), |index: &usize| &self.members[*index]);
        let winner_stays = self.rules.format == Format::WinnerStays;
        let awaited = if winner_stays { 1 } else { seats.len() };
        if !is_forced && !seats.iter().take(awaited).map(member).all(Member::can_begin) {
            return None;
        }
        seats.retain(|index| member(index).can_begin());
        if winner_stays {
            let (first, others) = seats.split_first()?;
            let challenger =
                others.iter().find(|other| !member(first).is_bot() || !member(other).is_bot())?;
            seats = vec![*first, *challenger];
        }
        // An event knows a fixture's players by their order.
        let paired = |index: &usize| {
            let players = self.pair().filter(|_| self.kind() == RoomKind::Fixture)?;
            players.iter().position(|player| Some(player.key) == member(index).key())
        };
        seats.sort_by_key(|index| (paired(index), *index));
        let sides = Side::group(seats.iter().map(|index| member(index).terms));
        (sides.len() >= 2 && !seats.iter().map(member).all(Member::is_bot)).then_some(seats)
    }

    pub(super) fn send_to_back(&mut self, index: usize) {
        self.last_turn += 1;
        self.members[index].turn = self.last_turn;
    }

    /// Puts a match's winner at the front of the queue, and its loser at the back.
    pub(super) fn keep_winner_on(&mut self, ranking: &Ranking) {
        let mut queue = self.queue();
        queue.sort_by_key(|&index| {
            self.members[index].board.map_or(1, |board| if ranking.is_won_by(board.into()) { 0 } else { 2 })
        });
        queue.into_iter().for_each(|index| self.send_to_back(index));
    }

    /// Puts a seated member in the smallest team, if there are teams.
    pub(super) fn assign_team(&mut self, index: usize) {
        self.members[index].terms.team = None;
        let size = |team: &u8| {
            self.members
                .iter()
                .filter(|member| member.holds_seat() && member.terms.team == Some(*team))
                .count()
        };
        self.members[index].terms.team = (0..self.rules.format.teams()).min_by_key(size);
    }
}
