//! What the network is told of a stack: a few dozen facts, each one of a small range of values.

use arrayvec::ArrayVec;

use super::network::Speed;
use super::stack::{FULL_ROW, HEIGHT, Stack, WIDTH};

/// Only this many of the highest holes are described, and as many of the rows that have holes or block the well.
const MOST_HOLES: usize = 5;
const WELL: usize = WIDTH - 1;

// Each constant is where the features of one kind begin.
const SPEED: usize = 0;
const HEIGHTS: usize = SPEED + Speed::ALL.len();
const STEPS: usize = HEIGHTS + WIDTH * 21;
const ABOVE_WELL: usize = STEPS + (WIDTH - 2) * 81;
const CLEARANCE: usize = ABOVE_WELL + WELL * 16;
const READY: usize = CLEARANCE + 3 * 16;
const MISSING: usize = READY + WIDTH * 5;
const BAD_ROWS: usize = MISSING + 4 * WIDTH;
const COVERS: usize = BAD_ROWS + MOST_HOLES * 3 * 6 * 2;
const DEPTHS: usize = COVERS + WIDTH * 6;
const OPENINGS: usize = DEPTHS + WIDTH * 4;
pub(crate) const FEATURES: usize = OPENINGS + 2 * WIDTH * 3 * 5;

#[derive(Default)]
pub(crate) struct Features(pub ArrayVec<u16, 64>);

/// Returns the place of `value` in a range, to which it is clamped.
#[inline(always)]
fn within(value: i32, least: i32, most: i32) -> usize {
    (value.clamp(least, most) - least) as usize
}

impl Features {
    #[inline(always)]
    pub fn describe(&mut self, stack: &Stack, speed: Speed) {
        self.0.clear();
        let heights = stack.heights.map(i32::from);
        self.add(SPEED + speed.index);
        self.add_surface(&heights);
        self.add_clearance(&heights, speed);
        self.add_well(stack);
        self.add_holes(stack, &heights);
    }

    #[inline(always)]
    fn add(&mut self, feature: usize) {
        self.0.push(feature as u16);
    }

    #[inline(always)]
    fn add_surface(&mut self, heights: &[i32; WIDTH]) {
        let step = |x: usize| within(heights[x + 1] - heights[x], -4, 4);
        for (x, &height) in heights.iter().enumerate() {
            self.add(HEIGHTS + x * 21 + height as usize);
        }
        for x in 0..WIDTH - 2 {
            self.add(STEPS + x * 81 + step(x) * 9 + step(x + 1));
        }
        for x in 0..WELL {
            self.add(ABOVE_WELL + x * 16 + within(heights[x] - heights[WELL], -3, 12));
        }
    }

    /// How much room a piece has as it passes over the stack to the left wall, to beside that, and to the right wall.
    #[inline(always)]
    fn add_clearance(&mut self, heights: &[i32; WIDTH], speed: Speed) {
        let room = |x: usize, steps: i32| HEIGHT as i32 - heights[x] - steps * speed.fall_a_step as i32 / 100;
        let rooms = [room(1, 4).min(room(2, 3)), room(2, 3).min(room(3, 2)), room(8, 3).min(room(7, 2))];
        for (side, room) in rooms.into_iter().enumerate() {
            self.add(CLEARANCE + side * 16 + within(room, -3, 12));
        }
    }

    /// How near the lowest column is to a quad.
    #[inline(always)]
    fn add_well(&mut self, stack: &Stack) {
        let x = (0..WIDTH).rev().min_by_key(|&x| stack.heights[x]).unwrap_or(WELL);
        let (mut ready, floor) = (0, usize::from(stack.heights[x]));
        for above in 0..4 {
            let missing =
                (!(stack.rows.get(floor + above).unwrap_or(&0) | 1 << x) & FULL_ROW).count_ones() as usize;
            ready += usize::from(missing == 0 && ready == above);
            self.add(MISSING + above * WIDTH + missing);
        }
        self.add(READY + x * 5 + ready);
    }

    #[inline(always)]
    fn add_holes(&mut self, stack: &Stack, heights: &[i32; WIDTH]) {
        let (mut roof, mut above, mut rows, mut holes) = (0, 0, 0, 0);
        for (y, &row) in stack.rows[..stack.peak()].iter().enumerate().rev() {
            let (covered, blocks_well) = (roof & !row, row >> WELL == 1);
            if (covered != 0 || blocks_well) && rows < MOST_HOLES {
                let open = (!(row | roof) & FULL_ROW).count_ones().min(5) as usize;
                let kind = (covered.count_ones().min(2) as usize * 6 + open) * 2 + usize::from(blocks_well);
                self.add(BAD_ROWS + rows * 36 + kind);
                rows += 1;
            }
            let mut tops: u16 = above & !row;
            while tops != 0 && holes < MOST_HOLES {
                self.add_hole(stack, heights, tops.trailing_zeros() as usize, y);
                (tops, holes) = (tops & (tops - 1), holes + 1);
            }
            (roof, above) = (roof | row, row);
        }
    }

    /// Describes the hole whose top cell is this one: what lies on it, how deep it is, and how a piece may slide in.
    #[inline(always)]
    fn add_hole(&mut self, stack: &Stack, heights: &[i32; WIDTH], x: usize, y: usize) {
        let depth = stack.rows[..y].iter().rev().take(3).take_while(|&row| row >> x & 1 == 0).count();
        self.add(COVERS + x * 6 + within(heights[x] - y as i32, 2, 7));
        self.add(DEPTHS + x * 4 + depth);
        for (side, step) in [-1, 1].into_iter().enumerate() {
            let below = |steps: isize| {
                heights.get(x.wrapping_add_signed(steps * step)).map_or(-2, |height| y as i32 - height)
            };
            if below(1) >= 0 {
                self.add(
                    OPENINGS
                        + ((side * WIDTH + x) * 3 + within(below(1), 0, 2)) * 5
                        + within(below(2), -2, 2),
                );
            }
        }
    }
}
