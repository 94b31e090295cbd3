//! Tunes the network by self-play: it learns to predict, with no search, what a search with it would find.
//!
//! This is fitted value iteration. Every search gives a sample, so minutes do what days of matches would. Floats and
//! threads are used here alone. Neither the machine nor its number of cores changes the result.

mod adam;
pub mod classic;
mod layers;
mod learner;
mod sample;
mod self_play;
mod starts;

use std::collections::VecDeque;
use std::thread;

use oorandom::Rand32;
use tetris_core::modern::Scoring;

use self::learner::Learner;
use self::sample::Sample;
use self::self_play::{Experience, SelfPlay};
use crate::eval::{Aim, Evaluation, Network, StackWeights, Weights};
use crate::position::Rules;
use crate::search::Model;
use crate::{Moves, Position};

/// What is played in each round, with its percentage of the searches.
const GAMES: [(Aim, Scoring, usize); 6] = [
    (Aim::Versus, Scoring::STANDARD, 32),
    (Aim::Versus, Scoring::LEAGUE, 32),
    (Aim::Attack, Scoring::STANDARD, 7),
    (Aim::Attack, Scoring::LEAGUE, 4),
    (Aim::Points, Scoring::STANDARD, 10),
    (Aim::Dig, Scoring::STANDARD, 15),
];
/// How many times a sample is gone over, on average.
const REPEATS: usize = 5;
const MAX_SAMPLES: usize = 4_000_000;

/// One round of play and learning.
#[derive(Clone, Copy, Debug)]
pub struct RoundSettings {
    /// How many positions to search.
    pub searches: usize,
    /// The width of those searches.
    pub width: u32,
    /// The learning rate.
    pub rate: f32,
}

impl RoundSettings {
    /// The settings for one of so many rounds. Searches widen up to `width` as the network gets good enough to gain by it,
    /// and the rate falls so that it settles.
    pub fn scheduled(round: u32, rounds: u32, width: u32) -> Self {
        let (first, rise) = (width.div_ceil(4), width + 1 - width.div_ceil(4));
        let left = (rounds - round) as f32 / rounds as f32;
        Self { searches: 10_000, width: first + rise * round / rounds, rate: 0.00002 + 0.0008 * left }
    }
}

pub struct Tuner {
    learner: Learner,
    samples: VecDeque<Sample>,
    /// What the last round played, which the next one learns.
    latest: Experience,
    random: Rand32,
    openings: Vec<Position>,
    only: Option<Scoring>,
    /// Whether the network can play yet. Until then, a plain judgement of the stack does.
    can_play: bool,
}

impl Tuner {
    /// Goes on from `network`, or starts from nothing.
    pub fn new(network: Option<&Network>, seed: u64) -> Self {
        let mut random = Rand32::new(seed);
        let learner = network.map_or_else(|| Learner::random(&mut random), Learner::resume);
        let (samples, latest) = Default::default();
        Self {
            learner,
            samples,
            latest,
            random,
            openings: Vec::new(),
            only: None,
            can_play: network.is_some(),
        }
    }

    /// Also plays on from these positions. Their queues are ignored, and pieces are drawn from their bags.
    #[must_use]
    pub fn with_openings(self, openings: Vec<Position>) -> Self {
        Self { openings, ..self }
    }

    /// Given a scoring, plays only by the one that has its spins.
    #[must_use]
    pub fn with_scoring(self, only: Option<Scoring>) -> Self {
        Self { only, ..self }
    }

    pub fn network(&self) -> Network {
        self.learner.network()
    }

    /// Plays a round, and meanwhile learns from the rounds before. Returns the root of the mean squared error, which
    /// the first round does not have.
    pub fn run(&mut self, round: RoundSettings) -> Option<f32> {
        let network = self.network();
        let Self { learner, samples, latest, random, openings, only, can_play } = self;
        let is_wanted = |game: &&(Aim, Scoring, usize)| only.is_none_or(|only| only.spins == game.1.spins);
        let (error, found) = thread::scope(|scope| {
            let start = |&(aim, scoring, percent)| {
                let mut weights = Weights::of(aim);
                if !*can_play {
                    weights.evaluation = Evaluation::Stack(StackWeights::TIDY);
                }
                let self_play = SelfPlay {
                    model: Model::new(&weights, Rules::new(scoring, Moves::default()), &network),
                    aim,
                    width: round.width,
                    openings,
                    random: Rand32::new(random.rand_u32().into()),
                    found: Experience::default(),
                };
                scope.spawn(move || self_play.play(round.searches * percent / 100))
            };
            let players: Vec<_> = GAMES.iter().filter(is_wanted).map(start).collect();
            let error = learn(learner, samples, std::mem::take(latest), round.rate, random);
            (
                error,
                players
                    .into_iter()
                    .map(|player| player.join().expect("self-play does not panic"))
                    .collect::<Vec<_>>(),
            )
        });
        for Experience { samples, choices } in found {
            latest.samples.extend(samples);
            latest.choices.extend(choices);
        }
        *can_play |= error.is_some();
        error
    }
}

fn learn(
    learner: &mut Learner,
    samples: &mut VecDeque<Sample>,
    mut new: Experience,
    rate: f32,
    random: &mut Rand32,
) -> Option<f32> {
    let added = Some(new.samples.len()).filter(|&added| added > 0)?;
    // Old samples came from a weaker network, above all early on. So seven are dropped for every eight that are added.
    let dropped = (added * 7 / 8).max((samples.len() + added).saturating_sub(MAX_SAMPLES));
    samples.drain(..dropped.min(samples.len()));
    samples.extend(new.samples);
    new.choices.sort_by_cached_key(|_| random.rand_u32());
    learner.learn_choices(&new.choices, rate);
    Some(learner.learn_values(samples, added * REPEATS, rate, random))
}
