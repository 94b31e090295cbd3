//! Who plays together in a match, and the order in which they finish.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

/// The terms on which one seat plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    /// Seats with the same team are one side. A seat with none is a side by itself.
    pub team: Option<u8>,
    /// The percentage of the seat's attack, lines or points that does not count.
    pub handicap: u8,
}

impl Terms {
    pub const MAX_HANDICAP: u8 = 95;

    /// The percentage that does count.
    pub fn share(self) -> u32 {
        100 - u32::from(self.handicap.min(Terms::MAX_HANDICAP))
    }
}

/// One or more seats that win together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Side(u32);

impl Side {
    pub const MAX_SEATS: usize = u32::BITS as usize;

    /// A seat past the last gives a side with no seats.
    pub fn alone(seat: usize) -> Side {
        Side(if seat < Side::MAX_SEATS { 1 << seat } else { 0 })
    }

    /// Groups the seats into sides, in the order of each side's first seat.
    pub fn group(seats: impl IntoIterator<Item = Terms>) -> Vec<Side> {
        let mut sides: Vec<(Option<u8>, Side)> = Vec::new();
        for (seat, Terms { team, .. }) in seats.into_iter().enumerate() {
            match sides.iter_mut().find(|(other, _)| team.is_some() && *other == team) {
                Some((_, side)) => side.0 |= Side::alone(seat).0,
                None => sides.push((team, Side::alone(seat))),
            }
        }
        sides.into_iter().map(|(_, side)| side).collect()
    }

    pub fn has(self, seat: usize) -> bool {
        self.0 & Side::alone(seat).0 != 0
    }

    pub fn first(self) -> usize {
        self.0.trailing_zeros() as usize
    }

    pub fn seats(self) -> impl Iterator<Item = usize> + Clone {
        (self.first()..Side::MAX_SEATS - self.0.leading_zeros() as usize).filter(move |&seat| self.has(seat))
    }
}

/// The order in which sides finished. By default they all tie.
///
/// It lists the sides that share each place, from the first. The last place is left out, so that a result of which only
/// the winner is known needs no form of its own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ranking(Vec<Vec<Side>>);

impl Ranking {
    /// Puts the side with the greatest merit first.
    pub fn by<M: Ord>(sides: &[Side], merit: impl Fn(Side) -> M) -> Ranking {
        let (mut left, mut places) = (sides.to_vec(), Vec::new());
        while let Some(best) = left.iter().map(|&side| merit(side)).max() {
            places.push(left.extract_if(.., |side| merit(*side) == best).collect());
        }
        places.pop();
        Ranking(places)
    }

    pub fn won_by(winner: Option<Side>) -> Ranking {
        Ranking(winner.into_iter().map(|side| vec![side]).collect())
    }

    /// The side that has the first place to itself.
    pub fn winner(&self) -> Option<Side> {
        if let [side] = self.0.first()?[..] { Some(side) } else { None }
    }

    pub fn is_won_by(&self, seat: usize) -> bool {
        self.winner().is_some_and(|side| side.has(seat))
    }

    /// Counts the sides that finished ahead of this seat's.
    pub fn place(&self, seat: usize) -> usize {
        self.0.iter().take_while(|tied| !tied.iter().any(|side| side.has(seat))).map(Vec::len).sum()
    }

    /// Ranks `sides` by a place for each seat, in which a side has the best of its seats' places.
    pub(crate) fn of_places(sides: &[Side], place: impl Fn(usize) -> usize) -> Ranking {
        Ranking::by(sides, |side| Reverse(side.seats().map(&place).min()))
    }

    /// Whether it says no more than who won.
    pub(crate) fn is_plain(&self) -> bool {
        *self == Ranking::won_by(self.winner())
    }

    pub(crate) fn fits(&self, seats: usize) -> bool {
        self.0.iter().flatten().all(|side| side.seats().last().is_some_and(|last| last < seats))
    }
}
