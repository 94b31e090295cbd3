//! `fangkuai spins`: the T-spins that can be made from a board.

use tetris_bot::Bitboard;
use tetris_bot::finder::{self, Question};

use crate::{board::BoardArg, failure::Failure, findings, input, output::Output};

#[derive(clap::Args)]
pub struct Args {
    /// The queues, written as for pc, or - for standard input
    pattern: String,
    #[command(flatten)]
    board: BoardArg,
    /// How many lines the T clears, 2 or 3
    #[arg(long, value_name = "N", default_value_t = 2)]
    lines: u8,
    /// The most pieces to play, the T included, 1 to 7
    #[arg(long, value_name = "N", default_value_t = 4)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=finder::MAX_SPIN_PIECES as i64))]
    pieces: u8,
    /// Play without hold
    #[arg(long)]
    no_hold: bool,
    /// Give up after this many million steps of search; 0 for no limit
    #[arg(long, value_name = "MILLIONS", default_value_t = findings::MILLIONS)]
    limit: u64,
}

pub fn run(args: Args, output: Output) -> Result<(), Failure> {
    if args.board.is_on_standard_input() && args.pattern == "-" {
        return Err(Failure::bad_input("the pattern and the board cannot both come on standard input"));
    }
    let board = Bitboard::from(&args.board.read()?);
    let pattern = &input::text(args.pattern)?.parse().map_err(Failure::bad_input)?;
    let question = Question { board, pattern, hold: !args.no_hold, steps: findings::steps(args.limit) };
    let found =
        findings::search(|progress| finder::t_spins(&question, args.lines, args.pieces.into(), progress))?;
    output.show(
        || findings::json(&found),
        || {
            let (solved, total) = (found.solved, found.total);
            let solutions: Vec<_> = found.solutions.iter().collect();
            let galleries = solutions.chunk_by(|a, b| a.moves.len() == b.moves.len()).map(|alike| {
                let heading = match alike[0].moves.len() {
                    1 => "With the T alone".to_owned(),
                    pieces => format!("With {pieces} pieces"),
                };
                findings::gallery(&heading, alike, total)
            });
            let share = findings::percent(solved, total);
            format!("{}{solved} of {total} queues build one ({share})", galleries.collect::<String>())
        },
    )
}
