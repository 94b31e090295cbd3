//! Playing given moves forward in the search's own model of the game.

use tetris_core::modern::Tetromino;

use crate::eval::{Evaluator, Network, StreakValues, Weights};
use crate::position::{Bag, MoveResult, NodeState, Position, Rules};
use crate::{Bitboard, Placement};

/// A stack that is played on as the search would play on it. Unlike [`Position::play`], it takes any piece whatever
/// the queue says, and it lets queued garbage rise, with its hole where the search assumes it to be.
#[derive(Clone, Debug)]
pub struct Rollout {
    state: NodeState,
    rules: Rules,
}

impl Rollout {
    pub fn new(position: &Position) -> Self {
        // The reserve matters only to `value`, which sets it.
        Self { state: position.node_state(Tetromino::T), rules: position.rules() }
    }

    pub fn board(&self) -> Bitboard {
        self.state.stack.board()
    }

    /// How many of the bottom rows are grey.
    pub fn grey_rows(&self) -> u32 {
        self.state.grey.into()
    }

    /// Locks a piece, whose cells must be free.
    pub fn play(&mut self, placement: Placement) -> MoveResult {
        self.state.play(placement.piece(), placement, &self.rules)
    }

    /// What the stack promises, with no look ahead, to a player who has the hold, the queue and the bag of `pieces`.
    pub fn value(&self, pieces: &Position, weights: &Weights) -> i32 {
        let known: Vec<_> = pieces.hold.into_iter().chain(pieces.queue.iter().copied()).collect();
        let Some((&reserve, queue)) = known.split_first() else { return 0 };
        let (state, scoring) = (NodeState { reserve, ..self.state }, &self.rules.scoring);
        let bag = pieces.bag.unwrap_or(Bag::FULL);
        Evaluator::new(Network::tuned_for(scoring), weights, queue, bag).value(&state)
            + StreakValues::new(scoring, weights.attack).of(state.streak)
    }
}
