//! `fangkuai tune`: tunes the bot's network by self-play.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use serde_json::json;
use tetris_bot::{
    Network,
    tune::{RoundSettings, Tuner, classic},
};
use tetris_coach::book::Book;
use tetris_core::modern::Scoring;

use crate::{failure::Failure, output::Output, progress};

/// The network also learns from the positions of this many games of each opener in the book.
const GAMES_AN_OPENER: u32 = 500;
const MODERN_ROUNDS: u32 = 2400;
const CLASSIC_ROUNDS: u32 = 1500;

#[derive(clap::Args)]
pub struct Args {
    /// Where to write the network, after every round
    file: PathBuf,
    /// Go on from this network instead of from nothing
    #[arg(long, value_name = "FILE", value_parser = read_network)]
    from: Option<Network>,
    /// How many rounds to play and learn [default: 2400, or 1500 for Classic]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    rounds: Option<u32>,
    /// Tune Classic's network instead
    #[arg(long, conflicts_with_all = ["from", "width", "scoring"])]
    classic: bool,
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

/// Runs each round, and writes the network that it leaves. Returns the last error that a round told.
fn train(
    file: &Path,
    rounds: u32,
    mut run_round: impl FnMut(u32) -> (Option<f32>, Vec<u8>),
) -> Result<f32, Failure> {
    let (bar, mut error) = (progress::bar(rounds.into(), "rounds"), 0.0);
    for round in bar.wrap_iter(0..rounds) {
        let (told, network) = run_round(round);
        error = told.unwrap_or(error);
        bar.set_message(format!("(error {error:.2})"));
        fs::write(file, network)
            .map_err(|error| Failure::bad_input(format!("cannot write {}: {error}", file.display())))?;
    }
    Ok(error)
}

pub fn run(args: Args, output: Output) -> Result<(), Failure> {
    let rounds = args.rounds.unwrap_or(if args.classic { CLASSIC_ROUNDS } else { MODERN_ROUNDS });
    let error = if args.classic {
        let mut tuner = classic::Tuner::new(args.seed);
        train(&args.file, rounds, |round| (Some(tuner.run(round, rounds)), tuner.bytes()))?
    } else {
        let openings = Book::bundled().positions(GAMES_AN_OPENER.min(rounds));
        let mut tuner =
            Tuner::new(args.from.as_ref(), args.seed).with_openings(openings).with_scoring(args.scoring);
        // What a round plays is learned in the next, so the first has no error to tell.
        train(&args.file, rounds, |round| {
            (
                tuner.run(RoundSettings::scheduled(round, rounds, args.width)),
                tuner.network().to_bytes().to_vec(),
            )
        })?
    };
    output.show(
        || json!({ "rounds": rounds, "error": error }),
        || format!("After {rounds} rounds, the network is {error:.2} from what its searches find."),
    )
}
