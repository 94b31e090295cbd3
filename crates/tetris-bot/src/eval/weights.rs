//! What the search aims for, as data.

use crate::position::MoveResult;
use crate::position::stack::Stack;

/// An aim. A line of play is worth what its moves earn, plus what its last position promises.
///
/// The presets count 1,000 for a line of attack. Keep each weight within ±1,000,000.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weights {
    /// For a move, by the number of lines that it clears.
    pub lines: [i32; 5],
    /// For each line of attack, whether it cancels garbage or is sent.
    pub attack: i32,
    /// For each 100 points at level 1.
    pub points: i32,
    /// For each grey row cleared.
    pub dug: i32,
    /// For a move that ends the game, or may.
    pub top_out: i32,
    /// How much of its worth a thing keeps for each move that it lies ahead, in 1,024ths.
    pub discount: i32,
    /// How much the positions along a line count beside its last, in 1,024ths each. Garbage may come
    /// at any of them.
    pub path_weight: i32,
    /// The share of the network's estimate that a position is credited with, in percent.
    pub network_share: i32,
    /// Tells the network that no garbage will come.
    pub no_garbage: bool,
    /// A plain judgement of the stack, added to the network's.
    pub stack: Option<StackWeights>,
}

/// Weights for the classic measures of a tidy stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StackWeights {
    /// For each empty cell with a filled one somewhere above it.
    pub holes: i32,
    /// For each filled cell above its column's lowest hole.
    pub cover: i32,
    /// For each place in a row where a filled cell, or a wall, meets an empty one.
    pub edges: i32,
    /// For each row of difference between neighbouring columns.
    pub bumps: i32,
    /// For each row of the highest column.
    pub height: i32,
    /// For each row of the highest column above the tenth, squared.
    pub danger: i32,
    /// For each row, up to four, that is ready for an upright I.
    pub well: i32,
}

impl Weights {
    /// Win a match. The network is tuned for these: each piece costs a line of attack, so that an
    /// average position is worth about nothing.
    pub const VERSUS: Self = Self {
        lines: [-1000; 5],
        attack: 1000,
        points: 0,
        dug: 0,
        top_out: -55_000,
        discount: 993,
        path_weight: 0,
        network_share: 100,
        no_garbage: false,
        stack: None,
    };
    /// The most attack a piece, with no opponent.
    pub const ATTACK: Self = Self { no_garbage: true, ..Self::VERSUS };
    /// The most points a piece. They follow attack closely, at about 350 a line.
    pub const POINTS: Self = Self { attack: 0, points: 285, ..Self::ATTACK };
    /// Clear lines with few pieces, by keeping the stack low and free of holes.
    pub const TIDY: Self = Self {
        lines: [0, 200, 400, 600, 800],
        attack: 0,
        network_share: 0,
        stack: Some(StackWeights::TIDY),
        ..Self::ATTACK
    };
    /// Clear grey rows with few pieces.
    pub const DIG: Self = Self {
        dug: 2500,
        stack: Some(StackWeights { cover: -250, holes: -1200, ..StackWeights::TIDY }),
        ..Self::TIDY
    };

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
