//! Plays each level against the next, at their own paces: `cargo run --release --example ladder [GAMES]`.

use std::io::{self, Write};

use tetris_bot::Level;
use tetris_core::modern::Duel;
use tetris_core::{Mode, Setup};

/// Plays until a side tops out.
fn play(levels: [Level; 2], seed: u32) -> Duel {
    let config = Setup::new(Mode::Versus, seed).validate().expect("the defaults are valid");
    let mut duel = Duel::new([config.clone(), config]);
    let mut due = levels.map(|level| level.pace);
    while !duel.is_over() {
        let side = usize::from(due[1] < due[0]);
        duel.tick(due[side]);
        let taps = levels[side].plan(duel.games()[side].state(), seed * 2 + side as u32);
        duel.act(|games| taps.into_iter().for_each(|tap| games[side].tap(tap, due[side])));
        due[side] += levels[side].pace;
    }
    duel
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let games = std::env::args().nth(1).map_or(Ok(40), |games| games.parse())?;
    writeln!(io::stdout(), "level  pieces/s  attack/min  wins against the level below")?;
    for (index, &level) in Level::ALL.iter().enumerate() {
        let (mut wins, mut attack, mut ms) = (0, 0, 0);
        for seed in 0..games {
            let duel = play([level, Level::ALL[index.saturating_sub(1)]], seed);
            let state = duel.games()[0].state();
            wins += u32::from(state.is_playing());
            attack += state.modern().map_or(0, |modern| modern.attack());
            ms += u64::from(state.time());
        }
        let (speed, rate) = (1000.0 / f64::from(level.pace), f64::from(attack) * 60_000.0 / ms as f64);
        let against = if index == 0 { " (against itself)" } else { "" };
        writeln!(io::stdout(), "{:5}  {speed:8.1}  {rate:10.0}  {wins} of {games}{against}", index + 1)?;
    }
    Ok(())
}
