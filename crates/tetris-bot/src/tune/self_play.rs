//! Self-play that yields positions, each with the value that a search found for it.

use oorandom::Rand32;
use tetris_core::modern::Tetromino;
use tetris_core::modern::WIDTH;

use crate::Placement;
use crate::eval::features::{Features, Forecast};
use crate::eval::{Evaluator, Network, StreakValues, Weights};
use crate::placement::mirror;
use crate::position::stack::Stack;
use crate::position::{Bag, MoveResult, NodeState, OpeningPhase, Rules};
use crate::search::Tree;

/// The moves that a player can plan: one for each next piece, and one for the piece in play.
const HORIZON: usize = 6;
/// Sizes of garbage batches, about as often as strong play sends them.
const BATCHES: [u8; 16] = [1, 1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 5, 5, 5, 7];
/// The batches of garbage that arrive in a hundred pieces.
const PRESSURE: usize = 14;
const TURNS_A_GAME: u32 = 30;

/// A position as the search meets it: some moves ahead, where fewer next pieces are known.
#[derive(Clone)]
pub(super) struct Scenario {
    state: NodeState,
    queue: Vec<Tetromino>,
    bag: Bag,
    forecast: Forecast,
}

pub(super) struct Sample {
    scenario: Scenario,
    /// What a search found the position to be worth, in lines of attack.
    pub value: f32,
}

impl Sample {
    fn new(scenario: Scenario, value: i32) -> Self {
        Self { scenario, value: value as f32 / 1000.0 }
    }

    /// The game is all but the same in a mirror, so each sample can also be used mirrored.
    pub fn write_features(&self, mirrored: bool, features: &mut Features) {
        let Scenario { mut state, ref queue, bag, forecast } = self.scenario;
        let flip = |piece| if mirrored { mirror(piece) } else { piece };
        if mirrored {
            state.stack = state.stack.mirrored();
        }
        state.reserve = flip(state.reserve);
        let queue: Vec<_> = queue.iter().copied().map(flip).collect();
        features.clear();
        features.add_outlook(&queue, bag.pieces().map(flip).collect(), forecast);
        features.add_state(&state);
    }
}

impl Scenario {
    fn play(&mut self, placement: Placement, rules: &Rules) -> MoveResult {
        self.state.play(self.queue.remove(0), placement, rules)
    }
}

pub(super) struct SelfPlay<'a> {
    pub network: &'a Network,
    pub weights: Weights,
    pub rules: Rules,
    pub width: u32,
    pub random: &'a mut Rand32,
}

impl<'a> SelfPlay<'a> {
    /// Plays a game a whole line at a time. The pieces after each line are drawn only once it is
    /// chosen; otherwise a risky shape would be seen only when the pieces happened to fit it.
    pub fn play_game(&mut self, samples: &mut impl Extend<Sample>) {
        let mut scenario = self.opening();
        for _ in 0..TURNS_A_GAME {
            let Some(line) = self.sample(&mut scenario, samples) else { return };
            let detours = [0; 2].map(|_| self.below(HORIZON));
            for (depth, placement) in line.into_iter().enumerate() {
                for _ in detours.iter().filter(|&&detour| detour == depth) {
                    self.sample_detour(scenario.clone(), samples);
                }
                scenario.play(placement, &self.rules);
            }
        }
    }

    fn opening(&mut self) -> Scenario {
        let mut bag = Bag::FULL;
        let reserve = self.draw(&mut bag);
        let state = NodeState {
            stack: Stack::default(),
            reserve,
            combo: 0,
            streak: 0,
            opening: OpeningPhase::default(),
            incoming: 0,
            grey: 0,
        };
        let forecast = if self.below(3) == 0 { Forecast::NoGarbage } else { Forecast::Garbage };
        let mut scenario = Scenario { state, queue: Vec::new(), bag, forecast };
        if self.below(5) == 0 {
            scenario.state.stack = self.combo_well();
        }
        scenario
    }

    /// A wide well with a few cells at its foot. Play would hardly stumble on one, and so never
    /// learn what a long combo is worth.
    fn combo_well(&mut self) -> Stack {
        let width = 2 + self.below(3);
        let (left, rows) = (self.below(WIDTH - width + 1), 2 + self.below(14));
        let mut columns = [0; WIDTH].map(|_| (1 << (rows + self.below(3))) - 1);
        columns[left..left + width].fill(0);
        for _ in 0..3 {
            let x = left + self.below(width - 1);
            columns[x] = columns[x] << 1 | 1;
        }
        Stack::from_columns(columns)
    }

    /// Makes a move that is good but seldom the best, as most of those that the search weighs are.
    fn sample_detour(&mut self, mut scenario: Scenario, samples: &mut impl Extend<Sample>) {
        let mut moves = self.tree(&scenario).first_move_values();
        moves.retain(|&(placement, _)| !scenario.clone().play(placement, &self.rules).topped_out);
        let among = [3, 6, 12, 40][self.below(4)].min(moves.len());
        if among > 0 {
            scenario.play(moves[self.below(among)].0, &self.rules);
            self.sample(&mut scenario, samples);
        }
    }

    /// Lets chance deal pieces and garbage, searches, and records the value. Returns the best line,
    /// unless the game is lost.
    fn sample(
        &mut self,
        scenario: &mut Scenario,
        samples: &mut impl Extend<Sample>,
    ) -> Option<Vec<Placement>> {
        let before = scenario.clone();
        while scenario.queue.len() < HORIZON {
            scenario.queue.push(self.draw(&mut scenario.bag));
        }
        let luck = (scenario.forecast == Forecast::Garbage).then(|| self.send_garbage(scenario, &before));
        let best = if scenario.state.stack.blocks_entry(0) {
            None
        } else {
            let mut tree = self.tree(scenario);
            tree.sweep(self.width);
            tree.best()
        };
        // The search adds the streak's worth to what the network says, so the network learns the rest.
        let streak_value =
            StreakValues::new(&self.rules.scoring, self.weights.attack).of(scenario.state.streak);
        let value = best.as_ref().map_or(self.weights.top_out, |best| best.value - streak_value);
        if luck.is_some() && best.is_some() {
            let after =
                Scenario { state: scenario.state, forecast: Forecast::NoGarbageSoon, ..before.clone() };
            samples.extend([Sample::new(after, value)]);
        }
        samples.extend([Sample::new(before, value - luck.unwrap_or(0))]);
        best.map(|best| best.placements).filter(|line| line.len() == HORIZON)
    }

    /// Returns how much better this garbage looks than garbage does on average. Taking that from a
    /// sample leaves its mean as it is, and removes most of its noise.
    fn send_garbage(&mut self, scenario: &mut Scenario, before: &Scenario) -> i32 {
        const DRAWS: i32 = 64;
        let mut evaluator = Evaluator::with_forecast(
            self.network,
            &self.weights,
            &before.queue,
            before.bag,
            Forecast::NoGarbageSoon,
        );
        let (mut total, mut last) = (0, 0);
        for _ in 0..DRAWS {
            scenario.state = before.state;
            // The search looks a whole line ahead, so one sample stands for that many moves' garbage.
            for _ in 0..HORIZON {
                if self.below(100) < PRESSURE {
                    scenario.state.raise(BATCHES[self.below(BATCHES.len())], self.below(WIDTH));
                }
            }
            let is_lost = scenario.state.stack.blocks_entry(0);
            last = if is_lost { self.weights.top_out } else { evaluator.value(&scenario.state) };
            total += last;
        }
        last - total / DRAWS
    }

    fn tree(&self, scenario: &Scenario) -> Tree<'a> {
        let Scenario { state, queue, bag, forecast } = scenario;
        let mut moves = Vec::new();
        state.generate(queue[0], self.rules.movement, &mut moves);
        let weights = Weights { no_garbage: *forecast == Forecast::NoGarbage, ..self.weights };
        Tree::new(*state, &moves, (queue, *bag), self.rules, (&weights, self.network))
    }

    fn draw(&mut self, bag: &mut Bag) -> Tetromino {
        let piece = bag.pieces().nth(self.below(bag.len())).expect("a bag is never empty");
        *bag = bag.without(piece);
        piece
    }

    fn below(&mut self, end: usize) -> usize {
        self.random.rand_range(0..end as u32) as usize
    }
}
