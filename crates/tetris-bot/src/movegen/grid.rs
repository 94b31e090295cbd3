//! A set of cells or piece positions held in vector registers: a row to a lane, a column to a bit.

use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, Not};

use fearless_simd::prelude::*;
use tetris_core::modern::{HEIGHT, VISIBLE_HEIGHT};

use crate::bitboard::FULL_ROW;
use crate::placement::pack;

/// An offset as a type, so that a shift by it compiles to an instruction or two.
pub(super) trait Offset {
    const XY: (i8, i8);
}

pub(super) struct By<const DX: i8, const DY: i8>;
pub(super) type Left = By<-1, 0>;
pub(super) type Right = By<1, 0>;
pub(super) type Up = By<0, 1>;
pub(super) type Down = By<0, -1>;
struct Back<O>(O);

impl<const DX: i8, const DY: i8> Offset for By<DX, DY> {
    const XY: (i8, i8) = (DX, DY);
}

impl<O: Offset> Offset for Back<O> {
    const XY: (i8, i8) = (-O::XY.0, -O::XY.1);
}

/// Compiles the body as a function of its own with the grid's instruction set. Unlike `inline(always)`,
/// that has it optimised before it is inlined, which decides whether a build takes seconds or minutes.
macro_rules! kernel {
    ($grid:expr, $body:expr) => {
        fearless_simd::Simd::vectorize(
            $grid.simd(),
            #[inline(always)]
            || $body,
        )
    };
}

pub(super) use kernel;

/// The operations that the generator needs, whatever the height and the instruction set.
pub(super) trait Grid:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    type Simd: Simd;
    const ROWS: usize;
    /// Whether the top row is the board's own. If not, the stack ends below it.
    const WHOLE_BOARD: bool = Self::ROWS == HEIGHT;
    /// Whether it holds the spawn. Such grids are seldom needed, so their code is kept small.
    const IS_TALL: bool = Self::ROWS > VISIBLE_HEIGHT;

    fn load(simd: Self::Simd, rows: &[u16]) -> Self;
    /// The rows from `y`, a multiple of four, as one word.
    fn four_rows(&self, y: usize) -> u64;
    fn simd(self) -> Self::Simd;
    /// A grid with `row` in every row.
    fn repeat(self, row: u16) -> Self;
    /// Bit `(x, y)` of the result is bit `(x, y) + O`. The rows past the top read as `above`.
    fn at<O: Offset>(self, above: u16) -> Self;
    fn leftwards(self, by: u32) -> Self;
    fn rightwards(self, by: u32) -> Self;
    /// Adds each row of `other` to the same row of this, as numbers.
    fn carry(self, other: Self) -> Self;
    fn is_empty(self) -> bool;
    fn count(grids: [Self; 4]) -> u32;

    #[inline(always)]
    fn moved<O: Offset>(self) -> Self {
        self.at::<Back<O>>(0)
    }

    /// As [`moved`](Self::moved), by a kick that is not known until run time.
    #[inline(always)]
    fn moved_by(self, dx: i8, dy: i8) -> Self {
        let rows = match dy {
            ..=-4 => self.moved::<By<0, -4>>(),
            -3 => self.moved::<By<0, -3>>(),
            -2 => self.moved::<By<0, -2>>(),
            -1 => self.moved::<By<0, -1>>(),
            0 => self,
            1 => self.moved::<By<0, 1>>(),
            2 => self.moved::<By<0, 2>>(),
            3 => self.moved::<By<0, 3>>(),
            4.. => self.moved::<By<0, 4>>(),
        };
        rows.rightwards(4).leftwards((4 - dx) as u32)
    }

    /// Looks `O` away in a map of open cells or positions: closed past the walls, the floor and the
    /// ceiling, and `sky` in each row between this grid and the ceiling.
    #[inline(always)]
    fn open_at<O: Offset>(self, sky: u16) -> Self {
        self.at::<O>(if Self::WHOLE_BOARD { 0 } else { sky })
    }

    /// The cells of the board that are not in this set.
    #[inline(always)]
    fn complement(self) -> Self {
        !self & self.repeat(FULL_ROW)
    }
}

/// `N` vectors, from the floor up.
#[derive(Clone, Copy)]
pub(super) struct Vectors<S, V, const N: usize>([V; N], PhantomData<S>);

/// Builds `Vectors` from an expression for each. A closure might not be inlined.
macro_rules! each {
    ($start:expr, $i:ident => $vector:expr) => {{
        let mut vectors = [$start; N];
        #[allow(clippy::needless_range_loop)]
        for $i in 0..N {
            vectors[$i] = $vector;
        }
        Vectors(vectors, PhantomData)
    }};
}

macro_rules! impl_grid {
    ($vector:ident, $lanes:literal) => {
        impl<S: Simd, const N: usize> Grid for Vectors<S, fearless_simd::$vector<S>, N> {
            type Simd = S;
            const ROWS: usize = N * $lanes;

            #[inline(always)]
            fn load(simd: S, rows: &[u16]) -> Self {
                let zero = fearless_simd::$vector::splat(simd, 0);
                each!(zero, i => SimdBase::from_slice(simd, &rows[i * $lanes..][..$lanes]))
            }

            #[inline(always)]
            fn four_rows(&self, y: usize) -> u64 {
                pack(self.0[y / $lanes].as_array().as_chunks().0[y % $lanes / 4])
            }

            #[inline(always)]
            fn repeat(self, row: u16) -> Self {
                Vectors([SimdBase::splat(self.0[0].simd, row); N], PhantomData)
            }

            #[inline(always)]
            fn simd(self) -> S {
                self.0[0].simd
            }

            #[inline(always)]
            fn at<O: Offset>(self, above: u16) -> Self {
                let rows = match const { O::XY.1 } {
                    -8 => self.lifted::<{ $lanes - 8 }>(),
                    -4 => self.lifted::<{ $lanes - 4 }>(),
                    -3 => self.lifted::<{ $lanes - 3 }>(),
                    -2 => self.lifted::<{ $lanes - 2 }>(),
                    -1 => self.lifted::<{ $lanes - 1 }>(),
                    0 => self,
                    1 => self.lowered::<1>(above),
                    2 => self.lowered::<2>(above),
                    3 => self.lowered::<3>(above),
                    4 => self.lowered::<4>(above),
                    8 => self.lowered::<8>(above),
                    _ => unreachable!("no kick or stride goes that far"),
                };
                let by = const { O::XY.0.unsigned_abs() as u32 };
                match const { O::XY.0.signum() } {
                    0 => rows,
                    1 => rows.leftwards(by),
                    _ => rows.rightwards(by),
                }
            }

            #[inline(always)]
            fn leftwards(self, by: u32) -> Self {
                kernel!(self, each!(self.0[0], i => self.0[i] >> by))
            }

            #[inline(always)]
            fn rightwards(self, by: u32) -> Self {
                kernel!(self, each!(self.0[0], i => self.0[i] << by))
            }

            #[inline(always)]
            fn carry(self, other: Self) -> Self {
                each!(self.0[0], i => self.0[i] + other.0[i])
            }

            #[inline(always)]
            fn is_empty(self) -> bool {
                let mut all = self.0[0];
                for i in 1..N {
                    all |= self.0[i];
                }
                all.simd_eq(0).all_true()
            }

            #[inline(always)]
            fn count(grids: [Self; 4]) -> u32 {
                // Wasm's vectors count bits by bytes, which takes x86 nine instructions; a word takes it one.
                if cfg!(target_family = "wasm") {
                    let word = |index: usize| grids[index % 4].four_rows(index / 4 * 4);
                    return (0..Self::ROWS).map(|index| word(index).count_ones()).sum();
                }
                let mut sum = grids[0].repeat(0).0[0];
                for grid in grids {
                    for i in 0..N {
                        sum += grid.0[i].count_ones();
                    }
                }
                u32::from(sum.reduce_sum())
            }
        }
    };
}

impl_grid!(u16x8, 8);
impl_grid!(u16x16, 16);

impl<S: Simd, V: SimdInt<S, Element = u16>, const N: usize> Vectors<S, V, N>
where
    Self: Grid<Simd = S>,
{
    /// The grid moved up by the lanes of one vector less `KEPT`.
    #[inline(always)]
    fn lifted<const KEPT: usize>(self) -> Self {
        kernel!(self, {
            let zero = V::splat(self.simd(), 0);
            each!(zero, i => if i > 0 { self.0[i - 1] } else { zero }.slide::<KEPT>(self.0[i]))
        })
    }

    #[inline(always)]
    fn lowered<const BY: usize>(self, above: u16) -> Self {
        kernel!(self, {
            let above = V::splat(self.simd(), above);
            each!(above, i => self.0[i].slide::<BY>(if i + 1 < N { self.0[i + 1] } else { above }))
        })
    }
}

impl<S: Simd, V: SimdInt<S>, const N: usize> BitAnd for Vectors<S, V, N>
where
    Self: Grid,
{
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        kernel!(self, each!(self.0[0], i => self.0[i] & other.0[i]))
    }
}

impl<S: Simd, V: SimdInt<S>, const N: usize> BitOr for Vectors<S, V, N>
where
    Self: Grid,
{
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        kernel!(self, each!(self.0[0], i => self.0[i] | other.0[i]))
    }
}

impl<S: Simd, V: SimdInt<S>, const N: usize> Not for Vectors<S, V, N>
where
    Self: Grid,
{
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        kernel!(self, each!(self.0[0], i => !self.0[i]))
    }
}
