//! What became of a move: whether it had a part in a later payoff, and whether a hole that it made was meant.

use tetris_bot::{Bag, Bitboard, Placement, Position};
use tetris_core::modern::{Clear, Spin, Tetromino, WIDTH};

use super::surface;

/// A combo of this length was built on purpose. A shorter one may only be how a hole was dug out.
const BUILT_COMBO: u32 = 9;
/// The cells that may stay under a spin's overhang once the spin is made.
const UNDER_OVERHANG: u32 = 1;
/// The most that a setup for a T-spin double may cost in all, in the network's units.
const DOUBLE_IS_WORTH: i32 = 4500;

/// One move of those that followed.
pub(super) struct LaterMove {
    pub placement: Placement,
    pub before: Bitboard,
    pub clear: Clear,
    /// The value of all the moves so far, and of the position that they leave.
    pub value: i32,
    /// Its clear is a payoff, or on the way to one.
    pub pays: bool,
}

impl LaterMove {
    pub fn after(&self) -> Bitboard {
        let mut board = self.before;
        board.place(self.placement);
        board
    }

    /// Where some cells are once this step's rows have cleared.
    fn lower(&self, cells: &Bitboard) -> Bitboard {
        let piece = cells_of(self.placement);
        let stays = |y: &usize| self.before.rows()[*y] | piece.rows()[*y] != Bitboard::FULL_ROW;
        Bitboard::from_rows((0..cells.height()).filter(stays).map(|y| cells.rows()[y]))
    }
}

fn keep(cells: &Bitboard, mask: impl Fn(usize) -> u16) -> Bitboard {
    Bitboard::from_rows(cells.rows().iter().enumerate().map(|(y, row)| row & mask(y)))
}

fn cells_of(placement: Placement) -> Bitboard {
    Bitboard::from_rows(std::iter::repeat_n(0, placement.y()).chain(placement.rows()))
}

/// Whether a player could count on the piece: it was in view, or left in the bag.
fn was_due(position: &Position, piece: Tetromino) -> bool {
    let is_in_bag = position.bag.is_some_and(|bag| bag != Bag::FULL && bag.contains(piece));
    position.hold == Some(piece) || position.queue.iter().skip(1).any(|&next| next == piece) || is_in_bag
}

#[derive(Default)]
pub(super) struct Trace {
    /// The move's cells that are still on the board.
    own: Bitboard,
    /// The empty cells that it covered, and that are covered still.
    covered: Bitboard,
    shut_in_before: u32,
    steps: u32,
    made_holes: bool,
    /// A payoff has cleared some of it, or a spin could not have been made without it.
    has_served: bool,
    /// A spin has gone under it.
    was_roof: bool,
    /// How many T-spins of two or three lines have been made since the move.
    spins: u32,
    has_wasted_a_line: bool,
    /// A piece that nobody could have counted on has filled its hole.
    was_lucky: bool,
}

impl Trace {
    pub fn new(LaterMove { placement, before, .. }: &LaterMove) -> Self {
        let (own, heights) = (cells_of(*placement), surface::heights(before));
        let is_covered =
            |x: usize, y: usize| y >= heights[x] && own.rows()[y..].iter().any(|row| row >> x & 1 == 1);
        let row =
            |y: usize| (0..WIDTH).map(|x| u16::from(is_covered(x, y)) << x).sum::<u16>() & !own.rows()[y];
        let covered = Bitboard::from_rows((0..own.height()).map(row));
        Self { own, covered, shut_in_before: surface::shut_in(before), ..Self::default() }
    }

    pub fn is_gone(&self) -> bool {
        self.own.is_empty()
    }

    fn is_needed_for(&self, step: &LaterMove, position: &Position) -> bool {
        let mut ways = Vec::new();
        position.movement().generate(
            &keep(&step.before, |y| !self.own.rows()[y]),
            step.placement.piece(),
            &mut ways,
        );
        !ways.contains(&step.placement)
    }

    /// Call this with each move in turn, starting with the traced one. `position` is what the player saw before that
    /// one.
    pub fn follow(&mut self, step: &LaterMove, position: &Position) {
        let (is_later, clear, own) = (self.steps > 0, step.clear, step.lower(&self.own));
        let (is_spin, goes_under) =
            (clear.spin != Spin::None && clear.lines > 0, !self.covered.fits(step.placement));
        self.has_served |= step.pays && surface::cells(&own) < surface::cells(&self.own);
        self.has_served |= is_later && is_spin && (goes_under || self.is_needed_for(step, position));
        self.was_roof |= is_spin && goes_under;
        self.spins += u32::from(clear.spin == Spin::Full && clear.lines >= 2);
        self.has_wasted_a_line |= clear.lines > 0 && !step.pays;
        self.was_lucky |= goes_under && clear.lines == 0 && !was_due(position, step.placement.piece());

        let holes = surface::covered(&step.after());
        (self.own, self.covered) = (own, keep(&step.lower(&self.covered), |y| holes.rows()[y]));
        self.made_holes |= !is_later && !self.covered.is_empty();
        self.steps += 1;
    }

    /// Whether the traced move had a part in `step`, which is a payoff and was the last to be followed.
    pub fn has_part_in(&self, step: &LaterMove) -> bool {
        self.has_served && (!self.made_holes || self.meant_its_holes(step))
    }

    /// Whether the traced move had a part in the game's opener, whose last move is `step`. An opener is built as a
    /// whole, so only a hole can count against it.
    pub fn has_part_in_opener(&self, step: &LaterMove) -> bool {
        let is_used_up = self.was_roof || surface::cells(&self.covered) <= UNDER_OVERHANG;
        !self.made_holes
            || is_used_up && !self.was_lucky && (self.spins >= 2 || step.value >= -DOUBLE_IS_WORTH)
    }

    /// A good player turns most misdrops into some spin. So the holes must be used up, with nothing wasted and nothing
    /// else shut in, by a payoff that is worth building for.
    fn meant_its_holes(&self, step: &LaterMove) -> bool {
        let (clear, left) = (step.clear, surface::cells(&self.covered));
        let is_spin_of = |lines| clear.spin == Spin::Full && clear.lines == lines;
        let is_double_for_it = self.was_roof && left <= UNDER_OVERHANG || self.spins >= 2 && left == 0;
        let is_worth_it = clear.perfect
            || clear.combo >= BUILT_COMBO && left == 0
            || is_spin_of(3) && (self.was_roof || left <= UNDER_OVERHANG)
            || is_spin_of(2) && is_double_for_it && step.value >= -DOUBLE_IS_WORTH;
        let is_clean = !self.has_wasted_a_line && surface::shut_in(&step.after()) <= self.shut_in_before;
        is_worth_it && is_clean && !self.was_lucky
    }
}
