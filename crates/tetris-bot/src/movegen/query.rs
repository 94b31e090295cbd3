//! One call of the generator: sizes the grids to the stack, floods, and sorts out what landed.

use fearless_simd::{Simd, u16x8, u16x16};
use tetris_core::modern::{HEIGHT, Kicks, Spin, Spins, Tetromino};

use super::Moves;
use super::flood::{each_of_four, flood, slide};
use super::grid::{By, Grid, Up, Vectors, kernel};
use super::spins::{TSpins, has_slot, stuck};
use super::tables::{Cell, CommonTurns, SrsITurns, SrsPlusITurns};
use crate::bitboard::{Bitboard, FULL_ROW};
use crate::placement::{Footprint, Placement};

/// Over a stack this low, a new piece can turn freely and fall from any column in any orientation.
const LOW_STACK: usize = 17;

/// What is asked of the generator.
pub(super) struct Query<'a> {
    pub moves: Moves,
    pub board: &'a Bitboard,
    pub piece: Tetromino,
    /// Which pieces can spin. With `None`, spins are ignored and each set of cells comes once.
    pub spins: Option<Spins>,
    /// Where to list the placements. Without it they are only counted.
    pub list: Option<&'a mut Vec<Placement>>,
}

impl Query<'_> {
    /// Returns how many sets of cells the piece can lock on.
    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S) -> u32 {
        // A grid needs one row more than the stack: pieces land there, and no kick starts higher.
        match self.board.height() {
            0..8 => self.sized::<Vectors<S, u16x8<S>, 1>>(simd),
            8..16 => self.sized::<Vectors<S, u16x16<S>, 1>>(simd),
            // From the spawn, kicks and turns can take a piece three rows above the stack.
            16..21 => self.sized::<Vectors<S, u16x8<S>, 3>>(simd),
            _ => self.sized::<Vectors<S, u16x8<S>, 5>>(simd),
        }
    }

    #[inline(never)]
    fn sized<G: Grid>(&mut self, simd: G::Simd) -> u32 {
        simd.vectorize(
            #[inline(always)]
            move || self.on::<G>(simd),
        )
    }

    #[inline(always)]
    fn on<G: Grid>(&mut self, simd: G::Simd) -> u32 {
        let filled = G::load(simd, self.board.rows());
        let [free, open_to_sky] = fits_any([filled, shadow(filled)], self.piece);
        let is_high = G::IS_TALL && self.board.height() > LOW_STACK;
        let start = if is_high { self.spawn(simd) } else { open_to_sky };
        let resting = each_of_four!(R => free[R] & !free[R].moved::<Up>());

        // A spin may start anywhere, so its search cannot stop when every resting place is found.
        let may_spin = self.spins.is_some() && self.piece == Tetromino::T && has_slot(filled, &resting);
        let anywhere = filled.repeat(if may_spin { FULL_ROW } else { 0 });
        let mut reached = start;
        self.flood(&free, &each_of_four!(R => resting[R] | free[R] & anywhere), &mut reached);

        let mut landed = each_of_four!(R => reached[R] & resting[R]);
        if Footprint::count(self.piece) < 4 {
            landed = each_of_four!(R => if R < 2 { landed[R] | landed[R ^ 2] } else { filled.repeat(0) });
        }
        let count = G::count(landed);
        if let Some(list) = self.list.as_deref_mut() {
            let mut minis = [filled.repeat(0); 4];
            if may_spin {
                let spins = TSpins::find(filled, &free, &reached, self.moves.half_turns);
                push(list, self.piece, Spin::Full, each_of_four!(R => landed[R] & spins[R].full));
                minis = each_of_four!(R => landed[R] & spins[R].mini);
                landed = each_of_four!(R => landed[R] & (spins[R].none | start[R]));
            }
            let mut has_minis = may_spin;
            if self.spins == Some(Spins::Immobile) {
                let stuck = each_of_four!(R => stuck(free[R], landed[R]));
                minis = each_of_four!(R => minis[R] | stuck[R]);
                landed = each_of_four!(R => landed[R] & !stuck[R]);
                has_minis |= !(stuck[0] | stuck[1] | stuck[2] | stuck[3]).is_empty();
            }
            if has_minis {
                push(list, self.piece, Spin::Mini, minis);
            }
            push(list, self.piece, Spin::None, landed);
        }
        count
    }

    #[inline(always)]
    fn flood<G: Grid>(&self, free: &[G; 4], goal: &[G; 4], reached: &mut [G; 4]) {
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

/// The filled cells and all that lie under one, in a stack no higher than [`LOW_STACK`].
#[inline(always)]
fn shadow<G: Grid>(filled: G) -> G {
    let four = filled | filled.at::<By<0, 1>>(0) | (filled.at::<By<0, 2>>(0) | filled.at::<By<0, 3>>(0));
    let eight = four | four.at::<By<0, 4>>(0);
    match G::ROWS {
        8 => eight,
        16 => eight | eight.at::<By<0, 8>>(0),
        _ => eight | (eight | eight.at::<By<0, 8>>(0)).at::<By<0, 8>>(0),
    }
}

/// For each set of obstacles and each orientation, the positions at which `piece` misses them.
#[inline(always)]
fn fits_any<G: Grid>(obstacles: [G; 2], piece: Tetromino) -> [[G; 4]; 2] {
    match piece {
        Tetromino::T => fits_both::<G, { Tetromino::T as usize }>(obstacles),
        Tetromino::J => fits_both::<G, { Tetromino::J as usize }>(obstacles),
        Tetromino::L => fits_both::<G, { Tetromino::L as usize }>(obstacles),
        Tetromino::S => fits_both::<G, { Tetromino::S as usize }>(obstacles),
        Tetromino::Z => fits_both::<G, { Tetromino::Z as usize }>(obstacles),
        Tetromino::I => fits_both::<G, { Tetromino::I as usize }>(obstacles),
        Tetromino::O => fits_both::<G, { Tetromino::O as usize }>(obstacles),
    }
}

#[inline(always)]
fn fits_both<G: Grid, const PIECE: usize>(obstacles: [G; 2]) -> [[G; 4]; 2] {
    [fits::<G, PIECE>(obstacles[0]), fits::<G, PIECE>(obstacles[1])]
}

#[inline(always)]
fn fits<G: Grid, const PIECE: usize>(obstacles: G) -> [G; 4] {
    let empty = obstacles.complement();
    each_of_four!(R => if const { R == 0 || PIECE != Tetromino::O as usize } {
        kernel!(empty, {
            let [a, b, c, d] = each_of_four!(I => empty.open_at::<Cell<PIECE, R, I>>(FULL_ROW));
            a & b & c & d
        })
    } else {
        empty.repeat(0)
    })
}

/// Lists `piece` at each of these positions.
#[inline(always)]
fn push<G: Grid>(list: &mut Vec<Placement>, piece: Tetromino, spin: Spin, positions: [G; 4]) {
    kernel!(positions[0], {
        let word = |index: usize| positions[4 * index / G::ROWS % 4].four_rows(4 * index % G::ROWS);
        let mut pending = (0..G::ROWS).fold(0u64, |bits, index| bits | u64::from(word(index) != 0) << index);
        while pending != 0 {
            let index = pending.trailing_zeros() as usize;
            pending &= pending - 1;
            push_word(
                list,
                Placement::new(piece, 4 * index / G::ROWS, 0, 4 * index % G::ROWS, spin),
                word(index),
            );
        }
    });
}

/// Writes ten at a time and takes back the excess: that costs less than mispredicting a loop's end.
#[inline(always)]
fn push_word(list: &mut Vec<Placement>, first: Placement, mut word: u64) {
    let length = list.len() + word.count_ones() as usize;
    while word != 0 {
        let mut batch = [first; 10];
        for placement in &mut batch {
            *placement = first.further(word.trailing_zeros());
            word &= word.wrapping_sub(1);
        }
        list.extend_from_slice(&batch);
    }
    list.truncate(length);
}
