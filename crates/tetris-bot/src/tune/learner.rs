//! A floating-point copy of the network, and how each sample changes it.

use std::collections::VecDeque;

use fearless_simd::Level;
use oorandom::Rand32;

use super::adam::Adam;
use super::layers::{self, BATCH, DECAY};
use super::sample::{Choice, Sample};
use crate::eval::aim::Head;
use crate::eval::features::{FEATURES, Features};
use crate::eval::layers::{HIDDEN, ONE};
use crate::eval::network::{Network, ROWS};
use crate::eval::policy::{POLICIES, POLICY_FEATURES, POLICY_ONE, Policy, Surface};

const POLICY_BATCH: usize = 256;
/// The policy's weights are larger than the network's, so they are learned this many times as fast.
const POLICY_PACE: f32 = 30.0;
const POLICY_DECAY: f32 = 0.002;

pub(super) struct Learner {
    network: Adam,
    policies: Adam,
}

impl Learner {
    pub fn random(random: &mut Rand32) -> Self {
        Self {
            network: layers::random(FEATURES, Head::COUNT, random),
            policies: Adam::new(vec![0.0; POLICIES * POLICY_FEATURES], POLICY_ONE),
        }
    }

    pub fn resume(network: &Network) -> Self {
        let bytes = network.to_bytes();
        let (rows, policies) = bytes.split_at(ROWS * HIDDEN);
        Self { network: Adam::from_bytes(rows, ONE), policies: Adam::from_bytes(policies, POLICY_ONE) }
    }

    pub fn network(&self) -> Network {
        let bytes: Vec<_> = self.network.to_bytes().chain(self.policies.to_bytes()).collect();
        Network::from_bytes(bytes[..].try_into().expect("there is a byte for each weight"))
    }

    /// Learns from about `visits` of the samples, drawn at random. Returns the root of the mean squared error.
    pub fn learn_values(
        &mut self,
        samples: &VecDeque<Sample>,
        visits: usize,
        rate: f32,
        random: &mut Rand32,
    ) -> f32 {
        let (batches, mut features, mut squares) = (visits.div_ceil(BATCH), Features::new(), 0.0);
        fearless_simd::dispatch!(Level::new(), _ => for _ in 0..batches {
            // Fetching a whole batch first lets the waits for memory overlap.
            let batch: Vec<_> = (0..BATCH).map(|_| samples[random.rand_range(0..samples.len() as u32) as usize].clone()).collect();
            for (index, sample) in batch.iter().enumerate() {
                sample.write_features(index % 2 == 1, &mut features);
                let head = FEATURES + sample.head as usize;
                squares += layers::observe(&mut self.network, features.indices(), head, &[sample.value]);
            }
            self.network.step(rate, DECAY);
        });
        (squares / (batches * BATCH) as f32).sqrt()
    }

    /// Makes the policy likelier to keep the moves that were chosen, by the softmax of its scores.
    pub fn learn_choices(&mut self, choices: &[Choice], rate: f32) {
        for batch in choices.chunks(POLICY_BATCH) {
            for Choice { state, next, head, moves, best } in batch {
                let (surface, first) = (Surface::of(state, *next), Policy::index(*head) * POLICY_FEATURES);
                let (weights, gradient) =
                    (&self.policies.weights[first..], &mut self.policies.gradient[first..]);
                let facts: Vec<_> = moves.iter().map(|&placement| surface.facts(placement)).collect();
                let odds: Vec<_> = facts
                    .iter()
                    .map(|facts| libm::expf(facts.iter().map(|&fact| weights[fact]).sum()))
                    .collect();
                let total: f32 = odds.iter().sum();
                for ((placement, facts), odds) in moves.iter().zip(facts).zip(odds) {
                    let error = odds / total - f32::from(placement == best);
                    facts.into_iter().for_each(|fact| gradient[fact] += error);
                }
            }
            self.policies.step(rate * POLICY_PACE, POLICY_DECAY);
        }
    }
}
