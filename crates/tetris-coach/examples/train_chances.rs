//! Fits the weights of the chance of winning to rounds between bots that play as unevenly as people do, and prints them.
//! It always finds the same. `scripts/train chances` runs it.

use std::thread;

use oorandom::Rand32;
use tetris_bot::{Level, Position, Search, Weights};
use tetris_coach::report::outlook::{INPUTS, inputs};
use tetris_core::modern::{Duel, Scoring};
use tetris_core::{Action, Mode, Ms, Setup, State};

const ROUNDS: u32 = 2000;
const THREADS: u32 = 4;
/// A round that lasts longer is left out.
const LONGEST: Ms = 300_000;
const SAMPLE_EVERY: Ms = 3000;
const STEPS: usize = 3000;
/// People are less steady than these bots, so the weights are drawn toward nothing by this much.
const RIDGE: f64 = 0.002;

/// A moment's inputs, and whether the first seat went on to win.
type Sample = ([f32; INPUTS.len()], bool);

struct Player {
    pace: f32,
    /// How often it makes a careless move, and how often a plain one that plans no spin.
    slips: f32,
    plain: f32,
}

impl Player {
    /// Skill runs from 0, which is under a piece a second, to 1, which is nearly three.
    fn new(skill: f32, spread: f32, random: &mut Rand32) -> Player {
        let mut vary = || spread * (random.rand_float() - 0.5);
        let skill = (skill + vary()).clamp(0.0, 1.0);
        let pace = 1200.0 / (1.0 + 2.3 * skill) * (1.0 + vary());
        Player { pace, slips: 0.16 - 0.12 * skill, plain: 0.7 - 0.6 * skill }
    }

    fn taps(&self, state: &State, random: &mut Rand32) -> Option<Vec<Action>> {
        if random.rand_float() < self.slips {
            return Some(Level::ALL[2].careless().plan(state, random.rand_u32()));
        }
        let (mut position, weights) = (Position::of(state)?, [Weights::VERSUS, Weights::TIDY]);
        position.queue.truncate(3);
        position.bag = None;
        let line = Search::new(&position, &weights[usize::from(random.rand_float() < self.plain / 2.0)])
            .think(400)
            .best()?;
        position.taps(state, line.placements[0])
    }

    /// Most pieces are quick, and a few take several times as long.
    fn time_for_a_piece(&self, random: &mut Rand32) -> Ms {
        (self.pace * (0.4 + 2.4 * random.rand_float() * random.rand_float())) as Ms
    }
}

fn play(seed: u32) -> Vec<Sample> {
    let mut random = Rand32::new(seed.into());
    let scoring = [Scoring::LEAGUE, Scoring::STANDARD][seed as usize % 2];
    let config =
        Setup { scoring, ..Setup::new(Mode::Versus, seed) }.validate().expect("the defaults are valid");
    let mut duel = Duel::new([config.clone(), config]);
    // Most people meet a player of their own level.
    let (skill, spread) = (random.rand_float(), if random.rand_float() < 0.7 { 0.15 } else { 0.5 });
    let players = [(); 2].map(|()| Player::new(skill, spread, &mut random));
    let (mut due, mut moments) = (players.each_ref().map(|player| player.pace as Ms), Vec::new());
    let mut next_sample = random.rand_range(0..SAMPLE_EVERY);
    while !duel.is_over() {
        let seat = usize::from(due[1] < due[0]);
        let time = due[seat].min(next_sample);
        if time > LONGEST {
            return Vec::new();
        }
        duel.tick(time);
        if time == next_sample {
            moments.extend(inputs(duel.games().each_ref().map(|game| game.state()), time));
            next_sample += SAMPLE_EVERY;
        } else {
            let taps =
                players[seat].taps(duel.games()[seat].state(), &mut random).unwrap_or(vec![Action::HardDrop]);
            duel.act(|games| taps.into_iter().for_each(|tap| games[seat].tap(tap, time)));
            due[seat] += players[seat].time_for_a_piece(&mut random);
        }
    }
    let has_won = duel.games()[0].state().is_playing();
    moments.into_iter().map(|inputs| (inputs, has_won)).collect()
}

/// Ridge logistic regression, by gradient descent with momentum.
fn fit(samples: &[Sample]) -> [f64; INPUTS.len()] {
    let (mut weights, mut velocity) = ([0.0; INPUTS.len()], [0.0; INPUTS.len()]);
    for _ in 0..STEPS {
        velocity = std::array::from_fn(|input| 0.9 * velocity[input] - RIDGE * weights[input]);
        for (inputs, has_won) in samples {
            let log_odds: f64 =
                inputs.iter().zip(weights).map(|(&input, weight)| f64::from(input) * weight).sum();
            let error = f64::from(u8::from(*has_won)) - 1.0 / (1.0 + (-log_odds).exp());
            for (speed, &input) in velocity.iter_mut().zip(inputs) {
                *speed += error * f64::from(input) / samples.len() as f64;
            }
        }
        weights.iter_mut().zip(velocity).for_each(|(weight, speed)| *weight += speed);
    }
    weights
}

fn main() {
    let samples: Vec<_> = thread::scope(|scope| {
        let share = |first| {
            scope.spawn(move || (first..ROUNDS).step_by(THREADS as usize).flat_map(play).collect::<Vec<_>>())
        };
        let threads: Vec<_> = (0..THREADS).map(share).collect();
        threads.into_iter().flat_map(|thread| thread.join().expect("a round does not panic")).collect()
    });
    for (name, weight) in INPUTS.iter().zip(fit(&samples)) {
        println!("{name} {weight:.2}");
    }
}
