//! The flood fill: every position of a piece moves at once, one grid to an orientation.

use super::grid::{By, Down, Grid, Left, Up, kernel};
use super::tables::{Kick, Turns, kicks, offsets, sky};

/// Writes the body out once for each value, so that table look-ups and shifts become constants.
macro_rules! unrolled {
    ($name:ident in [$($value:expr),*] $body:block) => {{
        $({
            const $name: usize = $value;
            $body
        })*
    }};
}

/// An array with the expression's value for 0, 1, 2 and 3.
macro_rules! each_of_four {
    ($name:ident => $value:expr) => {
        each_of_four!($name => $value; 0, 1, 2, 3)
    };
    ($name:ident => $value:expr; $($index:literal),*) => {
        [$({
            const $name: usize = $index;
            $value
        }),*]
    };
}

pub(super) use each_of_four;

/// Grows `reached` by shifts, falls and turns within `free`, until it holds all of `goal` or stops.
#[inline(always)]
pub(super) fn flood<G: Grid, T: Turns>(free: &[G; 4], goal: &[G; 4], reached: &mut [G; 4], half_turns: bool) {
    // On most stacks a slide reaches everything, and no kick need be tried.
    unrolled!(R in [0, 1, 2, 3] { reached[R] = slide(free[R], reached[R]); });
    if covers(reached, goal) {
        return;
    }
    loop {
        let before = *reached;
        unrolled!(TO in [1, 3, 0, 2] {
            // Without `black_box`, the compiler hoists and spills every shift of `free`, for a loop that mostly runs
            // once.
            let free = std::hint::black_box(free);
            let turned = arrivals::<G, T, TO>(free, reached, half_turns).all();
            reached[TO] = slide(free[TO], reached[TO] | turned);
        });
        if covers(&before, reached) | covers(reached, goal) {
            return;
        }
    }
}

#[inline(always)]
fn covers<G: Grid>(sets: &[G; 4], parts: &[G; 4]) -> bool {
    let [a, b, c, d] = each_of_four!(R => parts[R] & !sets[R]);
    (a | b | c | d).is_empty()
}

/// Spreads `reached` at least one step left, all the way right, and one step down.
#[inline(always)]
pub(super) fn slide<G: Grid>(free: G, reached: G) -> G {
    if G::IS_TALL {
        return slide_far(free, reached);
    }
    kernel!(free, {
        let reached = reached | free & reached.moved::<Left>() | slid_right(free, reached);
        reached | free & reached.moved::<Down>()
    })
}

/// Spreads `reached` to the right in one addition, whose carry runs through each stretch of free positions.
#[inline(always)]
fn slid_right<G: Grid>(free: G, reached: G) -> G {
    free & !free.carry(reached)
}

/// Spreads `reached` in strides that double, since it is a long way from the spawn.
#[inline(never)]
fn slide_far<G: Grid>(free: G, reached: G) -> G {
    kernel!(free, {
        let mut reached = reached | slid_right(free, reached);
        let mut clear = free;
        unrolled!(STRIDE in [1, 2, 4] {
            reached = reached | clear & reached.leftwards(STRIDE as u32);
            clear = clear & clear.leftwards(STRIDE as u32);
        });
        let mut clear = free;
        unrolled!(STRIDE in [1, 2, 4, 8] {
            reached = reached | clear & reached.moved::<By<0, { -(STRIDE as i8) }>>();
            clear = clear & clear.moved::<By<0, { -(STRIDE as i8) }>>();
        });
        reached
    })
}

/// The positions at which a turn ends.
#[derive(Clone, Copy)]
pub(super) struct Arrivals<G> {
    /// The positions reached by the last kick of a quarter turn, which makes any spin a full one.
    pub by_last_kick: G,
    pub otherwise: G,
}

impl<G: Grid> Arrivals<G> {
    #[inline(always)]
    fn all(self) -> G {
        self.by_last_kick | self.otherwise
    }
}

/// Where every turn from `reached` into orientation `TO` ends.
#[inline(always)]
pub(super) fn arrivals<G: Grid, T: Turns, const TO: usize>(
    free: &[G; 4],
    reached: &[G; 4],
    half_turns: bool,
) -> Arrivals<G> {
    let Arrivals { by_last_kick, mut otherwise } = if const { T::FLAT_ONES_KICK_ALIKE && TO % 2 == 1 } {
        // About the same centre, orientation 0 has its corner a row above that of orientation 2.
        turn::<G, T, TO, TO>(free[TO], reached[0] | reached[2].moved::<Up>())
    } else {
        let clockwise = turn::<G, T, TO, 1>(free[TO], reached[(TO + 3) % 4]);
        let anticlockwise = turn::<G, T, TO, 3>(free[TO], reached[(TO + 1) % 4]);
        Arrivals {
            by_last_kick: clockwise.by_last_kick | anticlockwise.by_last_kick,
            otherwise: clockwise.otherwise | anticlockwise.otherwise,
        }
    };
    if half_turns {
        otherwise = otherwise | turn::<G, T, TO, 2>(free[TO], reached[(TO + 2) % 4]).all();
    }
    Arrivals { by_last_kick: by_last_kick & free[TO], otherwise: otherwise & free[TO] }
}

/// Tries each kick on the positions for which all before it failed. The result includes those failures.
#[inline(always)]
fn turn<G: Grid, T: Turns, const TO: usize, const QUARTERS: usize>(free: G, mut trying: G) -> Arrivals<G> {
    if G::IS_TALL {
        return turn_by_table(
            free,
            trying,
            const { &kicks::<T>(TO, QUARTERS) }.split_at(offsets::<T>(TO, QUARTERS).len()).0,
        );
    }
    kernel!(free, {
        let mut ends = Arrivals { by_last_kick: free.repeat(0), otherwise: free.repeat(0) };
        unrolled!(INDEX in [0, 1, 2, 3, 4, 5] {
            if const { INDEX + 1 == offsets::<T>(TO, QUARTERS).len() } {
                ends.by_last_kick = trying.moved::<Kick<T, TO, QUARTERS, INDEX>>();
            } else if const { INDEX < offsets::<T>(TO, QUARTERS).len() } {
                ends.otherwise = ends.otherwise | trying.moved::<Kick<T, TO, QUARTERS, INDEX>>();
                trying = trying & !free.open_at::<Kick<T, TO, QUARTERS, INDEX>>(const { sky(T::PIECE, TO) });
            }
        });
        ends
    })
}

/// Does what [`turn`] does, with the kicks as data. High stacks are rare, and unrolling them would double the code's
/// size.
#[inline(never)]
fn turn_by_table<G: Grid>(free: G, mut trying: G, kicks: &[(i8, i8)]) -> Arrivals<G> {
    kernel!(free, {
        let mut ends = Arrivals { by_last_kick: free.repeat(0), otherwise: free.repeat(0) };
        for &(dx, dy) in kicks {
            ends = Arrivals { otherwise: ends.all(), by_last_kick: trying.moved_by(dx, dy) };
            trying = trying & !free.moved_by(-dx, -dy);
        }
        ends
    })
}
