//! One call of the generator: sizes the grids to the stack, floods, and sorts out what landed.

use fearless_simd::{Simd, u16x8, u16x16};
use tetris_core::modern::{HEIGHT, Kicks, Spin, Tetromino};

use super::Moves;
use super::flood::{arrivals, covers, each_of_four, flood, slide, unrolled};
use super::grid::{By, Down, Grid, Left, Right, Up, Vectors, kernel};
use super::tables::{Cell, CommonTurns, Corner, SrsITurns, SrsPlusITurns};
use crate::bitboard::{Bitboard, FULL_ROW};
use crate::placement::{Placement, Shape};

/// What is asked of the generator.
pub(super) struct Survey<'a> {
    pub moves: Moves,
    pub board: &'a Bitboard,
    pub piece: Tetromino,
    /// Where to list the placements. Without it they are only counted, and spins are ignored.
    pub list: Option<&'a mut Vec<Placement>>,
}

impl Survey<'_> {
    /// Returns how many sets of cells the piece can lock on.
    #[inline(always)]
    pub fn run<S: Simd>(self, simd: S) -> u32 {
        // A grid needs one row more than the stack: pieces land there, and no kick starts higher.
        match self.board.height() {
            0..8 => simd.vectorize(
                #[inline(always)]
                || self.on::<Vectors<S, u16x8<S>, 1>>(simd),
            ),
            8..16 => simd.vectorize(
                #[inline(always)]
                || self.on::<Vectors<S, u16x16<S>, 1>>(simd),
            ),
            _ => simd.vectorize(
                #[inline(always)]
                || self.on::<Vectors<S, u16x8<S>, 5>>(simd),
            ),
        }
    }

    #[inline(always)]
    fn on<G: Grid>(self, simd: G::Simd) -> u32 {
        let filled = G::load(simd, self.board.rows());
        let (free, start) = if G::WHOLE_BOARD {
            let [free] = fits_any([filled], self.piece);
            (free, self.spawn(simd))
        } else {
            // The stack is low enough for the piece to fall from any column in any orientation.
            let [free, open_to_sky] = fits_any([filled, shadow(filled)], self.piece);
            (free, open_to_sky)
        };
        let resting = each_of_four!(R => free[R] & !free[R].moved::<Up>());
        let wants_spins = self.piece == Tetromino::T && self.list.is_some();
        let slots = if wants_spins { Slots::find(filled, &resting) } else { None };

        let mut reached = start;
        // A spin may start anywhere, so its search cannot stop when every resting place is found.
        self.flood(&free, if slots.is_some() { &free } else { &resting }, &mut reached);
        let mut landed = each_of_four!(R => reached[R] & resting[R]);
        if Shape::count(self.piece) < 4 {
            let none = filled.repeat(0);
            landed = [landed[0] | landed[2], landed[1] | landed[3], none, none];
        }
        let count = G::count(landed);

        if let Some(list) = self.list {
            if let Some(slots) = slots {
                unrolled!(R in [0, 1, 2, 3] {
                    let turned = arrivals::<G, CommonTurns, R>(&free, &reached, self.moves.half_turns);
                    let slot = slots.three_corners[R];
                    let full = turned.by_last_kick | turned.otherwise & slots.front_corners[R];
                    let mini = turned.otherwise & !slots.front_corners[R];
                    let slid = reached[R].moved::<Left>() | reached[R].moved::<Right>() | reached[R].moved::<Down>();
                    push(list, self.piece, R, Spin::Full, full & slot);
                    push(list, self.piece, R, Spin::Mini, mini & slot);
                    landed[R] = landed[R] & (!slot | slid | start[R]);
                });
            }
            for (orientation, landed) in landed.into_iter().enumerate().take(Shape::count(self.piece)) {
                push(list, self.piece, orientation, Spin::None, landed);
            }
        }
        count
    }

    #[inline(always)]
    fn flood<G: Grid>(&self, free: &[G; 4], goal: &[G; 4], reached: &mut [G; 4]) {
        if covers(reached, goal) {
            return;
        }
        let half_turns = self.moves.half_turns;
        match (self.piece, self.moves.kicks) {
            (Tetromino::O, _) => loop {
                let before = reached[0];
                reached[0] = slide(free[0], slide(free[0], before));
                if (reached[0] & !before).is_empty() {
                    break;
                }
            },
            (Tetromino::I, Kicks::Srs) => flood::<G, SrsITurns>(free, goal, reached, half_turns),
            (Tetromino::I, Kicks::SrsPlus) => flood::<G, SrsPlusITurns>(free, goal, reached, half_turns),
            _ => flood::<G, CommonTurns>(free, goal, reached, half_turns),
        }
    }

    /// The position at which play starts, or nothing if the piece cannot appear.
    #[inline(always)]
    fn spawn<G: Grid>(&self, simd: G::Simd) -> [G; 4] {
        let mut rows = [0; HEIGHT];
        let none = G::load(simd, &rows);
        if let Some(start) = self.board.spawn(self.piece) {
            rows[start.y()] = 1 << start.x();
        }
        [G::load(simd, &rows), none, none, none]
    }
}

/// The filled cells and all that lie under one.
#[inline(always)]
fn shadow<G: Grid>(mut filled: G) -> G {
    unrolled!(STRIDE in [1, 2, 4, 8] {
        if STRIDE < G::ROWS {
            filled = filled | filled.moved::<By<0, { -(STRIDE as i8) }>>();
        }
    });
    filled
}

/// For each set of obstacles and each orientation, the positions at which `piece` misses them.
#[inline(always)]
fn fits_any<G: Grid, const N: usize>(obstacles: [G; N], piece: Tetromino) -> [[G; 4]; N] {
    match piece {
        Tetromino::T => fits::<G, N, { Tetromino::T as usize }>(obstacles),
        Tetromino::J => fits::<G, N, { Tetromino::J as usize }>(obstacles),
        Tetromino::L => fits::<G, N, { Tetromino::L as usize }>(obstacles),
        Tetromino::S => fits::<G, N, { Tetromino::S as usize }>(obstacles),
        Tetromino::Z => fits::<G, N, { Tetromino::Z as usize }>(obstacles),
        Tetromino::I => fits::<G, N, { Tetromino::I as usize }>(obstacles),
        Tetromino::O => fits::<G, N, { Tetromino::O as usize }>(obstacles),
    }
}

#[inline(always)]
fn fits<G: Grid, const N: usize, const PIECE: usize>(obstacles: [G; N]) -> [[G; 4]; N] {
    kernel!(obstacles[0], {
        let mut maps = [[obstacles[0].repeat(0); 4]; N];
        for (map, obstacles) in maps.iter_mut().zip(obstacles) {
            let empty = obstacles.complement();
            unrolled!(R in [0, 1, 2, 3] {
                if const { R == 0 || PIECE != Tetromino::O as usize } {
                    let [a, b, c, d] = each_of_four!(I => empty.open_at::<Cell<PIECE, R, I>>(FULL_ROW));
                    map[R] = a & b & c & d;
                }
            });
        }
        maps
    })
}

/// The resting places at which a T would be a spin, if it got there by a turn.
struct Slots<G> {
    three_corners: [G; 4],
    front_corners: [G; 4],
}

impl<G: Grid> Slots<G> {
    #[inline(always)]
    fn find(filled: G, resting: &[G; 4]) -> Option<Self> {
        let empty = filled.complement();
        let mut slots = Self { three_corners: *resting, front_corners: *resting };
        unrolled!(R in [0, 1, 2, 3] {
            let [a, b, c, d] = each_of_four!(I => !empty.open_at::<Corner<R, I>>(FULL_ROW));
            slots.front_corners[R] = a & b;
            slots.three_corners[R] = resting[R] & (a & b & (c | d) | c & d & (a | b));
        });
        let [a, b, c, d] = slots.three_corners;
        (!(a | b | c | d).is_empty()).then_some(slots)
    }
}

#[inline(always)]
fn push<G: Grid>(list: &mut Vec<Placement>, piece: Tetromino, orientation: usize, spin: Spin, positions: G) {
    let mut rows = [0; HEIGHT];
    positions.store(&mut rows);
    push_rows(list, Placement::new(piece, orientation, 0, 0, spin), &rows[..G::ROWS]);
}

/// Lists `model` moved to each position in `rows`.
#[inline(never)]
fn push_rows(list: &mut Vec<Placement>, model: Placement, rows: &[u16]) {
    for (index, four) in rows.as_chunks::<4>().0.iter().enumerate() {
        let mut word = crate::bitboard::pack(*four);
        while word != 0 {
            let bit = word.trailing_zeros() as usize;
            list.push(model.at(bit % 16, 4 * index + bit / 16));
            word &= word - 1;
        }
    }
}
