//! What self-play gives the learner.

use arrayvec::ArrayVec;
use tetris_core::modern::Tetromino;

use crate::Placement;
use crate::eval::aim::Head;
use crate::eval::features::Features;
use crate::position::{Bag, MoveResult, NodeState, Rules};

/// The moves that a player can plan: one for each next piece, and one for the piece in play.
pub(super) const HORIZON: usize = 6;

/// A position as the search meets it: some moves ahead, where fewer next pieces are known.
#[derive(Clone)]
pub(super) struct Scenario {
    pub state: NodeState,
    pub queue: ArrayVec<Tetromino, HORIZON>,
    pub bag: Bag,
}

impl Scenario {
    pub fn play(&mut self, placement: Placement, rules: &Rules) -> MoveResult {
        self.state.play(self.queue.remove(0), placement, rules)
    }
}

#[derive(Clone)]
pub(super) struct Sample {
    pub scenario: Scenario,
    pub head: Head,
    /// What a search found the position to be worth, in the aim's unit.
    pub value: f32,
}

impl Sample {
    pub fn new(scenario: Scenario, head: Head, value: i32) -> Self {
        Self { scenario, head, value: value as f32 / 1000.0 }
    }

    /// The game is all but the same in a mirror, so each sample can also be used mirrored.
    #[inline(always)]
    pub fn write_features(&self, mirrored: bool, features: &mut Features) {
        let Scenario { mut state, mut queue, mut bag } = self.scenario.clone();
        if mirrored {
            (state.stack, state.reserve) = (state.stack.mirrored(), state.reserve.mirrored());
            queue.iter_mut().for_each(|piece| *piece = piece.mirrored());
            bag = bag.pieces().map(|piece| piece.mirrored()).collect();
        }
        features.clear();
        features.add_outlook(&queue, bag, self.head);
        features.add_state(&state);
    }
}

/// The move that a search found to be the best of these.
pub(super) struct Choice {
    pub state: NodeState,
    pub next: Tetromino,
    pub head: Head,
    pub moves: Vec<Placement>,
    pub best: Placement,
}
