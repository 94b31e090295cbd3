//! The search past the pieces in view. The likeliest first moves are each played on through the same *deals*, which
//! are orders that the bag may bring, and the one that does best on average is chosen.

use std::cmp::Reverse;

use oorandom::Rand32;
use tetris_core::modern::Tetromino;

use super::tree::{Line, Node, Tree};
use crate::position::Bag;

/// The contenders are drawn from this many of the best positions at the horizon.
const LEAVES: usize = 400;
const MAX_CONTENDERS: usize = 4;
/// A first move contends only if its line in view is within this of the best.
const MARGIN: i32 = 1500;
const LEAVES_A_CONTENDER: usize = 24;
/// The pieces in a deal, and the width of the beam through them.
const DEAL_LENGTH: usize = 4;
const DEAL_WIDTH: u32 = 8;
/// The line in view counts as much as this many deals, so that the luck of the first few does not decide.
const PRIOR_DEALS: i64 = 3;

/// A first move, with the best positions that it leads to by the end of the pieces in view.
struct Contender {
    line: Line,
    leaves: Vec<Node>,
    /// The sum of its values over the deals so far.
    total: i64,
}

pub(super) struct Speculation {
    /// The best so far comes first.
    contenders: Vec<Contender>,
    bag: Bag,
    deals: u32,
    valued: u32,
}

impl Speculation {
    /// `bag` is what follows the tree's pieces.
    pub fn new(tree: &mut Tree, bag: Bag) -> Self {
        let mut contenders = Vec::<Contender>::new();
        for (leaf, line) in tree.take_leaves().take(LEAVES) {
            let has_room = contenders.len() < MAX_CONTENDERS
                && contenders.first().is_none_or(|best| best.line.value - line.value <= MARGIN);
            match contenders.iter_mut().find(|known| known.line.placements[0] == line.placements[0]) {
                Some(known) if known.leaves.len() < LEAVES_A_CONTENDER => known.leaves.push(leaf),
                None if has_room => contenders.push(Contender {
                    total: PRIOR_DEALS * i64::from(line.value),
                    line,
                    leaves: vec![leaf],
                }),
                _ => {}
            }
        }
        Self { contenders, bag, deals: 0, valued: 0 }
    }

    pub fn valued(&self) -> u32 {
        self.valued
    }

    pub fn has_choice(&self) -> bool {
        self.contenders.len() > 1
    }

    /// Plays every contender through one more deal.
    pub fn deal(&mut self, tree: &Tree) {
        let (queue, bag) = deal(self.bag, self.deals);
        for contender in &mut self.contenders {
            let mut beyond = tree.continued(&contender.leaves, &queue, bag);
            beyond.sweep(DEAL_WIDTH);
            contender.total += i64::from(beyond.best().map_or(contender.line.value, |line| line.value));
            self.valued += beyond.valued().max(1);
        }
        self.deals += 1;

        self.contenders.sort_by_key(|contender| Reverse(contender.total));
    }

    /// The best line in view after the best first move. There is none if every line tops out.
    pub fn best(&self) -> Option<Line> {
        self.contenders.first().map(|best| best.line.clone())
    }
}

/// The deal with this number, and the bag that it leaves. Each run of seven deals turns one shuffle round, so that every
/// piece comes as often early as late.
fn deal(mut bag: Bag, number: u32) -> (Vec<Tetromino>, Bag) {
    let (mut random, mut queue) = (Rand32::new((number / 7).into()), Vec::new());
    while queue.len() < DEAL_LENGTH {
        let mut order: Vec<_> = bag.pieces().collect();
        order.sort_by_cached_key(|_| random.rand_u32());
        order.rotate_left(number as usize % bag.len());
        for piece in order.into_iter().take(DEAL_LENGTH - queue.len()) {
            queue.push(piece);
            bag = bag.without(piece);
        }
    }
    (queue, bag)
}
