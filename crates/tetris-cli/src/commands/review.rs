//! `fangkuai review`: a grade for each piece of a replay.

use std::collections::HashMap;

use serde_json::{Value, json};
use tetris_bot::classic::Hands;
use tetris_coach::book::Book;
use tetris_coach::review::{
    Coach, Continuation, Gap, Grade, LineMove, Move, Placed, Reason, Review, Summary, Unit,
};

use crate::{draw, failure::Failure, input, json, output::Output, progress};

/// Reviewing this many pieces takes about a minute. A short replay can hold far more, since pieces lock with no key pressed.
const MAX_PIECES_UNASKED: u32 = 5000;

#[derive(clap::Args)]
pub struct Args {
    /// A replay, a link that holds one, or - for standard input
    replay: String,
    /// Review a game of more than 5,000 pieces, at about 100 a second
    #[arg(long)]
    long: bool,
    /// Grade a game of Classic at this many taps a second, from 8 to 30, or at das [default: as measured]
    #[arg(long, value_name = "HZ")]
    taps: Option<Hands>,
}

pub fn run(args: Args, output: Output) -> Result<(), Failure> {
    let replay = input::replay(args.replay)?;
    let (mode, unread) = (replay.config().mode(), replay.config().unread_parts());
    let review =
        Coach { hands: args.taps, ..Coach::new(Book::bundled()) }.review(replay)?.without_solutions();
    if args.taps.is_some() && review.hands().is_none() {
        return Err(Failure::bad_input(format!("{} takes no --taps", mode.name())));
    }
    if review.pieces() > MAX_PIECES_UNASKED && !args.long {
        let pieces = review.pieces();
        return Err(Failure::bad_input(format!(
            "the game has {pieces} pieces, and the limit is {MAX_PIECES_UNASKED}; add --long to review it, at about 100 a second"
        )));
    }
    output.print(&if output.wants_json() { json_report(review, unread) } else { text_report(review, unread) })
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

fn json_report(review: Review, unread: usize) -> String {
    let opener = review.opening().map(|found| json!({ "name": found.opener.name(), "moves": found.moves }));
    let taps = review.hands().map(|hands| match hands {
        Hands::Das => json!("das"),
        Hands::Taps(rate) => json!(rate),
    });
    let extras = [("opener", opener), ("taps", taps), ("unread", (unread > 0).then(|| json!(unread)))];
    let extras: String =
        extras.into_iter().filter_map(|(name, value)| Some(format!(r#""{name}":{},"#, value?))).collect();
    let mut moves = Vec::new();
    let summary = grade_all(review, |graded| moves.push(move_json(&graded).to_string()));
    let (accuracy, worst) = (json!(percent(&summary)), json!(summary.worst()));
    format!(r#"{{"accuracy":{accuracy},"worst":{worst},{extras}"moves":[{}]}}"#, moves.join(","))
}

fn placement_json(placed: &Placed) -> Value {
    json::piece(&placed.piece)
}

fn continuation_json(continuation: &Continuation) -> Value {
    let step_json = |step: &LineMove| {
        let mut fields = json::piece(&step.piece);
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
    f64::from(graded.unit.tenths(graded.loss, Unit::multiplier(&graded.before))) / 10.0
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

fn text_report(review: Review, unread: usize) -> String {
    let (mut headlines, mut moments) = (String::new(), HashMap::new());
    if let Some(found) = review.opening() {
        headlines = format!("Opener: {}, for {} pieces\n\n", found.opener.name(), found.moves);
    }
    match review.hands() {
        Some(Hands::Das) => headlines += "Graded for DAS\n\n",
        Some(Hands::Taps(rate)) => headlines += &format!("Graded for {rate} taps a second\n\n"),
        None => {}
    }
    if unread > 0 {
        headlines +=
            &format!("Parts of the capture that could not be read, and are not graded: {unread}\n\n");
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

fn describe_gap(gap: Gap, graded: &Move) -> String {
    let ([played, best], multiplier) = (&graded.continuations, Unit::multiplier(&graded.before));
    let (pieces, played, best) = (best.moves.len(), played.outcome, best.outcome);
    let (what, own, other) = match gap {
        Gap::TopOut => return format!("By piece {pieces} this line tops out, and the better one does not."),
        Gap::Burns => ("lines burned", played.burns, best.burns),
        Gap::Attack => ("attack", played.attack, best.attack),
        Gap::Points => ("points", played.points * multiplier, best.points * multiplier),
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
    let (number, letter) = (graded.index + 1, graded.played.piece.kind().letter());
    let reasons = plain_reasons(graded).map(|reason| reason.english().to_owned());
    let gap = graded.gaps.first().map(|&gap| describe_gap(gap, graded));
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
    let drawing = |(caption, Placed { piece, .. }): (&str, Placed)| {
        let mut lines = draw::board(graded.before.board(), Some(&piece));
        lines.push(format!(" {caption}: {}", piece.kind().letter()));
        lines
    };
    draw::side_by_side(&[("played", graded.played), ("best", graded.best)].map(drawing))
}
