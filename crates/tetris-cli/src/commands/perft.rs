//! `fangkuai perft`: counts sequences of placements, and times the move generator.

use std::time::Instant;

use serde_json::json;
use tetris_bot::{Bitboard, Moves, perft_with_progress};
use tetris_core::modern::Tetromino;

use crate::{failure::Failure, input, output::Output, progress};

/// Each piece multiplies the time by 10 to 40: seven take seconds, and ten take days.
const MAX_QUEUE: usize = 10;
/// Counting this many nodes takes a few minutes.
const MAX_NODES_UNASKED: u64 = 100_000_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// 1 to 10 pieces, such as IOLJSZT
    queue: String,
    /// Count even if there may be over 100,000 million nodes, which can take days
    #[arg(long)]
    long: bool,
}

pub fn run(args: Args, output: Output) -> Result<(), Failure> {
    let queue = queue(&input::literal(&args.queue))?;
    let estimate: u64 =
        queue.iter().map(|&piece| u64::from(Moves::default().count(&Bitboard::EMPTY, piece))).product();
    if estimate > MAX_NODES_UNASKED && !args.long {
        return Err(Failure::bad_input(format!(
            "queue has about {estimate} nodes, and the limit is {MAX_NODES_UNASKED}; add --long to count them"
        )));
    }
    let bar = progress::bar(0, "openings");
    let start = Instant::now();
    let nodes = perft_with_progress(&Bitboard::EMPTY, &queue, Moves::default(), |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    });
    let seconds = start.elapsed().as_secs_f64();
    drop(bar);
    output.show(
        || json!({ "nodes": nodes, "seconds": seconds }),
        || format!("{nodes} nodes in {seconds:.3} s, {:.0} million a second", nodes as f64 / seconds / 1e6),
    )
}

fn queue(text: &str) -> Result<Vec<Tetromino>, Failure> {
    let piece = |letter| {
        Tetromino::from_letter(letter).ok_or_else(|| {
            Failure::bad_input(format!("queue has \"{letter}\", but may only have I, O, T, S, Z, J, L"))
        })
    };
    let letters = text.chars().filter(|&symbol| !symbol.is_whitespace() && symbol != ',');
    let queue = letters.map(piece).collect::<Result<Vec<_>, _>>()?;
    match queue.len() {
        1..=MAX_QUEUE => Ok(queue),
        length => {
            Err(Failure::bad_input(format!("queue has {length} pieces, but must have 1 to {MAX_QUEUE}")))
        }
    }
}
