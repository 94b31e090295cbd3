//! `fangkuai fumen`: the pages of a diagram.

use serde_json::{Value, json};
use tetris_study::Pose;
use tetris_study::fumen::{Diagram, Page};

use crate::output::{Output, printable};
use crate::{draw, failure::Failure, input, json};

#[derive(clap::Args)]
pub struct Args {
    /// A v115 or v110 diagram, an address that holds one, or - for standard input
    text: String,
}

pub fn run(args: Args, output: Output) -> Result<(), Failure> {
    let diagram = Diagram::read(&input::text(args.text)?)?;
    output.show(
        || diagram.pages().map(page_json).collect(),
        || {
            (1..)
                .zip(diagram.pages())
                .map(|(number, page)| page_text(number, diagram.page_count(), &page))
                .collect()
        },
    )
}

fn page_json(page: Page) -> Value {
    json!({ "rows": page.board.rows(), "piece": page.piece.map(|pose| json::piece(&pose.to_piece())), "comment": page.comment })
}

fn page_text(number: usize, count: usize, page: &Page) -> String {
    let mut heading = format!("Page {number} of {count}");
    let piece = page.piece.map(Pose::to_piece);
    if let Some(piece) = piece {
        heading += &format!(", piece {}", piece.kind().letter());
    }
    if !page.comment.is_empty() {
        heading += &format!(": {}", printable(&page.comment));
    }
    format!("{heading}\n{}\n\n", draw::board(&page.board, piece.as_ref()).join("\n"))
}
