//! `fangkuai pc`: the chance of a perfect clear.

use std::path::PathBuf;

use serde_json::json;
use tetris_bot::Bitboard;
use tetris_bot::perfect::{self, Count, Pattern};

use crate::{board::BoardArg, draw, failure::Failure, input, output::Output, progress};

const USUAL_LINES: usize = 4;

#[derive(clap::Args)]
pub struct Args {
    /// The queues, as parts joined by commas: a letter, *, [SZO] or [^T], each alone or with pN or ! (T,*p4). Lines, and ;, add up. - is standard input [default: the diagram's comment]
    pattern: Option<String>,
    /// Read PATTERN from a file, such as solution-finder's patterns.txt
    #[arg(long, value_name = "FILE", visible_alias = "patterns-path", conflicts_with = "pattern")]
    pattern_file: Option<PathBuf>,
    #[command(flatten)]
    board: BoardArg,
    /// Which page of a diagram to use
    #[arg(long, value_name = "N", default_value_t = 1)]
    page: usize,
    /// How many rows to clear, 1 to 16 [default: what BOARD says, or 4]
    #[arg(long, value_name = "N")]
    lines: Option<usize>,
    /// Play without hold
    #[arg(long)]
    no_hold: bool,
    /// Give up after this many million steps of search; 0 for no limit
    #[arg(long, value_name = "MILLIONS", default_value_t = 50)]
    limit: u64,
}

pub fn run(args: Args, output: Output) -> Result<(), Failure> {
    if args.board.is_on_standard_input()
        && input::is_standard(args.pattern.as_deref(), args.pattern_file.as_deref())
    {
        return Err(Failure::bad_input("the pattern and the board cannot both come on standard input"));
    }
    let given = input::text_or_file(args.pattern, args.pattern_file)?;
    let (board, options) = args.board.field()?.question(args.page)?;
    let pattern = given.or(options.pattern).ok_or_else(|| {
        Failure::bad_input("<PATTERN> is required, unless --pattern-file or the diagram's comment gives it")
    })?;
    let pattern: Pattern = pattern.parse().map_err(Failure::bad_input)?;
    let lines = args.lines.or(options.lines).unwrap_or(USUAL_LINES);
    let hold = !args.no_hold && options.hold.unwrap_or(true);
    let steps = if args.limit == 0 { u64::MAX } else { args.limit.saturating_mul(1_000_000) };
    let bar = progress::bar(0, "queues");
    let count =
        perfect::count_within(steps, &Bitboard::from(&board), lines, &pattern, hold, |done, total| {
            // The bar reads the clock, which costs more than a queue that fails at once.
            if total < 100_000 || done % 61 == 0 {
                bar.set_length(total);
                bar.set_position(done);
            }
        });
    drop(bar);
    let Count { solved, total } = count.map_err(|error| match error {
        perfect::Error::OutOfSteps { .. } => {
            Failure::bad_input(format!("{error}; raise it with --limit MILLIONS, or lift it with --limit 0"))
        }
        _ => Failure::bad_input(error),
    })?;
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
