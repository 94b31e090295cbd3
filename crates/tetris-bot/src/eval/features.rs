//! What the network is shown of a position: a few dozen indices, each naming one small fact.
//!
//! Changing anything here changes the meaning of `network.bin` and `league.bin`, which must then be tuned afresh.

use tetris_core::modern::Tetromino;
use tetris_core::modern::WIDTH;

use crate::position::stack::{ROWS, Stack};
use crate::position::{Bag, NodeState};

// Each family of facts has a block of indices.
const HEIGHT: u32 = 0;
const SLOPES: u32 = HEIGHT + 10 * 22;
const PEAK: u32 = SLOPES + 8 * 81;
const CELLS: u32 = PEAK + 24;
const WELL: u32 = CELLS + 104;
const FLOOR_ROWS: u32 = WELL + 10 * 9;
const ROOF_SHAPE: u32 = FLOOR_ROWS + 6 * 10;
const ROOF_COVER: u32 = ROOF_SHAPE + 3 * 256;
const ROOF_PLACE: u32 = ROOF_COVER + 4 * 4 * 8;
const FLAT_SLOT: u32 = ROOF_PLACE + 10 * 4;
const UPRIGHT_SLOT: u32 = FLAT_SLOT + 3 * 16;
const RESERVE: u32 = UPRIGHT_SLOT + 8 * 6;
const COMBO: u32 = RESERVE + 7 * 2;
const WAIT: u32 = COMBO + 13;
const FORECAST: u32 = WAIT + 7 * WAITS;
pub(crate) const FEATURES: usize = FORECAST as usize + 3;

/// The network is told exactly when a piece comes only if it is this near. For the rest it gets an estimate.
const SEEN: usize = 5;
const WAITS: u32 = SEEN as u32 + 26;
/// Only the top roofs of a column are looked at.
const ROOFS: usize = 3;
const CAPACITY: usize = 256;

/// What garbage the network is to expect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Forecast {
    Garbage,
    NoGarbage,
    /// None will come in the next few moves. Only the tuner asks about this.
    NoGarbageSoon,
}

pub(crate) struct Features {
    indices: [u16; CAPACITY],
    len: usize,
}

impl Features {
    pub fn new() -> Self {
        Self { indices: [0; CAPACITY], len: 0 }
    }

    #[inline(always)]
    pub fn indices(&self) -> &[u16] {
        &self.indices[..self.len]
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    fn add(&mut self, index: u32) {
        self.indices[self.len % CAPACITY] = index as u16;
        self.len += 1;
    }

    /// Adds the facts that all positions at one depth share: how long until each piece comes, and what garbage to
    /// expect.
    pub fn add_outlook(&mut self, queue: &[Tetromino], bag: Bag, forecast: Forecast) {
        for piece in Tetromino::ALL {
            let expected = |half_moves: usize| (SEEN + half_moves).min(WAITS as usize - 1);
            let wait = match queue.iter().position(|&next| next == piece) {
                Some(moves) if moves < SEEN => moves,
                Some(moves) => expected(2 * moves),
                None if bag.contains(piece) => expected(2 * queue.len() + bag.len() - 1),
                None => expected(2 * (queue.len() + bag.len()) + 6),
            };
            self.add(WAIT + piece as u32 * WAITS + wait as u32);
        }
        self.add(FORECAST + forecast as u32);
    }

    #[inline(always)]
    pub fn add_state(&mut self, state: &NodeState) {
        let stack = &state.stack;
        let heights = stack.heights();
        self.add(RESERVE + state.reserve as u32 * 2 + u32::from(state.streak > 0));
        self.add(COMBO + u32::from(state.combo.min(12)));
        self.add_surface(stack, &heights);
        self.add_roofs(stack, &heights);
        self.add_flat_slots(stack, &heights);
    }

    #[inline(always)]
    fn add_surface(&mut self, stack: &Stack, heights: &[u32; WIDTH]) {
        for (x, height) in (0..).zip(heights) {
            self.add(HEIGHT + x * 22 + height.min(&21));
        }
        let slopes: [u32; WIDTH - 1] =
            std::array::from_fn(|x| (heights[x + 1] + 4).saturating_sub(heights[x]).min(8));
        for x in 0..WIDTH - 2 {
            self.add(SLOPES + x as u32 * 81 + slopes[x] * 9 + slopes[x + 1]);
        }
        self.add(PEAK + heights.iter().fold(0, |peak, &height| height.max(peak)).min(23));
        // The count of cells is exact while a perfect clear is near, and rough after that.
        let cells: u32 = stack.columns.iter().map(|column| column.count_ones()).sum();
        self.add(CELLS + cells.min(48 + cells / 4).min(103));
        let (x, ready) = stack.well(heights);
        self.add(WELL + x as u32 * 9 + ready.min(8));
        for above in 0..6 {
            self.add(FLOOR_ROWS + above * 10 + 10 - gaps(stack, heights[x] + above).max(1));
        }
    }

    /// A roof is a filled cell over an empty one: a hole to dig to, or an overhang to spin under.
    #[inline(always)]
    fn add_roofs(&mut self, stack: &Stack, heights: &[u32; WIDTH]) {
        let roofed = stack.columns.map(|column| !column & column >> 1);
        let rows = roofed.iter().fold(0, |any, column| any | column);
        for x in ones((0..WIDTH).fold(0, |any, x| any | u32::from(roofed[x] != 0) << x)) {
            let x = x as usize;
            let [left, right] = [x.wrapping_sub(1), x + 1].map(|x| column_or_wall(stack, x));
            let mut roofs = roofed[x];
            for _ in 0..ROOFS {
                let Some(y) = roofs.checked_ilog2() else { break };
                roofs ^= 1 << y;
                let [near_left, own, near_right] = [left, stack.columns[x], right].map(|c| around(c, y));
                let depth = u32::from(own & 0b10 == 0) + u32::from(own & 0b11 == 0);
                self.add(ROOF_SHAPE + depth * 256 + (near_left & 15) * 16 + (near_right & 15));
                let rank = (rows >> y >> 1).count_ones().min(3);
                let cover = heights[x] - y - 2;
                self.add(ROOF_COVER + (rank * 4 + gaps(stack, y).min(4) - 1) * 8 + cover.min(7));
                self.add(
                    ROOF_PLACE + x as u32 * 4 + u32::from(left >> y == 0) * 2 + u32::from(right >> y == 0),
                );
                if cover == 0 && depth < 2 {
                    self.add_upright_slot(stack, y, depth, near_left, x.wrapping_sub(2));
                    self.add_upright_slot(stack, y, depth, near_right, x + 2);
                }
            }
        }
    }

    /// Room for an upright T whose point is under a roof at row `y`, as in a T-spin triple.
    #[inline(always)]
    fn add_upright_slot(&mut self, stack: &Stack, y: u32, depth: u32, shaft: u32, back: usize) {
        if shaft & 0b1_1110 != 0 {
            return;
        }
        let backed = around(column_or_wall(stack, back), y) & 0b1_1010 == 0b1_1010;
        let lidded = shaft >> 5 & 1;
        let missing = gaps(stack, y - 1) + gaps(stack, y) + gaps(stack, y + 1) - 4 - depth;
        self.add(
            UPRIGHT_SLOT + (depth * 4 + lidded * 2 + u32::from(backed)) * 6 + missing.div_ceil(2).min(5),
        );
    }

    /// Room for a T that points down, as in a T-spin double: bare, with an overhang, or shut in.
    #[inline(always)]
    fn add_flat_slots(&mut self, stack: &Stack, heights: &[u32; WIDTH]) {
        let slots: [u32; WIDTH - 2] = std::array::from_fn(|x| {
            let [left, middle, right] = [x, x + 1, x + 2].map(|x| stack.columns[x]);
            !(left | middle | right | middle >> 1) & (left & right & !middle) << 1
        });
        for x in ones((0..WIDTH - 2).fold(0, |any, x| any | u32::from(slots[x] != 0) << x)) {
            let (x, y) = (x as usize, slots[x as usize].ilog2());
            let overhung = (stack.columns[x] | stack.columns[x + 2]) >> y & 0b10 != 0;
            let open = heights[x + 1] < y && heights[x].min(heights[x + 2]) <= y;
            let kind = if open { u32::from(overhung) } else { 2 };
            let missing = (gaps(stack, y - 1) - 1).min(3) * 4 + (gaps(stack, y) - 3).min(3);
            self.add(FLAT_SLOT + kind * 16 + missing);
        }
    }
}

#[inline(always)]
fn gaps(stack: &Stack, y: u32) -> u32 {
    WIDTH as u32 - stack.rows[(y as usize).min(ROWS - 1)].count_ones()
}

#[inline(always)]
fn column_or_wall(stack: &Stack, x: usize) -> u32 {
    stack.columns.get(x).copied().unwrap_or(!0)
}

/// A column from two rows below `y` upward, with the floor filled.
#[inline(always)]
fn around(column: u32, y: u32) -> u32 {
    ((u64::from(column) << 2 | 0b11) >> y) as u32
}

#[inline(always)]
fn ones(mut bits: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(lowest)
    })
}
