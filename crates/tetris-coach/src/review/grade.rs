//! From losses to grades, an accuracy and the worst moments.

use serde::{Deserialize, Serialize};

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

/// The least loss of each grade. For scale, a needless hole costs about 300.
const LEAST_LOSS: [u32; 5] = [0, 1, 100, 200, 400];

impl Grade {
    pub const ALL: [Self; 5] = [Self::Best, Self::Good, Self::Inaccuracy, Self::Mistake, Self::Blunder];
    /// What throwing the game away costs.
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

    /// Adds what wasted keys cost. They never make a mistake, since that is about where the piece went.
    pub(super) fn with_keys(loss: u32, key_loss: u32) -> u32 {
        (loss + key_loss).min(Self::Mistake.least_loss() - 1).max(loss)
    }
}

const WORST_MOMENTS: usize = 3;
/// The loss at which a move counts as half accurate.
const HALF_ACCURATE: u64 = 150;

/// What a game's grades come to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    counts: [u32; Grade::ALL.len()],
    accuracies: u64,
    /// Each move's index and loss, worst first.
    worst: Vec<(u32, u32)>,
}

impl Summary {
    pub(super) fn add(&mut self, index: u32, loss: u32) {
        let grade = Grade::of(loss);
        self.counts[grade as usize] += 1;
        self.accuracies += 1000 * HALF_ACCURATE.pow(2) / (HALF_ACCURATE.pow(2) + u64::from(loss).pow(2));
        if grade >= Grade::Inaccuracy {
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
        (0..).zip([0, 150, 1000, 50, 150, 300]).for_each(|(index, loss)| summary.add(index, loss));
        assert_eq!(summary.worst(), [2, 5, 1]);
        assert_eq!(Grade::ALL.map(|grade| summary.count(grade)), [1, 1, 2, 1, 1]);
        assert_eq!(summary.accuracy(), Some((1000 + 500 + 22 + 900 + 500 + 200) / 6));
    }

    #[test]
    fn keys_alone_make_no_mistake() {
        assert_eq!(Grade::of(Grade::with_keys(150, 5000)), Grade::Inaccuracy);
        assert_eq!(Grade::with_keys(500, 80), 500);
    }
}
