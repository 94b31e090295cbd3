//! `fangkuai report`: each side's figures, who was winning, and why each round was lost.

use std::path::PathBuf;

use serde_json::{Value, json};
use tetris_coach::book::Book;
use tetris_coach::report::{Analysis, Cause, CauseKind, ClearKind, Ending, Figures, Lack, Timeline};
use tetris_coach::review::Review;
use tetris_core::{Replay, Round};
use tetris_import::Imported;

use super::import;
use crate::output::Output;
use crate::{draw, failure::Failure, progress};

#[derive(clap::Args)]
pub struct Args {
    /// A match in any form that `import` takes, or - for standard input
    file: PathBuf,
    /// Also review every game for its accuracy, at about 100 pieces a second
    #[arg(long)]
    accuracy: bool,
}

struct Side {
    name: String,
    /// A round that was left out has none.
    figures: Option<Figures>,
    accuracy: Option<u32>,
}

/// One round, with its seats in the file's own order.
struct RoundReport {
    index: usize,
    winner: Option<usize>,
    ending: Ending,
    sides: Vec<Side>,
    analysis: Result<Analysis, Lack>,
}

fn accuracy(game: &Replay) -> Option<u32> {
    let mut review = Review::new(game.clone(), Book::bundled()).ok()?.without_solutions();
    review.by_ref().for_each(drop);
    review.summary().accuracy()
}

/// Returns the players in the order of a round's seats. Those whose games could not be read fill the seats that are left.
fn seating(imported: &Imported, round: usize) -> Vec<usize> {
    let known = || imported.games.iter().filter(|game| game.round == round);
    let mut others =
        (0..imported.record.players().len()).filter(|&player| known().all(|game| game.player != player));
    let in_seat =
        |seat| known().find(|game| game.seat == seat).map(|game| game.player).or_else(|| others.next());
    (0..imported.record.players().len()).filter_map(in_seat).collect()
}

impl RoundReport {
    fn new(imported: &Imported, index: usize, wants_accuracy: bool) -> RoundReport {
        let (stored, players) = (&imported.record.rounds()[index], seating(imported, index));
        let games = players.iter().filter_map(|&player| stored.games.get(player).cloned()).collect();
        let round = Round::new(games, players.iter().position(|&player| stored.ranking.is_won_by(player)));
        let timelines: Vec<_> = round.games.iter().map(Timeline::of).collect();
        let analysis = Analysis::of(&round, Book::bundled());
        let side = |(seat, &player)| Side {
            name: import::name(&imported.record, player),
            figures: timelines.get(seat).map(Figures::of),
            accuracy: round.games.get(seat).filter(|_| wants_accuracy && analysis.is_ok()).and_then(accuracy),
        };
        let sides = players.iter().enumerate().map::<Side, _>(side).collect();
        RoundReport { index, winner: round.winner(), ending: Ending::of(&round, &timelines), sides, analysis }
    }

    fn opener(&self, seat: usize) -> Option<&str> {
        self.analysis.as_ref().ok()?.openers[seat].as_deref()
    }

    /// The seat that lost, and why.
    fn cause(&self) -> Option<(usize, Cause)> {
        Some((usize::from(self.winner? == 0), self.analysis.as_ref().ok()?.cause?))
    }

    fn json(&self) -> Value {
        let seat = |(seat, side): (usize, &Side)| {
            let mut fields = side.figures.as_ref().map_or(json!({}), figures_json);
            (fields["name"], fields["opener"]) = (json!(side.name), json!(self.opener(seat)));
            if let Some(tenths) = side.accuracy {
                fields["accuracy"] = json!(f64::from(tenths) / 10.0);
            }
            fields
        };
        let points = self.analysis.iter().flat_map(|analysis| analysis.chances.points());
        let mut fields = json!({
            "round": self.index,
            "winner": self.winner,
            "ending": self.ending.name(),
            "seats": self.sides.iter().enumerate().map(seat).collect::<Vec<_>>(),
            "chances": points.map(|(time, chance)| (time, f64::from(chance) / 1000.0)).collect::<Vec<_>>(),
            "cause": self.cause().map(|(seat, cause)| json!({
                "kind": cause.kind.name(), "seat": seat, "time": cause.time, "piece": cause.piece,
                "blameless": cause.is_blameless, "text": sentence(&cause),
            })),
        });
        if let Err(lack) = self.analysis {
            fields["lacks"] = json!(lack.name());
        }
        fields
    }

    fn text(&self) -> String {
        let outcome = match (self.ending, self.winner) {
            (Ending::Decided, None) => String::new(),
            (Ending::Decided, Some(seat)) => format!(": won by {}", self.sides[seat].name),
            (Ending::Drawn, _) => ": drawn".to_owned(),
            (Ending::Abandoned, _) => ": abandoned".to_owned(),
            (Ending::LeftOut, _) => ": left out".to_owned(),
        };
        let mut text = format!("Round {}{outcome}\n", self.index + 1);
        for (seat, side) in self.sides.iter().enumerate() {
            let extras = [
                side.accuracy.map(|tenths| format!("{:.1}%", f64::from(tenths) / 10.0)),
                self.opener(seat).map(str::to_owned),
            ];
            let label =
                [side.name.clone()].into_iter().chain(extras.into_iter().flatten()).collect::<Vec<_>>();
            text.extend(side.figures.map(|figures| figures_line(&figures, &label.join(", "))));
        }
        match &self.analysis {
            Ok(analysis) => {
                text +=
                    &format!("  {}  {}'s chance\n", draw::sparkline(&analysis.chances), self.sides[0].name)
            }
            Err(lack) => text += &format!("  It has no chances of winning and no cause, since {lack}.\n"),
        }
        let why = |(seat, cause): (usize, Cause)| {
            format!(
                "  {} lost. It turned at {}. {}\n",
                self.sides[seat].name,
                draw::clock(cause.time),
                sentence(&cause)
            )
        };
        text + &self.cause().map(why).unwrap_or_default()
    }
}

/// The rates are not rounded, so that they equal what other programs store.
fn figures_json(figures: &Figures) -> Value {
    let rate =
        |count: u64, whole: u64, per: f64| if whole == 0 { 0.0 } else { per * count as f64 / whole as f64 };
    let by_kind =
        ClearKind::ALL.iter().zip(figures.attack_by_kind).map(|(kind, attack)| (kind.name(), attack));
    json!({
        "time": figures.ms, "pieces": figures.pieces, "lines": figures.lines, "attack": figures.attack(), "sent": figures.sent,
        "cancelled": figures.cancelled(), "taken": figures.taken, "dug": figures.dug, "spike": figures.largest_spike,
        "attackBy": Value::from_iter(by_kind),
        "pps": rate(figures.pieces, figures.ms, 1000.0),
        "apm": rate(figures.attack(), figures.ms, 60_000.0),
        "app": rate(figures.attack(), figures.pieces, 1.0),
        "vs": rate(figures.attack() + figures.dug, figures.frames, 6000.0),
        "digging": rate(figures.dug, figures.digging_pieces, 1.0),
    })
}

const HEADINGS: &str = "  pieces/s  attack/min  a piece      VS  sent  cancelled  taken   dug  spike";

fn figures_line(figures: &Figures, label: &str) -> String {
    let rates = [figures.pace(), figures.attack_a_minute(), figures.attack_a_piece(), figures.vs()];
    let [pace, a_minute, a_piece, vs] = rates.map(|hundredths| hundredths.unwrap_or(0) as f64 / 100.0);
    let (Figures { sent, taken, dug, largest_spike, .. }, cancelled) = (figures, figures.cancelled());
    format!(
        "  {pace:8.2}  {a_minute:10.1}  {a_piece:7.2}  {vs:6.1}  {sent:4}  {cancelled:9}  {taken:5}  {dug:4}  {largest_spike:5}  {label}\n"
    )
}

fn sentence(cause: &Cause) -> String {
    let (piece, seconds) = (cause.piece + 1, |ms: u32| ms.div_ceil(1000).max(1));
    let facts = match cause.kind {
        CauseKind::Unstoppable { rows, ms } => format!(
            "{rows} rows came within {} s. At the same pace, not even the engine survives from there.",
            seconds(ms)
        ),
        CauseKind::Spike { rows, ms } => format!(
            "{rows} rows came within {} s. They could have been met: at the same pace, the engine survives.",
            seconds(ms)
        ),
        CauseKind::Misdrop { height } => format!(
            "Piece {piece} was a blunder that shut in a hole or the well, on a stack of {height} rows."
        ),
        CauseKind::Stall { ms, waiting } => format!(
            "Piece {piece} took {:.1} s, and by then {waiting} rows were waiting.",
            f64::from(ms) / 1000.0
        ),
        CauseKind::TooHigh { height, own } => {
            format!("The stack stood {height} rows high, and {own} of those were no garbage.")
        }
        CauseKind::LeftHigh { height, ms, answered } => format!(
            "The stack had stood at {height} rows or more for {} s, with {answered} cancelled or dug.",
            seconds(ms)
        ),
        CauseKind::MessyGarbage { rows, moves } => {
            format!("The hole moved {moves} times in {rows} grey rows, which made digging too slow.")
        }
        CauseKind::Outpaced { ms, rows, answered } => {
            format!(
                "In the round's last {} s, {rows} rows came, against {answered} cancelled or dug.",
                seconds(ms)
            )
        }
    };
    facts + if cause.is_blameless { " No mistake led to it." } else { "" }
}

/// Adds up each player's figures, and why they lost.
fn totals(imported: &Imported, rounds: &[RoundReport]) -> String {
    let line = |player: usize| {
        let own = || {
            rounds.iter().filter_map(|round| {
                Some((round, seating(imported, round.index).iter().position(|&own| own == player)?))
            })
        };
        let causes: Vec<_> =
            own().filter_map(|(round, seat)| round.cause().filter(|&(loser, _)| loser == seat)).collect();
        let count = |name: &str| {
            Some(causes.iter().filter(|(_, cause)| cause.kind.name() == name).count())
                .filter(|&count| count > 0)
        };
        let counts = CauseKind::NAMES.iter().filter_map(|name| Some(format!(", {name} ×{}", count(name)?)));
        let label = format!(
            "{}, won {}{}",
            import::name(&imported.record, player),
            imported.record.wins()[player],
            counts.collect::<String>()
        );
        figures_line(&own().filter_map(|(round, seat)| round.sides[seat].figures).sum(), &label)
    };
    (0..imported.record.players().len()).map(line).collect()
}

pub fn run(args: Args, output: Output) -> Result<(), Failure> {
    let imported = import::read(args.file)?;
    let count = imported.record.rounds().len();
    let bar = progress::bar(count as u64, "rounds");
    let rounds: Vec<_> =
        bar.wrap_iter(0..count).map(|index| RoundReport::new(&imported, index, args.accuracy)).collect();
    drop(bar);
    output.show(
        || rounds.iter().map(RoundReport::json).collect(),
        || {
            let mut parts: Vec<_> = rounds.iter().map(RoundReport::text).collect();
            parts.extend((count > 1).then(|| format!("The whole match\n{}", totals(&imported, &rounds))));
            format!("{HEADINGS}\n{}", parts.join("\n").trim_end())
        },
    )
}
