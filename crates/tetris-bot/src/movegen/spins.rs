//! The core's rules for spins, for all positions at once.

use super::flood::{arrivals, each_of_four};
use super::grid::{Down, Grid, Left, Right, Up, kernel};
use super::tables::{CommonTurns, Corner};
use crate::bitboard::FULL_ROW;

/// Whether a T has three corners taken at any of these positions.
#[inline(always)]
pub(super) fn has_slot<G: Grid>(filled: G, positions: &[G; 4]) -> bool {
    let [a, b, c, d] = each_of_four!(R => positions[R] & Corners::find::<R>(filled).three);
    !(a | b | c | d).is_empty()
}

/// The resting places at which a piece cannot move left, right or up. Only a turn leads to one.
#[inline(always)]
pub(super) fn stuck<G: Grid>(free: G, resting: G) -> G {
    kernel!(free, resting & !(free.moved::<Left>() | free.moved::<Right>() | free.open_at::<Up>(FULL_ROW)))
}

/// For one orientation of a T, the positions at which its last move can give each kind of spin.
#[derive(Clone, Copy)]
pub(super) struct TSpins<G> {
    pub none: G,
    pub mini: G,
    pub full: G,
}

impl<G: Grid> TSpins<G> {
    #[inline(always)]
    pub fn find(filled: G, free: &[G; 4], reached: &[G; 4], half_turns: bool) -> [Self; 4] {
        each_of_four!(R => {
            let Corners { three, front } = Corners::find::<R>(filled);
            let turned = arrivals::<G, CommonTurns, R>(free, reached, half_turns);
            let slid = reached[R].moved::<Left>() | reached[R].moved::<Right>() | reached[R].moved::<Down>();
            Self {
                none: !three | slid,
                mini: three & turned.otherwise & !front,
                full: three & (turned.by_last_kick | turned.otherwise & front),
            }
        })
    }
}

/// Where the cells diagonal to a T's centre are taken or off the board.
struct Corners<G> {
    three: G,
    /// Where both corners beside the T's point are taken.
    front: G,
}

impl<G: Grid> Corners<G> {
    #[inline(always)]
    fn find<const ORIENTATION: usize>(filled: G) -> Self {
        kernel!(filled, {
            let empty = filled.complement();
            let [a, b, c, d] = each_of_four!(I => !empty.open_at::<Corner<ORIENTATION, I>>(FULL_ROW));
            Self { three: a & b & (c | d) | c & d & (a | b), front: a & b }
        })
    }
}
