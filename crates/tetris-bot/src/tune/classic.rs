//! Tunes the Classic network: it learns what each piece costs on a stack, given what it says of the stacks that follow.
//!
//! This is relative value iteration, since a game has no last move from which to count.

use std::collections::VecDeque;
use std::thread;

use fearless_simd::Level;
use oorandom::Rand32;

use super::adam::Adam;
use super::layers::{self, BATCH, DECAY};
use crate::classic::features::{FEATURES, Features};
use crate::classic::network::{GOOD_STACK, HEADS, QUAD, ROOT_OF_QUAD, Speed};
use crate::classic::search::{Child, Node, ROLLS, Search, odds};
use crate::classic::stack::{KINDS, Kind, Stack, WIDTH};
use crate::classic::{Hands, Network};

/// For each of the network's speeds: taps a second and a level that give it, and how many games are played at once.
const GAMES: [(u32, u32, usize); Speed::ALL.len()] =
    [(20, 18, 80), (12, 18, 200), (10, 18, 80), (12, 19, 200), (10, 19, 80), (15, 29, 50), (12, 29, 70)];
const PIECES_A_ROUND: usize = 6;
/// How many times a sample is gone over, on average, and for how many rounds it is kept.
const REPEATS: usize = 5;
const ROUNDS_KEPT: usize = 6;
/// Each game drops so many pieces in 1,000 anywhere at all, so that the stacks of people are learned too.
const MISDROPS: [u32; 5] = [0, 0, 3, 10, 50];
/// A game starts afresh after this many pieces, on average.
const PIECES_A_GAME: u32 = 400;
/// Left alone, the network learns to survive and never finds a quad. So it is also charged, at each piece, for each row that
/// has a hole or blocks the right column. The charge falls from the first of these to the second, which keeps the search's
/// optimism about untidy stacks from building up.
const CHARGE: (f32, f32) = (50.0, 12.0);
/// At its pace, the charge would reach 0 in this many rounds.
const CHARGE_ROUNDS: f32 = 150.0;
/// A stack is very good if only one in this many is better.
const GOOD_ONE_IN: usize = 8;

#[derive(Clone, Copy)]
struct Sample {
    stack: Stack,
    speed: Speed,
    costs: [i32; KINDS],
}

#[derive(Clone, Copy, Default)]
struct SelfPlay {
    stack: Stack,
    kind: Kind,
}

/// The games at one speed.
struct Table {
    hands: Hands,
    level: u32,
    games: Vec<SelfPlay>,
    random: Rand32,
}

impl Table {
    fn play(&mut self, network: &Network, charge: i32) -> Vec<Sample> {
        let (search, mut samples) = (Search::new(network, self.hands, self.level, 0, None), Vec::new());
        for (game, misdrops) in self.games.iter_mut().zip(MISDROPS.into_iter().cycle()) {
            for _ in 0..PIECES_A_ROUND {
                game.step(&search, misdrops, &mut self.random, &mut samples);
            }
        }
        for sample in &mut samples {
            sample.costs = sample.costs.map(|cost| cost + charge * untidy_rows(&sample.stack));
        }
        let mut means: Vec<_> =
            samples.iter().map(|sample| sample.costs.iter().sum::<i32>() / KINDS as i32).collect();
        let shift = GOOD_STACK - *means.select_nth_unstable(samples.len() / GOOD_ONE_IN).1;
        for cost in samples.iter_mut().flat_map(|sample| &mut sample.costs) {
            *cost = (*cost + shift).clamp(0, search.speed.top_out);
        }
        samples
    }
}

fn untidy_rows(stack: &Stack) -> i32 {
    let mut roof = 0;
    let is_untidy = |&&row: &&u16| {
        roof |= row;
        roof != row || row >> (WIDTH - 1) == 1
    };
    stack.rows.iter().rev().filter(is_untidy).count() as i32
}

fn sample(search: &Search, stack: Stack) -> (Sample, [Vec<Child>; KINDS]) {
    let children = std::array::from_fn(|kind| search.children(&Node { stack, lines: 0 }, kind));
    let costs = std::array::from_fn(|kind| search.cost_of_piece(&children[kind], kind, 0));
    (Sample { stack, speed: search.speed, costs }, children)
}

impl SelfPlay {
    fn step(&mut self, search: &Search, misdrops: u32, random: &mut Rand32, samples: &mut Vec<Sample>) {
        let (own, mut all_children) = sample(search, self.stack);
        let (children, mut roll) = (&mut all_children[self.kind], random.rand_range(0..ROLLS as u32) as i32);
        let is_rolled = |&next: &Kind| {
            roll -= odds(self.kind, next);
            roll < 0
        };
        let next = (0..KINDS).find(is_rolled).unwrap_or(0);
        children.sort_by_key(|child| child.costs[next]);
        samples.push(own);
        let mut pick = |among: usize| {
            children.get(random.rand_range(0..among.min(children.len()).max(1) as u32) as usize)
        };
        // A search also has to judge the moves that are not played, and above all the ones that nearly are. Too many
        // of them would drown out the errors that the games themselves run into.
        let (near, any) = (pick(5), pick(usize::MAX));
        let other = [near, near, any].get(random.rand_range(0..8) as usize).copied().flatten();
        samples.extend(other.map(|child| sample(search, child.node.stack).0));
        let played = if random.rand_range(0..1000) < misdrops { any } else { children.first() };
        let played = played.filter(|_| random.rand_range(0..PIECES_A_GAME) > 0);
        *self = Self { stack: played.map_or_else(Stack::default, |child| child.node.stack), kind: next };
    }
}

pub struct Tuner {
    layers: Adam,
    tables: Vec<Table>,
    samples: VecDeque<Sample>,
    random: Rand32,
}

impl Tuner {
    pub fn new(seed: u64) -> Self {
        let mut random = Rand32::new(seed);
        let table = |(rate, level, games)| Table {
            hands: Hands::Taps(rate),
            level,
            games: vec![SelfPlay::default(); games],
            random: Rand32::new(random.rand_u32().into()),
        };
        let tables = GAMES.map(table).into();
        let mut layers = layers::random(FEATURES, HEADS, &mut random);
        // Each round builds on the last, so the average must not lag far behind.
        layers.least_share = 0.02;
        Self { layers, tables, samples: VecDeque::new(), random }
    }

    /// The network so far, as [`Network::from_bytes`] reads it.
    pub fn bytes(&self) -> Vec<u8> {
        self.layers.to_bytes().collect()
    }

    /// Plays and learns one of so many rounds. The rate falls, so that the network settles. Returns the root of the mean
    /// squared error.
    pub fn run(&mut self, round: u32, rounds: u32) -> f32 {
        let network = &Network::from_bytes(&self.bytes()).expect("there is a byte for each weight");
        let left = (rounds - round) as f32 / rounds as f32;
        let charge = (CHARGE.0 * (1.0 - round as f32 / CHARGE_ROUNDS)).max(CHARGE.1) as i32;
        let new: Vec<_> = thread::scope(|scope| {
            let players: Vec<_> = self
                .tables
                .iter_mut()
                .map(|table| scope.spawn(move || table.play(network, charge)))
                .collect();
            players.into_iter().flat_map(|player| player.join().expect("self-play does not panic")).collect()
        });
        self.samples.extend(&new);
        self.samples.drain(..self.samples.len().saturating_sub(ROUNDS_KEPT * new.len()));
        self.learn((new.len() * REPEATS).div_ceil(BATCH), 0.00002 + 0.0007 * left * left)
    }

    fn learn(&mut self, batches: usize, rate: f32) -> f32 {
        let (mut features, mut squares) = (Features::default(), 0.0);
        fearless_simd::dispatch!(Level::new(), _ => for _ in 0..batches {
            for _ in 0..BATCH {
                let sample = &self.samples[self.random.rand_range(0..self.samples.len() as u32) as usize];
                let roots = sample.costs.map(|cost| ROOT_OF_QUAD as f32 * (cost as f32 / QUAD as f32).sqrt());
                features.describe(&sample.stack, sample.speed);
                squares += layers::observe(&mut self.layers, &features.0, sample.speed.first_head(), &roots);
            }
            self.layers.step(rate, DECAY);
        });
        (squares / (batches * BATCH * KINDS) as f32).sqrt()
    }
}
