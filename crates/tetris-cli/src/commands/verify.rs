//! `fangkuai verify`: how a replay really ends.

use tetris_core::{Config, Departure, Event, Goal, Mode, Phase, Replay, State, Warning};

use crate::{draw, failure::Failure, input, json, output::Output};

#[derive(clap::Args)]
pub struct Args {
    /// A replay, a link that holds one, or - for standard input
    replay: String,
}

pub fn run(args: Args, output: Output) -> Result<(), Failure> {
    let replay = Replay::decode(&input::text(args.replay)?)?;
    let game = replay.game_at(replay.end());
    let state = game.state();
    let happenings = Happenings::of(game.replay());
    let warnings = replay.warnings();
    let report = || {
        let mut fields = json::state(state);
        fields["config"] = json::config(state.config());
        fields["warnings"] = warnings.iter().map(|warning| warning.key()).collect();
        for (name, count) in
            [("received", happenings.received), ("handlingChanges", happenings.handling_changes)]
        {
            if count > 0 {
                fields[name] = count.into();
            }
        }
        fields
    };
    output.show(report, || {
        format!(
            "{}\n{}",
            summary(state, &happenings, &warnings),
            draw::board(state.board(), state.piece()).join("\n")
        )
    })
}

/// What came into the game besides keys. Its config does not show it.
#[derive(Default)]
struct Happenings {
    /// Rows of garbage.
    received: u32,
    handling_changes: u32,
}

impl Happenings {
    fn of(replay: &Replay) -> Happenings {
        let mut happenings = Happenings::default();
        for input in replay.inputs() {
            match input.event {
                Event::Key { .. } => {}
                Event::Garbage { lines, .. } => happenings.received += u32::from(lines),
                Event::Handling(_) => happenings.handling_changes += 1,
            }
        }
        happenings
    }
}

fn summary(state: &State, happenings: &Happenings, warnings: &[Warning]) -> String {
    let setup = state.config().setup();
    let ending = match state.phase() {
        Phase::Playing => "still playing",
        Phase::Over => "lost",
        Phase::Done => "goal reached",
    };
    let mut choices = choices(state.config(), happenings);
    choices.extend((!warnings.is_empty()).then(|| "not humanly possible".to_owned()));
    let facts = [
        ("mode", format!("{}, seed {}", setup.mode.name(), setup.seed)),
        ("setup", if choices.is_empty() { "standard".to_owned() } else { choices.join(", ") }),
        ("result", format!("{ending} at {}", draw::clock(state.time()))),
        ("score", state.score().to_string()),
        ("lines", state.lines().to_string()),
        ("level", state.level().to_string()),
        ("pieces", state.pieces().to_string()),
    ];
    let warnings =
        warnings.iter().map(|warning| ("warning", format!("{}: {}", warning.key(), warning.english())));
    facts.into_iter().chain(warnings).map(|(name, fact)| format!("{name:8}{fact}\n")).collect()
}

/// What sets the game apart from its mode's usual one, and so makes its score a different matter.
fn choices(config: &Config, happenings: &Happenings) -> Vec<String> {
    let at_start = config.departures().into_iter().map(|departure| describe(departure, config.mode()));
    let in_play = [
        (happenings.received > 0).then(|| format!("garbage rows received: {}", happenings.received)),
        (happenings.handling_changes > 0).then(|| "handling changed in play".to_owned()),
    ];
    at_start.chain(in_play.into_iter().flatten()).collect()
}

fn describe(departure: Departure, mode: Mode) -> String {
    match departure {
        Departure::Queue => "chosen queue".to_owned(),
        Departure::Board => "chosen board".to_owned(),
        Departure::Shapes => "own shapes".to_owned(),
        Departure::Goal(ms) if mode.goal() == Some(Goal::Time) => format!("goal {ms} ms"),
        Departure::Goal(goal) => format!("goal {goal}"),
        Departure::Level(level) => format!("starting level {level}"),
        Departure::Width(width) => format!("width {width}"),
        Departure::Height(height) => format!("height {height}"),
        Departure::Hold(letter) => format!("starts with {letter} held"),
        Departure::B2b => "starts back to back".to_owned(),
        Departure::Combo(combo) => format!("starting combo {combo}"),
        other => format!("{other:?}"),
    }
}
