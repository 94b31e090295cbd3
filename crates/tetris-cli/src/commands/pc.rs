//! `fangkuai pc`: the chance of a perfect clear.

use serde_json::json;
use tetris_bot::Bitboard;
use tetris_bot::perfect::{self, Count, Pattern};

use crate::{board::BoardArg, draw, failure::Failure, output::Output, progress};

#[derive(clap::Args)]
pub struct Args {
    /// The queues, as parts joined by commas: a letter, *, [SZO] or [^T], each alone or with pN or ! (T,*p4)
    pattern: String,
    #[command(flatten)]
    board: BoardArg,
    /// How many rows to clear, 1 to 16
    #[arg(long, value_name = "N", default_value_t = 4)]
    lines: usize,
    /// Play without hold
    #[arg(long)]
    no_hold: bool,
}

pub fn run(args: Args, output: Output) -> Result<(), Failure> {
    let pattern: Pattern = args.pattern.parse().map_err(Failure::bad_input)?;
    let board = args.board.read()?;
    let bar = progress::bar(0, "queues");
    let count =
        perfect::count(&Bitboard::from(&board), args.lines, &pattern, !args.no_hold, |done, total| {
            bar.set_length(total);
            bar.set_position(done);
        });
    drop(bar);
    let Count { solved, total } = count.map_err(Failure::bad_input)?;
    output.show(
        || json!({ "solved": solved, "total": total }),
        || {
            let percent = 100.0 * solved as f64 / total as f64;
            format!(
                "{}\n{solved} of {total} queues solved ({percent:.2}%)",
                draw::board(&board, None).join("\n")
            )
        },
    )
}
