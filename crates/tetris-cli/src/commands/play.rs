//! `fangkuai play`: the engine plays one solo game through the keys.

use serde_json::json;
use tetris_bot::{MAX_NODES, Position, TimedMove};
use tetris_coach::review::{self, Review};
use tetris_core::{Action, Game, Mode, Ms, Param, Setup, State, modern::Scoring};

use crate::{draw, failure::Failure, output::Output, progress};

/// The game time from one lock to the next.
const PACE: Ms = 250;
/// A game that has no end of its own is stopped after this many lines.
const ENDLESS_LINES: u32 = 150;
const MAX_LINES: i64 = 100_000;

#[derive(clap::Args)]
pub struct Args {
    /// marathon, sprint, ultra, dig, zen, practice or versus
    #[arg(long, value_parser = Mode::parse)]
    mode: Mode,
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u32,
    /// The lines, grey rows or ms that end the game [default: the mode's own]
    #[arg(long, value_name = "N")]
    goal: Option<u32>,
    /// The level at which Marathon starts
    #[arg(long, value_name = "N")]
    level: Option<u32>,
    /// The most positions to search for a piece; the default takes up to about 100 ms
    #[arg(long, value_name = "N", default_value_t = 300_000, value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_NODES)))]
    nodes: u32,
    /// End the replay once so many lines are cleared [default: 150, in a game that has no end]
    #[arg(long, value_name = "LINES", value_parser = clap::value_parser!(u32).range(1..=MAX_LINES))]
    stop: Option<u32>,
    /// The rules of spins and attack, in Practice and Versus: standard or league
    #[arg(long, value_parser = Scoring::parse)]
    scoring: Option<Scoring>,
}

impl Args {
    fn game(&self) -> Result<Game, Failure> {
        let Self { mode, seed, goal, level, scoring, .. } = *self;
        if !Review::knows(mode) {
            return Err(Failure::bad_input(format!(
                "the engine plays only the modern modes, and {} is not one",
                mode.name()
            )));
        }
        let given = [
            ("goal", Param::Goal, goal.is_some()),
            ("level", Param::Level, level.is_some()),
            ("scoring", Param::Scoring, scoring.is_some()),
        ];
        if let Some((flag, ..)) =
            given.into_iter().find(|&(_, param, is_given)| is_given && !mode.uses(param))
        {
            return Err(Failure::bad_input(format!("{} takes no --{flag}", mode.name())));
        }
        Ok(Game::new(
            Setup { goal, level, scoring: scoring.unwrap_or_default(), ..Setup::new(mode, seed) }
                .validate()?,
        ))
    }
}

pub fn run(args: Args, output: Output) -> Result<(), Failure> {
    let mut game = args.game()?;
    let is_endless = game.state().config().setup().goal.is_none_or(|goal| goal == 0);
    let stop = args.stop.or(is_endless.then_some(ENDLESS_LINES)).unwrap_or(u32::MAX);
    let bar = progress::counter("pieces");
    while game.state().is_playing() && game.state().lines() < stop {
        let planned = TimedMove::plan(&game, PACE, |state| {
            taps(state, args.nodes).unwrap_or_else(|| vec![Action::HardDrop])
        });
        planned.schedule(game.state().time()).into_iter().for_each(|(time, tap)| game.tap(tap, time));
        bar.inc(1);
    }
    drop(bar);
    let (state, replay) = (game.state(), game.replay().encode()?);
    let figures = || {
        format!(
            "{} pieces, {} lines, {} points, {}",
            state.pieces(),
            state.lines(),
            state.score(),
            draw::clock(state.time())
        )
    };
    output.show(|| json!({ "replay": replay }), || format!("{}\n{replay}", figures()))
}

fn taps(state: &State, nodes: u32) -> Option<Vec<Action>> {
    Position::of(state)?.taps(state, review::strongest_move(state, nodes, PACE)?)
}
