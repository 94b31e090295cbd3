//! What the network is shown of a position: a few dozen indices, each naming one small fact.
//!
//! Changing anything here changes the meaning of `network.bin`, which must then be made afresh.

use tetris_core::modern::{Tetromino, WIDTH};

use super::aim::Head;
use crate::position::stack::{ROWS, Stack};
use crate::position::{Bag, NodeState};

// Each family of facts has a block of indices.
const RISE: u32 = 0;
const SLOPES: u32 = RISE + 10 * 13;
const PEAK: u32 = SLOPES + 8 * 81;
const ENTRY: u32 = PEAK + 24;
const CELLS: u32 = ENTRY + 24;
const FLOOR: u32 = CELLS + 104;
const WELL: u32 = FLOOR + 22;
const WELL_ROWS: u32 = WELL + 10 * 9;
const WELL_GAPS: u32 = WELL_ROWS + 4 * 64;
const ROOF_COUNT: u32 = WELL_GAPS + 6 * 10;
const ROOF_COLUMN: u32 = ROOF_COUNT + 13;
const ROOF_LINK: u32 = ROOF_COLUMN + ROOF_ROWS * 10 * 4;
const ROOF_SHAPE: u32 = ROOF_LINK + 2 * 19 * 5;
const ROOF_COVER: u32 = ROOF_SHAPE + 3 * 256;
const ROOF_SIDES: u32 = ROOF_COVER + NEAR_ROOF_ROWS * 8 * 8;
const FLAT_SLOT: u32 = ROOF_SIDES + 10 * 4;
const UPRIGHT_SLOT: u32 = FLAT_SLOT + 3 * 16;
const RESERVE: u32 = UPRIGHT_SLOT + 8 * 6;
const COMBO: u32 = RESERVE + 7 * 2;
const WAIT: u32 = COMBO + 13;
const HEAD: u32 = WAIT + 7 * WAITS;
pub(crate) const FEATURES: usize = HEAD as usize + Head::COUNT;

/// The network is told exactly when a piece comes only if it is this near. For the rest it gets an estimate.
const SEEN: usize = 5;
const WAITS: u32 = SEEN as u32 + 26;
/// Roofs are looked at in only the highest rows that have any, and closely in fewer still.
const ROOF_ROWS: u32 = 7;
const NEAR_ROOF_ROWS: u32 = 4;
const CAPACITY: usize = 256;

pub(crate) struct Features {
    indices: [u16; CAPACITY],
    len: u8,
}

impl Features {
    pub fn new() -> Self {
        Self { indices: [0; CAPACITY], len: 0 }
    }

    #[inline(always)]
    pub fn indices(&self) -> &[u16] {
        &self.indices[..self.len.into()]
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    fn add(&mut self, index: u32) {
        self.indices[usize::from(self.len)] = index as u16;
        self.len = self.len.saturating_add(1);
    }

    /// Adds the facts that all positions at one depth share: how long until each piece comes, and what is asked.
    pub fn add_outlook(&mut self, queue: &[Tetromino], bag: Bag, head: Head) {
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
        self.add(HEAD + head as u32);
    }

    #[inline(always)]
    pub fn add_state(&mut self, state: &NodeState) {
        let (stack, heights) = (&state.stack, state.stack.heights());
        let (well, ready) = stack.well(&heights);
        self.add(RESERVE + state.reserve as u32 * 2 + u32::from(state.streak > 0));
        self.add(COMBO + u32::from(state.combo.min(12)));
        self.add_surface(stack, &heights, heights[well]);
        self.add_well(stack, (well, heights[well]), ready);
        self.add_roofs(stack, &heights, (well, heights[well]));
        self.add_flat_slots(stack, &heights);
    }

    #[inline(always)]
    fn add_surface(&mut self, stack: &Stack, heights: &[u32; WIDTH], floor: u32) {
        for (x, height) in (0..).zip(heights) {
            // A tall column's height is told roughly.
            self.add(RISE + x * 13 + (height - floor).min(4 + (height - floor) / 2).min(12));
        }
        let slopes: [u32; WIDTH - 1] =
            std::array::from_fn(|x| (heights[x + 1] + 4).saturating_sub(heights[x]).min(8));
        for x in 0..WIDTH - 2 {
            self.add(SLOPES + x as u32 * 81 + slopes[x] * 9 + slopes[x + 1]);
        }
        let highest = |heights: &[u32]| heights.iter().fold(0, |peak, &height| height.max(peak)).min(23);
        self.add(PEAK + highest(heights));
        self.add(ENTRY + highest(&heights[3..7]));
        // The count of cells is exact while a perfect clear is near, and rough after that.
        let cells: u32 = stack.columns.iter().map(|column| column.count_ones()).sum();
        self.add(CELLS + cells.min(48 + cells / 4).min(103));
    }

    /// The well is the lowest column, whose first empty cell is `(x, floor)`.
    #[inline(always)]
    fn add_well(&mut self, stack: &Stack, (x, floor): (usize, u32), ready: u32) {
        self.add(FLOOR + floor.min(21));
        self.add(WELL + x as u32 * 9 + ready.min(8));
        for above in 0..4 {
            let beside = (row(stack, floor + above) << 3 | 0b1110_0000_0000_0111) >> x;
            self.add(WELL_ROWS + above * 64 + (beside & 0b111 | beside >> 1 & 0b11_1000));
        }
        for above in 0..6 {
            self.add(WELL_GAPS + above * 10 + 10 - gaps(stack, floor + above).max(1));
        }
    }

    /// A roof is a filled cell over an empty one: a hole to dig to, or an overhang to spin under. A row's *rank* is how
    /// many rows above it have roofs too.
    #[inline(always)]
    fn add_roofs(&mut self, stack: &Stack, heights: &[u32; WIDTH], well: (usize, u32)) {
        let rows = stack.columns.iter().fold(0, |any, column| any | !column & column >> 1);
        self.add(ROOF_COUNT + rows.count_ones().min(12));
        let mut previous = well;
        for (rank, y) in (0..ROOF_ROWS).zip(ones_from_top(rows)) {
            let roofed = !row(stack, y) & row(stack, y + 1);
            if rank < 2 {
                let x = roofed.trailing_zeros() as usize;
                let sideways = (WIDTH - 1 + x - previous.0) as u32;
                self.add(ROOF_LINK + (rank * 19 + sideways) * 5 + previous.1.saturating_sub(y).min(4));
                previous = (x, y);
            }
            for x in ones_from_top(roofed) {
                let cover = heights[x as usize] - y - 2;
                self.add(ROOF_COLUMN + (rank * 10 + x) * 4 + (cover / 2).min(3));
                if rank < NEAR_ROOF_ROWS {
                    self.add_near_roof(stack, (x as usize, y), rank, cover);
                }
            }
        }
    }

    /// `cover` is how far the column goes on above the roof of the cell `(x, y)`.
    #[inline(always)]
    fn add_near_roof(&mut self, stack: &Stack, (x, y): (usize, u32), rank: u32, cover: u32) {
        let (left, right) = (column_or_wall(stack, x.wrapping_sub(1)), column_or_wall(stack, x + 1));
        let (near_left, near_right) = (around(left, y), around(right, y));
        let shaft = (stack.columns[x] << (31 - y)).leading_zeros().min(y + 1);
        let depth = shaft.min(3) - 1;
        self.add(ROOF_SHAPE + depth * 256 + (near_left & 15) * 16 + (near_right & 15));
        let (gaps, cover) = (gaps(stack, y), cover.min(7));
        let opening = if gaps == 1 { 2 + shaft.min(5) } else { gaps.min(4) - 2 };
        self.add(ROOF_COVER + (rank * 8 + opening) * 8 + cover);
        self.add(ROOF_SIDES + x as u32 * 4 + u32::from(left >> y == 0) * 2 + u32::from(right >> y == 0));
        if depth < 2 && near_left & 0b1_1110 == 0 {
            self.add_upright_slot(stack, y, depth, near_left, x.wrapping_sub(2));
        }
        if depth < 2 && near_right & 0b1_1110 == 0 {
            self.add_upright_slot(stack, y, depth, near_right, x + 2);
        }
    }

    /// Room for an upright T whose point is under a roof at row `y`, as in a T-spin triple.
    #[inline(always)]
    fn add_upright_slot(&mut self, stack: &Stack, y: u32, depth: u32, shaft: u32, back: usize) {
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
        let rows = stack.columns.array_windows().fold(0, |any, &[left, middle, right]| {
            any | !(left | middle | right | middle >> 1) & (left & right & !middle) << 1
        });
        for y in ones_from_top(rows) {
            let (below, own, above) = (row(stack, y - 1), row(stack, y), row(stack, y + 1));
            let missing = (gaps(stack, y - 1) - 1).min(3) * 4 + (gaps(stack, y) - 3).min(3);
            for x in
                ones_from_top(below & below >> 2 & !(below >> 1 | own | own >> 1 | own >> 2 | above >> 1))
            {
                let (overhung, x) = (above >> x & 0b101 != 0, x as usize);
                let open = (heights[x + 1] < y) & (heights[x].min(heights[x + 2]) <= y);
                self.add(FLAT_SLOT + if open { u32::from(overhung) } else { 2 } * 16 + missing);
            }
        }
    }
}

#[inline(always)]
fn row(stack: &Stack, y: u32) -> u32 {
    if (y as usize) < ROWS { stack.rows[y as usize].into() } else { 0 }
}

#[inline(always)]
fn gaps(stack: &Stack, y: u32) -> u32 {
    WIDTH as u32 - row(stack, y).count_ones()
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
fn ones_from_top(mut bits: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || bits.checked_ilog2().inspect(|top| bits ^= 1 << top))
}
