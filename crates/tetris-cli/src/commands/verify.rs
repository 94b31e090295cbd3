//! `fangkuai verify`: how a replay really ends.

use tetris_core::{Config, Departure, Event, Goal, Phase, Playback, State, TranscriptEvent, Warning};

use crate::{draw, failure::Failure, input, json, output::Output};

#[derive(clap::Args)]
pub struct Args {
    /// A replay, a link that holds one, or - for standard input
    replay: String,
}

pub fn run(args: Args, output: Output) -> Result<(), Failure> {
    let replay = input::replay(args.replay)?;
    let mut playback = Playback::new(replay.clone());
    playback.seek(replay.end());
    let state = playback.state();
    let other_input = OtherInput::of(&playback);
    let warnings = replay.warnings();
    let faults = replay.finesse_faults();
    let report = || {
        let mut fields = serde_json::json!(state.snapshot());
        fields["config"] = json::config(state.config());
        fields["warnings"] = warnings.iter().map(|warning| warning.key()).collect();
        // The rules' own `faults` count each step of a drag as a press.
        if let Some(faults) = faults.filter(|&faults| fields["faults"] != faults) {
            fields["finesseFaults"] = faults.into();
        }
        for (name, count) in
            [("received", other_input.received), ("handlingChanges", other_input.handling_changes)]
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
            summary(state, faults, &other_input, &warnings),
            draw::board(state.board(), state.piece()).join("\n")
        )
    })
}

/// The input that a game had besides keys, which its config does not show.
#[derive(Default)]
struct OtherInput {
    /// The rows of garbage that the game received.
    received: u32,
    handling_changes: u32,
}

impl OtherInput {
    /// Counts the input up to the playback's current position.
    fn of(playback: &Playback) -> OtherInput {
        let (mut other_input, replay) = (OtherInput::default(), playback.replay());
        let steps = replay.config().steps().iter();
        for step in steps.take_while(|step| step.time <= playback.state().time()) {
            if let TranscriptEvent::Receive { lines, .. } = step.event {
                other_input.received += u32::from(lines);
            }
        }
        for input in replay.inputs().iter().take(playback.inputs_used()) {
            match input.event {
                Event::Key { .. } => {}
                Event::Garbage { lines, .. } => other_input.received += u32::from(lines),
                Event::Handling(_) => other_input.handling_changes += 1,
            }
        }
        other_input
    }
}

fn summary(state: &State, faults: Option<u32>, other_input: &OtherInput, warnings: &[Warning]) -> String {
    let setup = state.config().setup();
    let ending = match state.phase() {
        Phase::Playing => "still playing",
        Phase::Over => "lost",
        Phase::Done if state.classic().is_some() && setup.transcript.is_some() => "the capture ends",
        Phase::Done => "goal reached",
    };
    let mut choices = choices(state.config(), other_input);
    choices.extend((!warnings.is_empty()).then(|| "not humanly possible".to_owned()));
    let has_score = state.config().has_score();
    let facts = [
        ("mode", Some(format!("{}, seed {}", setup.mode.name(), setup.seed))),
        ("setup", Some(if choices.is_empty() { "standard".to_owned() } else { choices.join(", ") })),
        ("result", Some(format!("{ending} at {}", draw::clock(state.time())))),
        ("score", has_score.then(|| state.score().to_string())),
        ("lines", Some(state.lines().to_string())),
        ("level", has_score.then(|| state.level().to_string())),
        ("pieces", Some(state.pieces().to_string())),
        ("faults", faults.map(|faults| faults.to_string())),
    ];
    let facts = facts.into_iter().filter_map(|(name, fact)| Some((name, fact?)));
    let warnings =
        warnings.iter().map(|warning| ("warning", format!("{}: {}", warning.key(), warning.english())));
    facts.chain(warnings).map(|(name, fact)| format!("{name:8}{fact}\n")).collect()
}

/// Lists the ways in which the game differs from its mode's usual one, since they make its score incomparable.
fn choices(config: &Config, other_input: &OtherInput) -> Vec<String> {
    let at_start = config.departures().into_iter().map(|departure| describe(departure, config));
    let in_play = [
        (other_input.received > 0).then(|| format!("garbage rows received: {}", other_input.received)),
        (other_input.handling_changes > 0).then(|| "handling changed in play".to_owned()),
    ];
    at_start.chain(in_play.into_iter().flatten()).collect()
}

fn describe(departure: Departure, config: &Config) -> String {
    match departure {
        Departure::Queue => "chosen queue".to_owned(),
        Departure::Board => "chosen board".to_owned(),
        Departure::Shapes => "own shapes".to_owned(),
        Departure::Goal(ms) if config.mode().goal() == Some(Goal::Time) => format!("goal {ms} ms"),
        Departure::Goal(goal) => format!("goal {goal}"),
        Departure::Level(level) => format!("starting level {level}"),
        Departure::Width(width) => format!("width {width}"),
        Departure::Height(height) => format!("height {height}"),
        Departure::Hold(letter) => format!("starts with {letter} held"),
        Departure::B2b => "starts back to back".to_owned(),
        Departure::Combo(combo) => format!("starting combo {combo}"),
        Departure::Scoring => format!("{} scoring", config.setup().scoring.name()),
        Departure::Rate(rate) => format!("{rate} rows a minute"),
        Departure::Transcript => "transcribed from another game".to_owned(),
        Departure::Lines => format!("starts at {} lines", config.setup().lines.unwrap_or(0)),
        Departure::Points => "another game's points".to_owned(),
    }
}
