//! Playing given moves forward in the search's own model of the game.

use tetris_core::modern::Tetromino;

use crate::position::{MoveResult, NodeState, Position, Rules};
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
        // Each move names its own piece, so the reserve does not matter.
        Self { state: position.node_state(Tetromino::T), rules: position.rules() }
    }

    pub fn board(&self) -> Bitboard {
        self.state.stack.board()
    }

    /// The rows of garbage that are still queued.
    pub fn incoming(&self) -> u32 {
        self.state.incoming.into()
    }

    pub fn is_back_to_back(&self) -> bool {
        self.state.streak > 0
    }

    /// Locks a piece, whose cells must be free.
    pub fn play(&mut self, placement: Placement) -> MoveResult {
        self.state.play(placement.piece(), placement, &self.rules)
    }
}
