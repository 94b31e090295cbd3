//! `fangkuai review`: a grade for each piece of a replay.

use std::collections::HashMap;

use serde_json::{Value, json};
use tetris_bot::Placement;
use tetris_coach::book::Book;
use tetris_coach::review::{Continuation, Gap, Grade, Move, Reason, Review, Summary};

use crate::{draw, failure::Failure, input, json, output::Output, progress};

/// Reviewing this many pieces takes about a minute. A short replay can hold far more, since pieces lock with no key pressed.
const MAX_PIECES_UNASKED: u32 = 5000;

#[derive(clap::Args)]
pub struct Args {
    /// A replay of a modern mode, a link that holds one, or - for standard input
    replay: String,
    /// Review a game of more than 5,000 pieces, at about 100 a second
    #[arg(long)]
    long: bool,
}

pub fn run(args: Args, output: Output) -> Result<(), Failure> {
    let review = Review::new(input::replay(args.replay)?, Book::bundled())?.without_solutions();
    if review.pieces() > MAX_PIECES_UNASKED && !args.long {
        let pieces = review.pieces();
        return Err(Failure::bad_input(format!(
            "the game has {pieces} pieces, and the limit is {MAX_PIECES_UNASKED}; add --long to review it, at about 100 a second"
        )));
    }
    output.print(&if output.wants_json() { json_report(review) } else { text_report(review) })
}

/// Hands on each move as it is graded, so that a long game keeps only what it will print.
fn grade_all(mut review: Review, each: impl FnMut(Move)) -> Summary {
    let bar = progress::bar(review.pieces().into(), "pieces");
    bar.wrap_iter(review.by_ref()).for_each(each);
    review.summary().clone()
}

fn percent(summary: &Summary) -> Option<f64> {
    summary.accuracy().map(|tenths| f64::from(tenths) / 10.0)
}

fn json_report(review: Review) -> String {
    let opener = review.opening().map(|found| json!({ "name": found.opener.name(), "moves": found.moves }));
    let opener = opener.map(|opener| format!(r#""opener":{opener},"#)).unwrap_or_default();
    let mut moves = Vec::new();
    let summary = grade_all(review, |graded| moves.push(move_json(&graded).to_string()));
    let (accuracy, worst) = (json!(percent(&summary)), json!(summary.worst()));
    format!(r#"{{"accuracy":{accuracy},"worst":{worst},{opener}"moves":[{}]}}"#, moves.join(","))
}

fn placement_json(placement: &Placement) -> Value {
    json::piece(&placement.to_piece())
}

fn continuation_json(continuation: &Continuation) -> Value {
    let moves: Vec<_> = continuation.moves.iter().map(|step| placement_json(&step.placement)).collect();
    let Continuation { attack, points, lines, dug, holes, height, .. } = continuation;
    json!({
        "moves": moves, "attack": attack, "points": points, "lines": lines, "dug": dug, "holes": holes, "height": height,
    })
}

/// Returns the reasons other than `WorseFit`, which the move's gaps explain better.
fn plain_reasons(graded: &Move) -> impl Iterator<Item = Reason> {
    graded.reasons.iter().copied().filter(|&reason| reason != Reason::WorseFit)
}

fn move_json(graded: &Move) -> Value {
    let mut fields = placement_json(&graded.played);
    fields["time"] = graded.time.into();
    fields["best"] = placement_json(&graded.best);
    fields["line"] = graded.line.iter().map(placement_json).collect();
    fields["loss"] = graded.loss.into();
    fields["grade"] = graded.grade.name().into();
    fields["reasons"] =
        plain_reasons(graded).map(Reason::key).chain(graded.gaps.iter().map(|gap| gap.key())).collect();
    if let Some(opener) = &graded.book {
        fields["book"] = opener.name().into();
    }
    if let Some(plan) = graded.plan {
        fields["plan"] = json!({ "payoff": plan.payoff.key(), "later": plan.later });
    }
    if let [played, best] = &graded.continuations
        && !best.moves.is_empty()
    {
        fields["outcomes"] = json!({ "played": continuation_json(played), "best": continuation_json(best) });
    }
    fields
}

fn text_report(review: Review) -> String {
    let (mut headlines, mut moments) = (String::new(), HashMap::new());
    if let Some(found) = review.opening() {
        headlines = format!("Opener: {}, for {} pieces\n\n", found.opener.name(), found.moves);
    }
    let summary = grade_all(review, |graded| {
        if graded.grade >= Grade::Inaccuracy {
            headlines += &headline(&graded);
            moments.insert(graded.index, headline(&graded) + &comparison(&graded));
        }
    });
    let Some(accuracy) = percent(&summary) else { return "The game has no pieces to review.".to_owned() };
    let counts = Grade::ALL.map(|grade| format!("{} {}", grade.name(), summary.count(grade))).join(", ");
    let mut text = format!("Accuracy {accuracy:.1}%: {counts}\n\n{headlines}");
    for (rank, index) in ["worst", "second worst", "third worst"].iter().zip(summary.worst()) {
        text += &format!("\nThe {rank} moment\n{}", moments[&index]);
    }
    text
}

fn describe_gap(gap: Gap, [played, best]: &[Continuation; 2]) -> String {
    let (what, own, other) = match gap {
        Gap::Attack => ("attack", played.attack, best.attack),
        Gap::Points => ("points", played.points, best.points),
        Gap::Dug => ("grey rows dug", played.dug, best.dug),
        Gap::Holes => ("holes", played.holes, best.holes),
        Gap::Height => ("height", played.height, best.height),
    };
    format!("In {} pieces, {what}: {own} against {other}.", best.moves.len())
}

fn headline(graded: &Move) -> String {
    let (number, letter) = (graded.index + 1, graded.played.piece().letter());
    let reasons = plain_reasons(graded).map(|reason| reason.english().to_owned());
    let gap = graded.gaps.first().map(|&gap| describe_gap(gap, &graded.continuations));
    let reasons = reasons.chain(gap).collect::<Vec<_>>().join(" ");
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
