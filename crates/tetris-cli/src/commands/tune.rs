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
use tetris_coach::book::Book;
use tetris_core::modern::Scoring;

use crate::{failure::Failure, output::Output, progress};

/// The network also learns from the positions of this many games of each opener in the book.
const GAMES_AN_OPENER: u32 = 500;

#[derive(clap::Args)]
pub struct Args {
    /// Where to write the network, after every round
    file: PathBuf,
    /// Go on from this network instead of from nothing
    #[arg(long, value_name = "FILE", value_parser = read_network)]
    from: Option<Network>,
    /// How many rounds of 10,000 searches to play and learn
    #[arg(long, value_name = "N", default_value_t = 2400, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    rounds: u32,
    /// How many positions each search expands at each depth, by the last round
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..=1000))]
    width: u32,
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Play only by this scoring: standard or league [default: both]
    #[arg(long, value_parser = Scoring::parse)]
    scoring: Option<Scoring>,
}

pub fn read_network(path: &str) -> Result<Network, String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(Network::BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| error.to_string())?;
    let bytes = bytes[..].try_into().map_err(|_| format!("a network is {} bytes long", Network::BYTES))?;
    Ok(Network::from_bytes(bytes))
}

pub fn run(args: Args, output: Output) -> Result<(), Failure> {
    let openings = Book::bundled().positions(GAMES_AN_OPENER.min(args.rounds));
    let mut tuner =
        Tuner::new(args.from.as_ref(), args.seed).with_openings(openings).with_scoring(args.scoring);
    // What a round plays is learned in the next, so the first has no error to tell.
    let (bar, mut error) = (progress::bar(args.rounds.into(), "rounds"), 0.0);
    for round in bar.wrap_iter(0..args.rounds) {
        error = tuner.run(RoundSettings::scheduled(round, args.rounds, args.width)).unwrap_or(error);
        bar.set_message(format!("(error {error:.2})"));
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
