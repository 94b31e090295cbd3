//! Which moves are worth valuing. Most are plainly bad, and a table of how a piece fits its place tells so many times
//! sooner than the network does.
//!
//! Changing anything here changes the meaning of `network.bin`, which must then be made afresh.

use tetris_core::modern::{Tetromino, WIDTH};

use super::aim::Head;
use crate::Placement;
use crate::bitboard::FULL_ROW;
use crate::position::NodeState;
use crate::position::stack::ROWS;

/// A piece in one orientation.
const SHAPES: usize = 28;
/// The columns from the one on a piece's left to the one on a flat I's right.
const SPAN: usize = 6;

// Each family of facts has a block of indices.
const FIT: usize = 0;
const COLUMN: usize = FIT + SHAPES * (SPAN - 1) * 64;
const RISE: usize = COLUMN + SHAPES * WIDTH;
const COVER: usize = RISE + SHAPES * 8 * 4;
const KEPT: usize = COVER + 4 * 16;
const CLEAR: usize = KEPT + 7 * 7;
pub(crate) const POLICY_FEATURES: usize = CLEAR + 5 * 3 * 3 * 4;
pub(crate) const FACTS: usize = SPAN + 4;

/// There is one for the standard scoring, one for League's and one for digging.
pub(crate) const POLICIES: usize = 3;
/// A move's weights add up to the logarithm of how likely it is to be the best, times this.
pub(crate) const POLICY_ONE: i32 = 16;

/// A move is kept unless it is about ninety times less likely than the likeliest.
const MARGIN: i32 = POLICY_ONE * 9 / 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Policy(pub [i8; POLICY_FEATURES]);

impl Policy {
    pub fn index(head: Head) -> usize {
        match head {
            Head::LeagueVersus | Head::LeagueAttack | Head::LeagueLull => 1,
            Head::Dig => 2,
            _ => 0,
        }
    }

    /// Keeps the moves that have a fair chance of being the best. `scores` is only there to be reused.
    #[inline(always)]
    pub fn prune(
        &self,
        state: &NodeState,
        next: Tetromino,
        moves: &mut Vec<Placement>,
        scores: &mut Vec<i32>,
    ) {
        let surface = Surface::of(state, next);
        scores.clear();
        scores.resize(moves.len(), 0);
        for (score, &placement) in scores.iter_mut().zip(&*moves) {
            *score = surface.facts(placement).into_iter().map(|fact| i32::from(self.0[fact])).sum();
        }
        let (least, mut kept) =
            (scores.iter().fold(i32::MIN / 2, |most, &score| most.max(score)) - MARGIN, 0);
        // Unlike `retain`, this has no branch to guess wrong.
        for (index, &score) in scores.iter().enumerate() {
            moves[kept] = moves[index];
            kept += usize::from(score >= least);
        }
        moves.truncate(kept);
    }
}

/// What the moves from one position have in common.
pub(crate) struct Surface {
    /// This begins with the left wall, and has room for a span past the right one.
    heights: [i32; 16 + SPAN],
    rows: [u16; ROWS + 4],
    lowest: usize,
    /// The columns, as bits, of the deepest well and of the highest holes.
    well: u16,
    holes: u16,
    /// Whether the well has two rows ready, and whether the holes are near the surface.
    stakes: usize,
    /// The combo, and whether there is a streak.
    chain: usize,
    /// The sum of the two pieces at hand, from which the one that is kept follows.
    pieces: usize,
}

impl Surface {
    #[inline(always)]
    pub fn of(state: &NodeState, next: Tetromino) -> Self {
        let (stack, own_heights) = (&state.stack, state.stack.heights());
        let (mut heights, mut rows) = ([99; 16 + SPAN], [0; ROWS + 4]);
        heights[1..=WIDTH].copy_from_slice(&own_heights.map(u32::cast_signed));
        rows[..ROWS].copy_from_slice(&stack.rows);
        let (well, ready) = stack.well(&own_heights);
        let roofs = stack.columns.map(|column| !column & column >> 1);
        let top = roofs.iter().fold(1, |any, column| any | column).ilog2();
        Self {
            heights,
            rows,
            lowest: own_heights[well] as usize,
            well: 1 << well,
            holes: (0..WIDTH).map(|x| (roofs[x] >> top & 1) << x).sum::<u32>() as u16,
            stakes: usize::from(ready >= 2) * 2 + usize::from(top + 3 >= own_heights[well]),
            chain: usize::from(state.combo.min(4).div_ceil(3)) * 2 + usize::from(state.streak > 0),
            pieces: next as usize + state.reserve as usize,
        }
    }

    /// The indices of what is true of a move.
    #[inline(always)]
    pub fn facts(&self, placement: Placement) -> [usize; FACTS] {
        let (piece, x, y) = (placement.piece() as usize, placement.x(), placement.y().min(ROWS));
        let shape = piece * 4 + usize::from(placement.orientation());
        let around: [usize; SPAN] =
            std::array::from_fn(|i| (self.heights[x + i] - y as i32 + 3).clamp(0, 7) as usize);
        let fit = |i: usize| FIT + (shape * (SPAN - 1) + i) * 64 + around[i] * 8 + around[i + 1];

        let cells = placement.rows();
        let rows: [u16; 4] = std::array::from_fn(|i| self.rows[y + i] | cells[i]);
        let lines = rows.iter().filter(|&&row| row == FULL_ROW).count();
        let columns = (0..4).fold(0, |any, i| any | if rows[i] == FULL_ROW { 0 } else { cells[i] });
        let covers = usize::from(columns & self.well != 0) * 2 + usize::from(columns & self.holes != 0);
        let gaps = (WIDTH - rows[0].count_ones() as usize).min(3);
        [
            fit(0),
            fit(1),
            fit(2),
            fit(3),
            fit(4),
            COLUMN + shape * WIDTH + x,
            RISE + (shape * 8 + y.saturating_sub(self.lowest).min(7)) * 4 + gaps,
            COVER + (self.stakes * 4 + covers) * 4 + lines.min(3),
            KEPT + piece * 7 + self.pieces - piece,
            CLEAR
                + (lines * 3 + placement.spin() as usize) * 12
                + self.chain * 2
                + usize::from(placement.piece() == Tetromino::T),
        ]
    }
}
