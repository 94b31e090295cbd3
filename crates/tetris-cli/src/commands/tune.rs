//! `fangkuai tune`: tunes the bot's network by self-play.

use std::{
    fs::{self, File},
    io::Read,
    path::PathBuf,
};

use serde_json::json;
use tetris_bot::{
    Network,
    tune::{RoundSettings, Tuner},
};
use tetris_core::modern::Scoring;

use crate::{failure::Failure, output::Output, progress};

const SAMPLES_A_ROUND: usize = 10_000;
/// The learning rate falls linearly from the first value to the second.
const RATES: [f32; 2] = [0.0005, 0.00003];

#[derive(clap::Args)]
pub struct Args {
    /// Where to write the network, after every round
    file: PathBuf,
    /// Go on from this network instead of from nothing
    #[arg(long, value_name = "FILE", value_parser = read_network)]
    from: Option<Network>,
    /// How many rounds of 10,000 samples to play and learn
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    rounds: u32,
    /// How many positions each search expands at each depth
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..=1000))]
    width: u32,
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// The scoring to play by: standard or league
    #[arg(long, default_value = "standard", value_parser = Scoring::parse)]
    scoring: Scoring,
}

pub fn read_network(path: &str) -> Result<Network, String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(Network::BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| error.to_string())?;
    let bytes = bytes[..].try_into().map_err(|_| format!("a network is {} bytes long", Network::BYTES))?;
    Ok(Network::from_bytes(bytes))
}

pub fn run(args: Args, output: Output) -> Result<(), Failure> {
    let mut tuner = Tuner::new(args.from.as_ref(), args.seed).with_scoring(args.scoring);
    let bar = progress::bar(args.rounds.into(), "rounds");
    let mut error = 0.0;
    for round in bar.wrap_iter(0..args.rounds) {
        let rate = RATES[0] + (RATES[1] - RATES[0]) * round as f32 / args.rounds as f32;
        let progress = tuner.run(RoundSettings { samples: SAMPLES_A_ROUND, width: args.width, rate });
        bar.set_message(format!("(mean value {:.1}, error {:.2})", progress.mean_value, progress.error));
        error = progress.error;
        fs::write(&args.file, tuner.network().to_bytes())
            .map_err(|error| Failure::bad_input(format!("cannot write {}: {error}", args.file.display())))?;
    }
    drop(bar);
    output.show(
        || json!({ "rounds": args.rounds, "error": error }),
        || {
            format!(
                "After {} rounds, the network is {error:.2} lines from what its searches find.",
                args.rounds
            )
        },
    )
}
