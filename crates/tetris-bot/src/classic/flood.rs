//! Every place that a piece can reach, found frame by frame for all of them at once.
//!
//! Nobody can change how fast a piece falls without giving up moves. So in any frame all its poses are in one row, and a
//! set of them is one word: 16 bits for each of the four turns, and in those a bit for each column.

use tetris_core::classic::{SHAPES, SPAWN};

use super::hands::{REPEAT, Timing};
use super::stack::{CELLS, FULL_ROW, HEIGHT, Kind, Pose, Stack};

pub(super) type Poses = u64;

/// No cell of a piece is further than this from its centre.
const MARGIN: usize = 2;
const WALLS: u16 = !(FULL_ROW << MARGIN);
/// This is more frames than anyone waits between taps.
const MOST_WAIT: usize = 16;
pub(crate) const APPEARS: Pose = Pose { turns: 0, x: SPAWN.0 as u8, y: SPAWN.1 as u8 };

pub(super) fn only(pose: Pose) -> Poses {
    1 << (16 * pose.turns + pose.x)
}

#[inline(always)]
pub(super) fn bits(mut poses: Poses) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (poses != 0).then(|| poses.trailing_zeros())?;
        poses &= poses - 1;
        Some(bit)
    })
}

#[inline(always)]
fn with_turns(poses: Poses, free: Poses) -> Poses {
    poses | (poses.rotate_left(16) | poses.rotate_right(16)) & free
}

/// A stack, as one kind of piece meets it.
pub(crate) struct Obstacles {
    kind: Kind,
    /// The rows with their walls, and with a margin below the floor and above the top.
    rows: [u16; HEIGHT + 2 * MARGIN],
}

impl Obstacles {
    #[inline(always)]
    pub fn new(stack: &Stack, kind: Kind) -> Self {
        let mut rows = [WALLS; HEIGHT + 2 * MARGIN];
        rows[..MARGIN].fill(u16::MAX);
        rows[MARGIN..].iter_mut().zip(stack.rows).for_each(|(walled, row)| *walled |= row << MARGIN);
        Self { kind, rows }
    }

    /// The poses that fit with their centre in row `y`.
    #[inline(always)]
    pub(super) fn free(&self, y: i32) -> Poses {
        if y < 0 {
            return 0;
        }
        let lane = |cells: &[(i32, i32); 4]| {
            let blocked =
                |&(dx, dy): &(i32, i32)| self.rows[(y + dy + MARGIN as i32) as usize] >> (dx + MARGIN as i32);
            !cells.iter().fold(0, |any, cell| any | blocked(cell)) & FULL_ROW
        };
        CELLS[self.kind].iter().rev().fold(0, |poses, cells| poses << 16 | u64::from(lane(cells)))
    }

    /// Lists a set of poses, each shape once.
    #[inline(always)]
    pub(super) fn list(&self, poses: Poses, y: i32) -> impl Iterator<Item = Pose> + use<> {
        let halves = (poses | poses >> 32) & 0xffff_ffff;
        let distinct = match SHAPES[self.kind].orientations() {
            1 => (halves | halves >> 16) & 0xffff,
            2 => halves,
            _ => poses,
        };
        bits(distinct).map(move |bit| Pose { turns: bit as u8 / 16, x: bit as u8 % 16, y: y as u8 })
    }
}

/// Where a piece can be after some frames.
#[derive(Clone, Copy)]
pub(crate) struct Flood {
    pub(super) frame: u32,
    y: i32,
    next_drop: u32,
    pub(super) all: Poses,
    /// The poses in which the hands are free to tap.
    idle: Poses,
    /// The rest, by the frame in which the hands will be.
    waiting: [Poses; MOST_WAIT],
    /// The poses in which left, or right, has been held all along.
    sliding: [Poses; 2],
}

impl Flood {
    #[inline(always)]
    pub fn new(start: Pose, timing: &Timing) -> Self {
        let (all, mut waiting) = (only(start), [0; MOST_WAIT]);
        waiting[timing.first_tap as usize % MOST_WAIT] = all;
        let sliding = [if timing.first_repeat.is_some() { all } else { 0 }; 2];
        Self { frame: 0, y: start.y.into(), next_drop: timing.first_drop, all, idle: 0, waiting, sliding }
    }

    /// Plays on to the end of frame `until`, and adds each place where the piece can lock meanwhile.
    #[inline(always)]
    pub fn run(&mut self, obstacles: &Obstacles, timing: &Timing, until: u32, locks: &mut Vec<Pose>) {
        let mut free = obstacles.free(self.y);
        while self.all != 0 && self.frame < until {
            let last = self.next_drop.min(until);
            while self.frame < last {
                self.frame += 1;
                self.press(timing, free);
                // Nothing more can be reached in this row once every hand is idle.
                if self.all == self.idle && self.sliding == [0; 2] {
                    self.frame = last;
                }
            }
            if self.frame == self.next_drop {
                let below = obstacles.free(self.y - 1);
                // A piece that would lock while it overlaps the stack ends the game.
                locks.extend(obstacles.list(self.all & free & !below, self.y));
                self.keep(below);
                (free, self.y, self.next_drop) = (below, self.y - 1, self.next_drop + timing.frames_a_row);
            }
        }
    }

    #[inline(always)]
    fn press(&mut self, timing: &Timing, free: Poses) {
        self.idle |= std::mem::take(&mut self.waiting[self.frame as usize % MOST_WAIT]);
        let shifted = self.idle | (self.idle << 1 | self.idle >> 1) & free;
        self.add(with_turns(shifted, free) & !self.all, timing.next_tap(self.frame));
        if timing.repeats_in(self.frame) {
            let [left, right] = self.sliding;
            self.sliding = [with_turns(left >> 1 & free, free), with_turns(right << 1 & free, free)];
            self.add(self.sliding[0] | self.sliding[1], self.frame + REPEAT);
        }
    }

    #[inline(always)]
    fn add(&mut self, poses: Poses, next_tap: u32) {
        self.all |= poses;
        self.waiting[next_tap as usize % MOST_WAIT] |= poses;
    }

    #[inline(always)]
    fn keep(&mut self, poses: Poses) {
        (self.all, self.idle) = (self.all & poses, self.idle & poses);
        self.waiting.iter_mut().for_each(|set| *set &= poses);
        self.sliding = self.sliding.map(|set| set & poses);
    }

    /// Returns a flood for each one pose that the piece may now be in.
    pub(super) fn split(self) -> impl Iterator<Item = Self> {
        bits(self.all).map(move |bit| {
            let mut single = self;
            single.keep(1 << bit);
            single
        })
    }

    /// Returns every place where the piece can still lock.
    #[inline(always)]
    pub fn locks(mut self, obstacles: &Obstacles, timing: &Timing) -> Vec<Pose> {
        let mut locks = Vec::with_capacity(48);
        self.run(obstacles, timing, u32::MAX, &mut locks);
        locks
    }
}
