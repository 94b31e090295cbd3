//! From what a move costs to its loss and grade, and from those to a game's accuracy and worst moments. Every number
//! that a grade depends on is here.

use serde::{Deserialize, Serialize};
use tetris_core::modern::Scoring;
use tetris_core::{Mode, Ms, State};

/// The least loss of each grade.
const LEAST_LOSS: [u32; 5] = [0, 1, 100, 200, 400];
/// A line is valued at each of its positions, and each takes this share, in 1,024ths, of what the earlier ones leave.
/// So a hole is a fault even when five perfect moves would mend it.
pub(super) const PATH_WEIGHT: i32 = 400;
/// The network expects its own skill at tucks and spins, which take a person time and are often missed. So each of those
/// positions is also charged this much, in thousandths, for each empty cell that is covered.
pub(super) const COVERED: i32 = -350;
/// The nodes for finding the best move, and then for valuing each of the moves that are compared.
pub(super) const NODES_TO_FIND: u32 = 8000;
pub(super) const NODES_TO_VALUE: u32 = 5000;
/// In a match, what a position loses below this value is mostly the risk of topping out. The engine fears that as it
/// would 55 rows of attack, but half as many win a round, so a grade counts the rest of the way down at a third.
const DANGER: (i32, i32) = (-13_000, 3);
/// What a key press beyond par loses in Sprint, where a piece takes about two and a half.
pub(super) const KEY_LOSS: u32 = 40;
/// In a match, a piece *stalls* if it takes this long and so many times the player's usual, while so many rows are waiting,
/// and they come to so many with the stack. That is an inaccuracy.
pub(super) const STALL: (Ms, u32) = (1500, 3);
pub(super) const THREAT: (u32, u32) = (4, 12);
pub(super) const STALL_LOSS: u32 = 150;
/// In Classic, the search places this many pieces after the one in play, and the player takes this long to see the next.
pub(super) const CLASSIC_DEPTH: u32 = 2;
pub(super) const REACTION: Ms = 350;

/// The loss at which a move counts as half accurate.
const HALF_ACCURATE: u64 = 150;
const WORST_MOMENTS: usize = 3;

/// What a mode's losses are measured in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Attack,
    Points,
    Pieces,
}

impl Unit {
    /// The search counts this many points, at level 1, as it does one row of attack or one piece.
    pub(super) const POINTS: u32 = 350;

    pub fn of(state: &State) -> Self {
        match state.config().mode() {
            Mode::Sprint | Mode::Dig | Mode::Original | Mode::Pivot => Self::Pieces,
            Mode::Versus => Self::Attack,
            // Whoever practises with another scoring, or under garbage, is practising for a match.
            _ if state.config().setup().scoring != Scoring::STANDARD => Self::Attack,
            Mode::Practice if state.modern().is_some_and(|modern| modern.incoming() > 0) => Self::Attack,
            _ => Self::Points,
        }
    }

    pub fn name(self) -> &'static str {
        ["attack", "points", "pieces"][self as usize]
    }

    /// The search's value, in thousandths, that is one point of loss.
    const fn rate(self) -> u32 {
        match self {
            Self::Attack | Self::Pieces => 10,
            Self::Points => 5,
        }
    }

    /// The loss of a move whose line has the value `own`, where the best move's has `best`.
    pub(super) fn loss(self, best: i32, own: i32) -> u32 {
        let (edge, divisor) = DANGER;
        let counted = |value: i32| {
            if self == Self::Attack && value < edge { edge + (value - edge) / divisor } else { value }
        };
        ((counted(best) - counted(own)).max(0).cast_unsigned() / self.rate()).min(Grade::MAX_LOSS)
    }

    /// The loss of a move in Classic that costs so many more points than the best, at level 0.
    pub(super) fn of_classic_cost(points: i32) -> u32 {
        Self::Points.loss(points * 1000 / Self::POINTS as i32, 0)
    }

    /// What points are multiplied by, at this moment of a game.
    pub fn multiplier(state: &State) -> u32 {
        state.level() + u32::from(state.classic().is_some())
    }

    /// What a loss costs with this [multiplier](Self::multiplier), in tenths of the unit.
    pub fn tenths(self, loss: u32, multiplier: u32) -> u32 {
        let scale = if self == Self::Points { Self::POINTS * multiplier } else { 1 };
        (loss * self.rate() * scale + 50) / 100
    }
}

/// How good a move was. Each grade covers a range of losses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Grade {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    pub const ALL: [Self; 5] = [Self::Best, Self::Good, Self::Inaccuracy, Self::Mistake, Self::Blunder];
    /// No move loses more, not even one that throws the game away.
    pub const MAX_LOSS: u32 = 1000;

    pub fn of(loss: u32) -> Self {
        Self::ALL.into_iter().rfind(|grade| loss >= grade.least_loss()).unwrap_or(Self::Best)
    }

    pub const fn least_loss(self) -> u32 {
        LEAST_LOSS[self as usize]
    }

    pub fn name(self) -> &'static str {
        ["best", "good", "inaccuracy", "mistake", "blunder"][self as usize]
    }

    /// A mistake or a blunder: the moves that become puzzles.
    pub fn is_mistake(self) -> bool {
        self >= Self::Mistake
    }

    /// Adds what wasted keys or time cost. They never make a mistake, since that is about where the piece went.
    pub(super) fn with_waste(loss: u32, waste: u32) -> u32 {
        (loss + waste).min(Self::Mistake.least_loss() - 1).max(loss)
    }
}

/// What a game's grades come to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    counts: [u32; Grade::ALL.len()],
    accuracies: u64,
    /// Each move's index and loss, worst first.
    worst: Vec<(u32, u32)>,
}

impl Summary {
    /// A move that was made when the game was already lost is none of its worst moments.
    pub(super) fn add(&mut self, index: u32, loss: u32, was_lost: bool) {
        let grade = Grade::of(loss);
        self.counts[grade as usize] += 1;
        self.accuracies += 1000 * HALF_ACCURATE.pow(2) / (HALF_ACCURATE.pow(2) + u64::from(loss).pow(2));
        if grade >= Grade::Inaccuracy && !was_lost {
            self.worst.insert(self.worst.partition_point(|&(_, other)| other >= loss), (index, loss));
            self.worst.truncate(WORST_MOMENTS);
        }
    }

    /// How many moves have this grade.
    pub fn count(&self, grade: Grade) -> u32 {
        self.counts[grade as usize]
    }

    /// The mean accuracy in tenths of a percent, from 0 to 1,000. A game of no pieces has none.
    pub fn accuracy(&self) -> Option<u32> {
        self.accuracies.checked_div(self.counts.iter().sum::<u32>().into()).map(|mean| mean as u32)
    }

    /// The indices of up to three moves, worst first, each an inaccuracy or worse.
    pub fn worst(&self) -> Vec<u32> {
        self.worst.iter().map(|&(index, _)| index).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_summary_keeps_the_three_worst_and_the_earlier_of_equals() {
        let mut summary = Summary::default();
        (0..).zip([0, 150, 1000, 50, 150, 300]).for_each(|(index, loss)| summary.add(index, loss, false));
        assert_eq!(summary.worst(), [2, 5, 1]);
        assert_eq!(Grade::ALL.map(|grade| summary.count(grade)), [1, 1, 2, 1, 1]);
        assert_eq!(summary.accuracy(), Some((1000 + 500 + 22 + 900 + 500 + 200) / 6));
    }

    #[test]
    fn a_loss_is_told_in_its_unit() {
        for (unit, tenths) in [(Unit::Attack, 30), (Unit::Points, 3 * 350 * 4 * 10), (Unit::Pieces, 30)] {
            assert_eq!(unit.tenths(unit.loss(1000, -2000), 4), tenths);
        }
    }

    #[test]
    fn keys_alone_make_no_mistake() {
        assert_eq!(Grade::of(Grade::with_waste(150, 5000)), Grade::Inaccuracy);
        assert_eq!(Grade::with_waste(500, 80), 500);
    }
}
