//! Tunes the network by self-play: it learns to predict, with no search, what a search with it would find.
//!
//! This is fitted value iteration. Every search gives a sample, so minutes on one core do what days
//! of matches would. Floats are used here alone; the result is integers.

mod learner;
mod self_play;

use std::collections::VecDeque;

use oorandom::Rand32;
use tetris_core::modern::Scoring;

use self::learner::Learner;
use self::self_play::{Sample, SelfPlay};
use crate::Moves;
use crate::eval::features::Features;
use crate::eval::{Network, StackWeights, Weights};
use crate::position::Rules;

const BATCH: usize = 512;
/// How many times a sample is gone over, on average.
const REPEATS: usize = 6;
const MAX_SAMPLES: usize = 1_000_000;

/// One round of play and learning.
#[derive(Clone, Copy, Debug)]
pub struct RoundSettings {
    /// How many positions to search.
    pub samples: usize,
    /// The width of those searches.
    pub width: u32,
    /// The learning rate.
    pub rate: f32,
}

/// How a round went, in lines of attack.
#[derive(Clone, Copy, Debug)]
pub struct RoundReport {
    pub mean_value: f32,
    /// The root of the mean squared error.
    pub error: f32,
}

pub struct Tuner {
    learner: Learner,
    samples: VecDeque<Sample>,
    random: Rand32,
    scoring: Scoring,
    /// Whether the network can play yet. Until then, a plain judgement of the stack does.
    can_play: bool,
}

impl Tuner {
    /// Goes on from `network`, or starts from nothing.
    pub fn new(network: Option<&Network>, seed: u64) -> Self {
        let mut random = Rand32::new(seed);
        let learner = network.map_or_else(|| Learner::random(&mut random), Learner::resume);
        Self {
            learner,
            samples: VecDeque::new(),
            random,
            scoring: Scoring::STANDARD,
            can_play: network.is_some(),
        }
    }

    /// Plays by this scoring instead of the standard one.
    #[must_use]
    pub fn with_scoring(self, scoring: Scoring) -> Self {
        Self { scoring, ..self }
    }

    pub fn network(&self) -> Network {
        self.learner.network()
    }

    /// Plays a round, and then learns from it.
    pub fn run(&mut self, round: RoundSettings) -> RoundReport {
        let mean_value = self.play(round);
        let error = self.learn(round);
        self.can_play = true;
        RoundReport { mean_value, error }
    }

    /// The first half of a round: gathers samples by self-play, and returns their mean value.
    pub fn play(&mut self, round: RoundSettings) -> f32 {
        // Old samples came from a weaker network, above all early on. So three are dropped for every four that are
        // added.
        let old = self.samples.len();
        let forgotten = (round.samples * 3 / 4).max((old + round.samples).saturating_sub(MAX_SAMPLES));
        self.samples.drain(..forgotten.min(old));
        let weights = match self.can_play {
            true => Weights::VERSUS,
            false => Weights { network_share: 0, stack: Some(StackWeights::TIDY), ..Weights::VERSUS },
        };
        let (network, kept) = (self.network(), self.samples.len());
        let rules = Rules::new(self.scoring, Moves::default());
        let mut self_play =
            SelfPlay { network: &network, weights, rules, width: round.width, random: &mut self.random };
        while self.samples.len() <= kept + round.samples {
            self_play.play_game(&mut self.samples);
        }
        self.samples.range(kept..).map(|sample| sample.value).sum::<f32>()
            / (self.samples.len() - kept) as f32
    }

    /// The second half of a round: trains on the samples, and returns the root of the mean squared error.
    ///
    /// # Panics
    ///
    /// If [`play`](Self::play) has not yet gathered any.
    pub fn learn(&mut self, round: RoundSettings) -> f32 {
        let batches = (round.samples * REPEATS).div_ceil(BATCH).max(1);
        let (mut features, mut squares) = (Features::new(), 0.0);
        for _ in 0..batches {
            for index in 0..BATCH {
                let sample = &self.samples[self.random.rand_range(0..self.samples.len() as u32) as usize];
                sample.write_features(index % 2 == 1, &mut features);
                squares += self.learner.observe(features.indices(), sample.value).powi(2);
            }
            self.learner.step(round.rate);
        }
        (squares / (batches * BATCH) as f32).sqrt()
    }
}
