//! `fangkuai review`: a grade for each piece of a replay.

use serde_json::{Value, json};
use tetris_bot::Placement;
use tetris_bot::review::{Grade, Move, Review, Summary};
use tetris_core::Replay;

use crate::{draw, failure::Failure, input, json, output::Output, progress};

#[derive(clap::Args)]
pub struct Args {
    /// A replay of a modern mode, a link that holds one, or - for standard input
    replay: String,
}

pub fn run(args: Args, output: Output) -> Result<(), Failure> {
    let mut review = Review::new(Replay::decode(&input::text(args.replay)?)?)?;
    let moves: Vec<Move> = progress::bar(review.pieces().into(), "pieces").wrap_iter(&mut review).collect();
    let summary = review.summary();
    output.show(
        || json!({ "accuracy": percent(summary), "worst": summary.worst(), "moves": moves.iter().map(move_json).collect::<Value>() }),
        || report(summary, &moves),
    )
}

pub fn percent(summary: &Summary) -> Option<f64> {
    summary.accuracy().map(|tenths| f64::from(tenths) / 10.0)
}

fn placement_json(placement: &Placement) -> Value {
    json::piece(&placement.to_piece())
}

fn move_json(graded: &Move) -> Value {
    let mut fields = placement_json(&graded.played);
    fields["time"] = graded.time.into();
    fields["best"] = placement_json(&graded.best);
    fields["line"] = graded.line.iter().map(placement_json).collect();
    fields["loss"] = graded.loss.into();
    fields["grade"] = graded.grade.name().into();
    fields["reasons"] = graded.reasons.iter().map(|reason| reason.key()).collect();
    fields
}

fn report(summary: &Summary, moves: &[Move]) -> String {
    let Some(accuracy) = percent(summary) else { return "The game has no pieces to review.".to_owned() };
    let counts = Grade::ALL.map(|grade| format!("{} {}", grade.name(), summary.count(grade))).join(", ");
    let mut text = format!("Accuracy {accuracy:.1}%: {counts}\n\n");
    text.extend(moves.iter().filter(|graded| graded.grade >= Grade::Inaccuracy).map(headline));
    for (rank, index) in ["The worst", "The second worst", "The third worst"].iter().zip(summary.worst()) {
        let graded = &moves[index as usize];
        text += &format!("\n{rank} moment\n{}{}", headline(graded), comparison(graded));
    }
    text
}

fn headline(graded: &Move) -> String {
    let (number, letter) = (graded.index + 1, graded.played.piece().letter());
    let reasons = graded.reasons.iter().map(|reason| reason.english()).collect::<Vec<_>>().join(" ");
    format!("{number:>5}. {}  {letter}  {:10}  {reasons}\n", draw::clock(graded.time), graded.grade.name())
}

fn comparison(graded: &Move) -> String {
    let drawing = |(caption, placement): (&str, Placement)| {
        let mut lines = draw::board(graded.before.board(), Some(&placement.to_piece()));
        lines.push(format!(" {caption}: {}", placement.piece().letter()));
        lines
    };
    draw::side_by_side(&[("played", graded.played), ("best", graded.best)].map(drawing))
}
