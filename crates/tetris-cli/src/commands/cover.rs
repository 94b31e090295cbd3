//! `fangkuai cover`: the queues that can build a setup.

use serde_json::json;
use tetris_bot::finder::{self, Question};
use tetris_bot::{Bitboard, Placement};
use tetris_core::modern::Spin;
use tetris_study::fumen::Diagram;

use crate::{failure::Failure, findings, input, output::Output};

#[derive(clap::Args)]
pub struct Args {
    /// A fumen diagram with one piece on each page, or - for standard input
    diagram: String,
    /// The queues, written as for pc, or - for standard input
    pattern: String,
    /// Play without hold
    #[arg(long)]
    no_hold: bool,
    /// Give up after this many million steps of search; 0 for no limit
    #[arg(long, value_name = "MILLIONS", default_value_t = findings::MILLIONS)]
    limit: u64,
}

pub fn run(args: Args, output: Output) -> Result<(), Failure> {
    if args.diagram == "-" && args.pattern == "-" {
        return Err(Failure::bad_input("the diagram and the pattern cannot both come on standard input"));
    }
    let (board, moves) = setup(&input::text(args.diagram)?)?;
    let pattern = &input::text(args.pattern)?.parse().map_err(Failure::bad_input)?;
    let question = Question { board, pattern, hold: !args.no_hold, steps: findings::steps(args.limit) };
    let found = findings::search(|progress| finder::cover(&question, &moves, progress))?;
    let (covered, total) = (found.solved, found.total);
    output.show(
        || json!({ "covered": covered, "total": total, "failed": findings::failed(&found) }),
        || {
            let rows = found.solutions.iter().flat_map(|setup| setup.rows());
            let drawing: String = rows.map(|row| format!("|{row}|\n")).collect();
            let floor = if drawing.is_empty() { "" } else { "+----------+\n" };
            format!(
                "{drawing}{floor}{covered} of {total} queues build it ({})",
                findings::percent(covered, total)
            )
        },
    )
}

/// Reads a diagram's first board, and the pieces that its pages lock.
fn setup(text: &str) -> Result<(Bitboard, Vec<Placement>), Failure> {
    let diagram = Diagram::read(text)?;
    let mut moves = Vec::new();
    for (number, page) in (1..).zip(diagram.pages()) {
        let Some(pose) = page.piece.filter(|_| !page.flags.is_unlocked) else { continue };
        let (board, piece) = (Bitboard::from(&page.board), pose.to_piece());
        let off_board = || Failure::bad_input(format!("the piece on page {number} is off the board"));
        let placement = Placement::from_piece(&piece, Spin::None).ok_or_else(off_board)?;
        // A page shows full rows until its piece locks, but the finder clears them first.
        let full_rows = board.rows()[..placement.y()].iter().filter(|&&row| row == Bitboard::FULL_ROW);
        // A diagram made for solution-finder has the piece where it is after that, and so within the stack.
        moves.extend(placement.lowered(if board.fits(placement) { full_rows.count() } else { 0 }));
    }
    if moves.is_empty() {
        return Err(Failure::bad_input("the diagram has no piece; put one on each page"));
    }
    Ok((Bitboard::from(&diagram.first_page().board), moves))
}
