//! `fangkuai review`: a grade for each piece of a replay.

use std::collections::HashMap;

use serde_json::{Value, json};
use tetris_bot::Placement;
use tetris_coach::book::Book;
use tetris_coach::review::{Continuation, Gap, Grade, LineMove, Move, Reason, Review, Summary, Unit};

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
    let step_json = |step: &LineMove| {
        let mut fields = placement_json(&step.placement);
        if step.rise.rows > 0 {
            fields["rise"] = json!(step.rise);
        }
        fields
    };
    let mut fields = json!(continuation.outcome);
    fields["moves"] = continuation.moves.iter().map(step_json).collect();
    fields
}

fn cost(graded: &Move) -> f64 {
    f64::from(graded.unit.tenths(graded.loss, graded.before.level())) / 10.0
}

/// Returns the reasons, without `WorseFit` if the move's gaps explain it better.
fn plain_reasons(graded: &Move) -> impl Iterator<Item = Reason> {
    graded.reasons.iter().copied().filter(|&reason| reason != Reason::WorseFit || graded.gaps.is_empty())
}

fn move_json(graded: &Move) -> Value {
    let mut fields = placement_json(&graded.played);
    fields["time"] = graded.time.into();
    fields["best"] = placement_json(&graded.best);
    fields["line"] = graded.line.iter().map(placement_json).collect();
    fields["loss"] = graded.loss.into();
    fields["cost"] = cost(graded).into();
    fields["unit"] = graded.unit.name().into();
    fields["grade"] = graded.grade.name().into();
    fields["reasons"] =
        plain_reasons(graded).map(Reason::key).chain(graded.gaps.iter().map(|gap| gap.key())).collect();
    if let Some(opener) = &graded.book {
        fields["book"] = opener.name().into();
    }
    if let Some(incoming) = graded.before.modern().map(|modern| modern.incoming()).filter(|&rows| rows > 0) {
        fields["incoming"] = incoming.into();
    }
    if graded.was_lost {
        fields["lost"] = true.into();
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
    let (pieces, played, best) = (best.moves.len(), played.outcome, best.outcome);
    let (what, own, other) = match gap {
        Gap::TopOut => return format!("By piece {pieces} this line tops out, and the better one does not."),
        Gap::Attack => ("attack", played.attack, best.attack),
        Gap::Points => ("points", played.points, best.points),
        Gap::Lines => ("lines", played.lines, best.lines),
        Gap::Garbage => ("garbage let in", played.garbage, best.garbage),
        Gap::Dug => ("grey rows dug", played.dug, best.dug),
        Gap::Holes => ("holes", played.holes, best.holes),
        Gap::Ready => ("attack left ready", played.ready, best.ready),
        Gap::BackToBack => ("back to back", played.b2b.into(), best.b2b.into()),
        Gap::Bumps => ("bumps", played.bumps, best.bumps),
        Gap::Height => ("height", played.height, best.height),
    };
    format!("After piece {pieces} of each line, {what}: {own} against {other}.")
}

fn headline(graded: &Move) -> String {
    let (number, letter) = (graded.index + 1, graded.played.piece().letter());
    let reasons = plain_reasons(graded).map(|reason| reason.english().to_owned());
    let gap = graded.gaps.first().map(|&gap| describe_gap(gap, &graded.continuations));
    let reasons = reasons.chain(gap).collect::<Vec<_>>().join(" ");
    let (clock, grade, decimals) =
        (draw::clock(graded.time), graded.grade.name(), usize::from(graded.unit != Unit::Points));
    format!(
        "{number:>5}. {clock}  {letter}  {grade:10}  −{:.decimals$} {}  {reasons}\n",
        cost(graded),
        graded.unit.name()
    )
}

fn comparison(graded: &Move) -> String {
    let drawing = |(caption, placement): (&str, Placement)| {
        let mut lines = draw::board(graded.before.board(), Some(&placement.to_piece()));
        lines.push(format!(" {caption}: {}", placement.piece().letter()));
        lines
    };
    draw::side_by_side(&[("played", graded.played), ("best", graded.best)].map(drawing))
}
