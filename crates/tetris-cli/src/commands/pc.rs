//! `fangkuai pc`: the chance of a perfect clear, and its solutions.

use std::path::PathBuf;

use serde_json::json;
use tetris_bot::Bitboard;
use tetris_bot::finder::{self, Findings, Question};
use tetris_bot::perfect::{self, Count, Pattern};

use crate::{board::BoardArg, draw, failure::Failure, findings, input, output::Output, progress};

const USUAL_LINES: usize = 4;

/// The default of `--limit` for a count.
const MILLIONS: u64 = 50;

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
    /// Also show every solution, the fewest to learn, and the queues that fail
    #[arg(long)]
    list: bool,
    /// Give up after this many million steps of search; 0 for no limit [default: 50, or 400 with --list]
    #[arg(long, value_name = "MILLIONS")]
    limit: Option<u64>,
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
    let steps = findings::steps(args.limit.unwrap_or(if args.list { findings::MILLIONS } else { MILLIONS }));
    let question = Question { board: Bitboard::from(&board), pattern: &pattern, hold, steps };
    if args.list {
        let found = findings::search(|progress| finder::perfect_clears(&question, lines, progress))?;
        return output.show(|| findings::json(&found), || list(&found));
    }
    let Count { solved, total } = count(&question, lines)?;
    output.show(
        || json!({ "solved": solved, "total": total }),
        || format!("{}\n{}", draw::board(&board, None).join("\n"), chance(solved, total)),
    )
}

fn count(question: &Question, lines: usize) -> Result<Count, Failure> {
    let bar = progress::bar(0, "queues");
    let Question { board, pattern, hold, steps } = question;
    let count = perfect::count_within(*steps, board, lines, pattern, *hold, |done, total| {
        // The bar reads the clock, which costs more than a queue that fails at once.
        if total < 100_000 || done % 61 == 0 {
            bar.set_length(total);
            bar.set_position(done);
        }
    });
    count.map_err(findings::refusal)
}

fn chance(solved: u64, total: u64) -> String {
    format!("{solved} of {total} queues solved ({})", findings::percent(solved, total))
}

fn list(found: &Findings) -> String {
    let gallery = |heading, is_among_fewest| {
        let solutions = found.solutions.iter().enumerate();
        let chosen =
            solutions.filter(|(index, _)| found.fewest.binary_search(index).is_ok() == is_among_fewest);
        findings::gallery(heading, &chosen.map(|(_, solution)| solution).collect::<Vec<_>>(), found.total)
    };
    let heading = match found.is_fewest_proven {
        true => "The fewest to learn",
        false => "The fewest to learn that were found; a higher --limit may find fewer",
    };
    let chance = chance(found.solved, found.total);
    [gallery(heading, true), gallery("Other solutions", false), findings::failures(found), chance].concat()
}
