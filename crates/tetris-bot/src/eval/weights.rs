//! What the search aims for, as data.

use super::Aim;
use super::covered::covered_cells;
use crate::position::stack::Stack;
use crate::position::{MoveResult, NodeState};

/// What the search aims for. A line of play is worth what its moves earn, plus what its last position promises.
///
/// The presets count 1,000 for a line of attack. Keep each weight within ±1,000,000, so that sums cannot overflow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weights {
    /// The reward for a move, by the number of lines that it clears.
    pub lines: [i32; 5],
    /// The reward for each line of attack, whether it cancels garbage or is sent.
    pub attack: i32,
    /// The reward for each 100 points at level 1.
    pub points: i32,
    /// The reward for each grey row cleared.
    pub dug: i32,
    /// The value of a position in which the game has ended, or may end with the next piece.
    pub top_out: i32,
    /// How much of its value a reward keeps for each move that it lies ahead, in 1,024ths.
    pub discount: i32,
    /// How much each position along a line counts beside the last one, in 1,024ths. Garbage may come at any of them.
    pub path_weight: i32,
    /// What a position is charged for each empty cell that pieces cover. A slot for a T-spin is free.
    pub covered: i32,
    /// How to tell what a position promises.
    pub evaluation: Evaluation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    /// By the network, which has learned each aim with the rewards of [`Weights::of`].
    Network(Aim),
    /// By hand-made weights for the shape of the stack.
    Stack(StackWeights),
    /// Not at all, so that only what the moves earn counts.
    Nothing,
}

/// Weights for the classic measures of a tidy stack. Each weight is multiplied by the count that its comment names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StackWeights {
    /// The empty cells with a filled one somewhere above them.
    pub holes: i32,
    /// The filled cells above their column's lowest hole.
    pub cover: i32,
    /// The places in a row where a filled cell, or a wall, meets an empty one.
    pub edges: i32,
    /// The rows of difference between neighbouring columns.
    pub bumps: i32,
    /// The rows of the highest column.
    pub height: i32,
    /// The square of the highest column's rows above the tenth.
    pub danger: i32,
    /// The rows, up to four, that are ready for an upright I.
    pub well: i32,
}

impl Weights {
    /// Aims to win a match. The network is tuned for these weights. Each piece costs a line of attack, so that an
    /// average position is worth about nothing.
    pub const VERSUS: Self = Self {
        lines: [-1000; 5],
        attack: 1000,
        points: 0,
        dug: 0,
        top_out: -55_000,
        discount: 993,
        path_weight: 0,

        covered: 0,
        evaluation: Evaluation::Network(Aim::Versus),
    };
    /// Aims for the most attack a piece, with no opponent.
    pub const ATTACK: Self = Self { evaluation: Evaluation::Network(Aim::Attack), ..Self::VERSUS };
    /// Aims for the most points a piece. Points follow attack closely, at about 350 a line.
    pub const POINTS: Self =
        Self { attack: 0, points: 285, evaluation: Evaluation::Network(Aim::Points), ..Self::VERSUS };
    /// Aims to clear lines with few pieces, by keeping the stack low and free of holes.
    pub const TIDY: Self = Self {
        lines: [0, 200, 400, 600, 800],
        attack: 0,
        evaluation: Evaluation::Stack(StackWeights::TIDY),
        ..Self::VERSUS
    };
    /// Aims to clear grey rows with few pieces. Its unit is a piece, and a row is worth about the pieces that it takes.
    pub const DIG: Self =
        Self { attack: 0, dug: 1700, evaluation: Evaluation::Network(Aim::Dig), ..Self::VERSUS };

    pub const fn of(aim: Aim) -> Self {
        match aim {
            Aim::Versus => Self::VERSUS,
            Aim::Attack => Self::ATTACK,
            Aim::Points => Self::POINTS,
            Aim::Dig => Self::DIG,
        }
    }

    /// What a position is charged for its covered cells.
    #[inline(always)]
    pub(crate) fn untidiness(&self, state: &NodeState) -> i32 {
        if self.covered == 0 { 0 } else { self.covered * covered_cells(state) as i32 }
    }

    /// What a move earns.
    #[inline(always)]
    pub fn reward(&self, result: &MoveResult) -> i32 {
        self.lines[(result.clear.lines as usize).min(4)]
            + self.attack * result.clear.attack as i32
            + self.points * (result.clear.points / 50) as i32 / 2
            + self.dug * i32::from(result.dug)
    }
}

impl StackWeights {
    pub const TIDY: Self =
        Self { holes: -2000, cover: -120, edges: -200, bumps: -100, height: -60, danger: -150, well: 0 };

    pub(crate) fn value(&self, stack: &Stack) -> i32 {
        let heights = stack.heights();
        let peak = heights.into_iter().max().unwrap_or(0);
        let (mut holes, mut cover, mut edges) = (0, 0, 0);
        let wall = !u32::MAX.unbounded_shl(peak);
        let mut left = wall;
        for (column, height) in stack.columns.into_iter().zip(heights) {
            holes += height - column.count_ones();
            cover += column.count_ones() - column.trailing_ones();
            edges += (left ^ column).count_ones();
            left = column;
        }
        // Every row has two edges at the least.
        edges = (edges + (left ^ wall).count_ones()).saturating_sub(2 * peak);
        let bumps = heights.windows(2).map(|pair| pair[0].abs_diff(pair[1])).sum();
        let measures = [
            (self.holes, holes),
            (self.cover, cover),
            (self.edges, edges),
            (self.bumps, bumps),
            (self.height, peak),
            (self.danger, peak.saturating_sub(10).pow(2)),
            (self.well, stack.well(&heights).1.min(4)),
        ];
        measures.into_iter().map(|(weight, measure)| weight * measure as i32).sum()
    }
}
