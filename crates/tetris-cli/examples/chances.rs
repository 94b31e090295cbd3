//! Measures the report's chances of winning on people's matches, beside a baseline that knows only each side's height.
//!
//! `cargo run --release -p tetris-cli --example chances -- MATCH…`

use std::error::Error;

use tetris_coach::report::{Analysis, Chances};
use tetris_core::{Ms, Playback, Round};

const SAMPLE_EVERY: Ms = 2000;
const ENDGAME: Ms = 10_000;

struct Sample {
    /// The model's and the baseline's chance for the side that won.
    chances: [f64; 2],
    time_left: Ms,
}

fn baseline_term(playback: &mut Playback, time: Ms) -> f64 {
    playback.seek(time);
    let state = playback.state();
    let load =
        f64::from(state.board().stack_height() as u32 + state.modern().map_or(0, |modern| modern.incoming()))
            / 20.0;
    0.93 * load - 1.82 * load * load
}

fn samples(round: &Round) -> Vec<Sample> {
    let (Ok(mut games), Some(winner)) = (Analysis::games_of(round), round.winner()) else {
        return Vec::new();
    };
    games.swap(0, winner);
    let (end, [mut won, mut lost]) = (games[1].end(), games.map(|game| Playback::new(game.clone())));
    let sample = |(time, chance): (Ms, u16)| {
        let log_odds = baseline_term(&mut won, time) - baseline_term(&mut lost, time);
        Sample {
            chances: [f64::from(chance) / 1000.0, 1.0 / (1.0 + (-log_odds).exp())],
            time_left: end - time,
        }
    };
    Chances::of(games)
        .points()
        .filter(|&(time, _)| time % SAMPLE_EVERY == 0 && time < end)
        .map(sample)
        .collect()
}

fn print_brier(title: &str, samples: &[&Sample]) {
    let brier = |model: usize| {
        samples.iter().map(|sample| (1.0 - sample.chances[model]).powi(2)).sum::<f64>() / samples.len() as f64
    };
    let (own, baseline) = (brier(0), brier(1));
    println!(
        "{title}: {own:.3} against {baseline:.3}, which is {:.2} x, over {} moments",
        own / baseline,
        samples.len()
    );
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut all = Vec::new();
    for path in std::env::args().skip(1) {
        all.extend(tetris_import::import(&std::fs::read(path)?)?.record.rounds().iter().flat_map(samples));
    }
    print_brier("Brier score", &Vec::from_iter(&all));
    print_brier(
        "In the last ten seconds",
        &Vec::from_iter(all.iter().filter(|sample| sample.time_left <= ENDGAME)),
    );
    for tenth in 5..10 {
        let is_in = |chance: &f64| (chance.max(1.0 - chance) * 10.0) as u32 == tenth && *chance != 0.5;
        let chances: Vec<_> = all.iter().map(|sample| sample.chances[0]).filter(is_in).collect();
        let won = 100 * chances.iter().filter(|&&chance| chance > 0.5).count() / chances.len().max(1);
        println!("A side given {tenth}0% to {}0% won {won}% of {} moments", tenth + 1, chances.len());
    }
    Ok(())
}
