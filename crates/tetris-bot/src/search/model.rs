//! All that stays the same throughout a search: the rules, the aim and the network.

use std::sync::Arc;

use tetris_core::modern::{Spins, Tetromino};

use crate::eval::aim::Head;
use crate::eval::policy::Policy;
use crate::eval::{Estimator, Evaluation, Evaluator, Network, StreakValues, Weights};
use crate::position::{Bag, Rules};

/// Shares are in 1,024ths.
pub(super) const ONE: i32 = 1024;

#[inline(always)]
pub(super) fn scale(value: i32, share: i32) -> i32 {
    ((i64::from(value) * i64::from(share)) >> 10) as i32
}

#[derive(Clone)]
pub(crate) struct Model<'a> {
    pub weights: Weights,
    pub rules: Rules,
    pub streak_values: Arc<StreakValues>,
    pub network: &'a Network,
    /// The spins whose head of the network is asked.
    pub spins: Spins,
}

impl<'a> Model<'a> {
    pub fn new(weights: &Weights, rules: Rules, network: &'a Network) -> Self {
        // In overtime the opponent's attack grows too, so a clear is worth what it was against a safe stack.
        let attack = i64::from(weights.attack) * rules.multiplier.over as i64 / rules.multiplier.times as i64;
        Self {
            weights: Weights { attack: attack as i32, ..*weights },
            rules,
            streak_values: StreakValues::new(&rules.scoring, weights.attack).into(),
            network,
            spins: rules.scoring.spins,
        }
    }

    /// The evaluator for positions after which `queue` and then `bag` are to come.
    pub fn evaluator(&self, queue: &[Tetromino], bag: Bag) -> Evaluator<'a> {
        match self.weights.evaluation {
            Evaluation::Network(aim) => {
                Evaluator::Network(Estimator::new(self.network, Head::of(aim, self.spins), queue, bag).into())
            }
            Evaluation::Stack(weights) => Evaluator::Stack(weights),
            Evaluation::Nothing => Evaluator::Nothing,
        }
    }

    /// A policy knows only the moves that the network likes, so no other evaluation has one.
    #[inline(always)]
    pub fn policy(&self) -> Option<&'a Policy> {
        let Evaluation::Network(aim) = self.weights.evaluation else { return None };
        Some(&self.network.policies[Policy::index(Head::of(aim, self.rules.scoring.spins))])
    }
}
