//! Self-play that yields positions, each with the value that a search found for it.

use fearless_simd::Level;
use oorandom::Rand32;
use tetris_core::modern::{DIG_ROWS_ON_BOARD, WIDTH};

use super::sample::{Choice, HORIZON, Sample, Scenario};
use super::starts::{self, below, draw};
use crate::eval::Estimator;
use crate::eval::aim::Head;
use crate::search::{Model, Tree};
use crate::{Aim, Placement, Position};

/// Sizes of garbage batches, about as often as strong play sends them.
const BATCHES: [u8; 16] = [1, 1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 5, 5, 5, 7];
/// The batches of garbage that rise in a hundred pieces.
const PRESSURE: usize = 14;

/// What a round of self-play yields.
#[derive(Default)]
pub(super) struct Experience {
    pub samples: Vec<Sample>,
    pub choices: Vec<Choice>,
}

pub(super) struct SelfPlay<'a> {
    pub model: Model<'a>,
    pub aim: Aim,
    pub width: u32,
    pub openings: &'a [Position],
    pub random: Rand32,
    pub found: Experience,
}

impl<'a> SelfPlay<'a> {
    /// Plays games until about this many positions have been searched.
    pub fn play(mut self, searches: usize) -> Experience {
        while self.found.choices.len() < searches {
            let (start, turns) = self.start();
            self.play_game(start, turns);
        }
        self.found
    }

    fn head(&self) -> Head {
        Head::of(self.aim, self.model.spins)
    }

    fn below(&mut self, end: usize) -> usize {
        below(&mut self.random, end)
    }

    /// A position to begin from, and for how many lines to play on. Most games are short, so that starts are varied.
    fn start(&mut self) -> (Scenario, u32) {
        match self.below(16) {
            _ if self.aim == Aim::Dig => (starts::empty(&mut self.random), 20),
            0..=1 => (starts::empty(&mut self.random), 24),
            2..=4 => (starts::with_well(&mut self.random), 4),
            _ if self.openings.is_empty() => (starts::empty(&mut self.random), 1),
            _ => {
                let opening = &self.openings[self.below(self.openings.len())];
                (starts::from_position(&mut self.random, opening), 1)
            }
        }
    }

    /// Plays a game a whole line at a time. The pieces after each line are drawn only once it is
    /// chosen; otherwise a risky shape would be seen only when the pieces happened to fit it.
    fn play_game(&mut self, mut scenario: Scenario, turns: u32) {
        let is_careless = self.below(3) == 0;
        for _ in 0..turns {
            let Some(line) = self.sample(&mut scenario) else { return };
            let (detour_at, mut detour) = (self.below(HORIZON), None);
            for (depth, placement) in line.into_iter().enumerate() {
                if depth == detour_at {
                    detour = self.detour(scenario.clone());
                }
                scenario.play(placement, &self.model.rules);
            }
            // A careless player goes on from a slip, and so gets the untidy stacks that people have.
            match detour {
                Some(slip) if is_careless && self.below(2) == 0 => scenario = slip,
                Some(mut aside) => _ = self.sample(&mut aside),
                None => {}
            }
        }
    }

    /// Makes a move that is good but seldom the best, as most of those that the search weighs are.
    fn detour(&mut self, mut scenario: Scenario) -> Option<Scenario> {
        let moves = self.tree(&scenario).0.first_move_values();
        let among = [3, 6, 12, 60][self.below(4)].min(moves.len()).max(1);
        let &(placement, _) = moves.get(self.below(among))?;
        (!scenario.play(placement, &self.model.rules).topped_out).then_some(scenario)
    }

    /// Lets chance deal pieces and grey rows, searches, and records the value. Returns the best line,
    /// unless the game is lost.
    fn sample(&mut self, scenario: &mut Scenario) -> Option<Vec<Placement>> {
        let (before, head) = (scenario.clone(), self.head());
        while !scenario.queue.is_full() {
            scenario.queue.push(draw(&mut self.random, &mut scenario.bag));
        }
        let luck = (self.aim == Aim::Versus).then(|| self.send_garbage(scenario, &before));
        if self.aim == Aim::Dig {
            self.top_up(scenario);
        }
        let (mut tree, moves) = self.tree(scenario);
        tree.sweep(self.width);
        let best = tree.best().filter(|_| !scenario.state.stack.blocks_entry());
        // The search adds the streak's worth to what the network says, so the network learns the rest.
        let streak_value = self.model.streak_values.of(scenario.state.streak);
        let value = best.as_ref().map_or(self.model.weights.top_out, |best| best.value - streak_value);
        if luck.is_some() && best.is_some() {
            self.found.samples.push(Sample::new(
                Scenario { state: scenario.state, ..before.clone() },
                head.in_lull(),
                value,
            ));
        }
        self.found.samples.push(Sample::new(before, head, value - luck.unwrap_or(0)));
        let line = best?.placements;
        self.found.choices.push(Choice {
            state: scenario.state,
            next: scenario.queue[0],
            head,
            moves,
            best: line[0],
        });
        (line.len() == HORIZON).then_some(line)
    }

    /// Returns how much better this garbage looks than garbage does on average. Taking that from a
    /// sample leaves its mean as it is, and removes most of its noise.
    fn send_garbage(&mut self, scenario: &mut Scenario, before: &Scenario) -> i32 {
        const DRAWS: i32 = 64;
        let mut estimator =
            Estimator::new(self.model.network, self.head().in_lull(), &before.queue, before.bag);
        let (mut total, mut last) = (0, 0);
        fearless_simd::dispatch!(Level::new(), _ => for _ in 0..DRAWS {
            scenario.state = before.state;
            // The search looks a whole line ahead, so one sample stands for that many moves' garbage.
            for _ in 0..HORIZON {
                if self.below(100) < PRESSURE {
                    scenario.state.raise(BATCHES[self.below(BATCHES.len())], self.below(WIDTH));
                }
            }
            let is_lost = scenario.state.stack.blocks_entry();
            last = if is_lost { self.model.weights.top_out } else { estimator.value(&scenario.state) };
            total += last;
        });
        last - total / DRAWS
    }

    /// No hole is in the column of the hole above it.
    fn top_up(&mut self, Scenario { state, .. }: &mut Scenario) {
        while u32::from(state.grey) < DIG_ROWS_ON_BOARD {
            let above = (!state.stack.rows[0]).trailing_zeros() as usize;
            state.raise(1, (above + 1 + self.below(WIDTH - 1)) % WIDTH);
        }
    }

    /// A search that has only valued the first moves, and those moves.
    fn tree(&self, Scenario { state, queue, bag }: &Scenario) -> (Tree<'a>, Vec<Placement>) {
        let mut moves = Vec::new();
        state.generate(queue[0], self.model.rules.movement, &mut moves);
        (Tree::new(&self.model, *state, &moves, queue, *bag), moves)
    }
}
