//! What a move earns, and what a position promises. Values are in thousandths of a line of attack.

pub(crate) mod features;
pub(crate) mod network;
mod streak;
mod weights;

use tetris_core::modern::Tetromino;

use self::features::{Features, Forecast};
pub use self::network::Network;
use self::network::Sums;
pub(crate) use self::streak::StreakValues;
pub use self::weights::{StackWeights, Weights};
use crate::position::{Bag, NodeState};

/// Values the positions at one depth of a search, which share what is known of the pieces to come.
pub(crate) struct Evaluator<'a> {
    network: &'a Network,
    outlook: Sums,
    features: Features,
    network_share: i32,
    stack: Option<StackWeights>,
}

impl<'a> Evaluator<'a> {
    pub fn new(network: &'a Network, weights: &Weights, queue: &[Tetromino], bag: Bag) -> Self {
        Self::with_forecast(
            network,
            weights,
            queue,
            bag,
            if weights.no_garbage { Forecast::NoGarbage } else { Forecast::Garbage },
        )
    }

    pub fn with_forecast(
        network: &'a Network,
        weights: &Weights,
        queue: &[Tetromino],
        bag: Bag,
        forecast: Forecast,
    ) -> Self {
        let mut features = Features::new();
        features.add_outlook(queue, bag, forecast);
        let outlook = network.add(Sums::ZERO, features.indices());
        Self { network, outlook, features, network_share: weights.network_share, stack: weights.stack }
    }

    #[inline(always)]
    pub fn value(&mut self, state: &NodeState) -> i32 {
        let mut value = self.stack.as_ref().map_or(0, |weights| weights.value(&state.stack));
        if self.network_share != 0 {
            self.features.clear();
            self.features.add_state(state);
            let sums = self.network.add(self.outlook, self.features.indices());
            value += self.network.value(&sums) * self.network_share / 100;
        }
        value
    }
}
