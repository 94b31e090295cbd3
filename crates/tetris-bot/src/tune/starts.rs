//! Where games of self-play begin. The bot alone would seldom reach the stacks that people build, and so never learn what
//! they are worth.

use arrayvec::ArrayVec;
use oorandom::Rand32;
use tetris_core::modern::{Tetromino, WIDTH};

use super::sample::Scenario;
use crate::position::stack::Stack;
use crate::position::{Bag, NodeState};
use crate::{Bitboard, Position};

pub(super) fn below(random: &mut Rand32, end: usize) -> usize {
    random.rand_range(0..end as u32) as usize
}

pub(super) fn draw(random: &mut Rand32, bag: &mut Bag) -> Tetromino {
    let piece = bag.pieces().nth(below(random, bag.len())).expect("a bag is never empty");
    *bag = bag.without(piece);
    piece
}

/// The position with no next piece in view. Its queue is ignored, and with nothing in hold a piece is drawn.
pub(super) fn from_position(random: &mut Rand32, position: &Position) -> Scenario {
    let mut bag = position.bag.unwrap_or(Bag::FULL);
    let reserve = position.hold.unwrap_or_else(|| draw(random, &mut bag));
    Scenario { state: position.node_state(reserve), queue: ArrayVec::new(), bag }
}

pub(super) fn empty(random: &mut Rand32) -> Scenario {
    from_position(random, &Position::new(Bitboard::EMPTY, []))
}

/// A stack beside a well of one to four columns. A wide well has a few cells at its foot, for a combo.
pub(super) fn with_well(random: &mut Rand32) -> Scenario {
    let width = 1 + below(random, 4);
    let left = [0, WIDTH - width, below(random, WIDTH - width + 1)][below(random, 3)];
    let rows = 1 + below(random, 15);
    let mut columns = [0; WIDTH].map(|_| (1 << (rows + below(random, 3))) - 1);
    columns[left..left + width].fill(0);
    for _ in (0..3).filter(|_| width > 1) {
        let x = left + below(random, width - 1);
        columns[x] = columns[x] << 1 | 1;
    }
    let mut scenario = empty(random);
    (0..below(random, 7)).for_each(|_| _ = draw(random, &mut scenario.bag));
    scenario.state =
        NodeState { stack: Stack::from_columns(columns), streak: below(random, 2) as u8, ..scenario.state };
    scenario
}
