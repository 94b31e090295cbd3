//! What a move earns, and what a position promises. Values are in thousandths of the aim's unit, such as a row of attack.

pub(crate) mod aim;
mod covered;
pub(crate) mod features;
pub(crate) mod layers;
pub(crate) mod network;
pub(crate) mod policy;
mod streak;
mod weights;

use tetris_core::modern::Tetromino;

pub use self::aim::Aim;
use self::aim::Head;
use self::features::Features;
use self::layers::Sums;
pub use self::network::Network;
pub(crate) use self::streak::StreakValues;
pub use self::weights::{Evaluation, StackWeights, Weights};
use crate::position::{Bag, NodeState};

/// The network's estimate for the positions at one depth of a search, which share what is known of the pieces to come.
pub(crate) struct Estimator<'a> {
    network: &'a Network,
    head: Head,
    outlook: Sums,
    features: Features,
}

impl<'a> Estimator<'a> {
    pub fn new(network: &'a Network, head: Head, queue: &[Tetromino], bag: Bag) -> Self {
        let mut features = Features::new();
        features.add_outlook(queue, bag, head);
        Self { network, head, outlook: network.add(Sums::ZERO, features.indices()), features }
    }

    #[inline(always)]
    pub fn value(&mut self, state: &NodeState) -> i32 {
        self.features.clear();
        self.features.add_state(state);
        self.network.value(&self.network.add(self.outlook, self.features.indices()), self.head)
    }
}

pub(crate) enum Evaluator<'a> {
    Network(Box<Estimator<'a>>),
    Stack(StackWeights),
    Nothing,
}

impl Evaluator<'_> {
    #[inline(always)]
    pub fn value(&mut self, state: &NodeState) -> i32 {
        match self {
            Self::Network(estimator) => estimator.value(state),
            Self::Stack(weights) => weights.value(&state.stack),
            Self::Nothing => 0,
        }
    }
}
