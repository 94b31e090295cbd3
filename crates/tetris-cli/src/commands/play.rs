//! `fangkuai play`: the engine plays one solo game through the keys.

use serde_json::json;
use tetris_bot::classic::{Hands, Network, Player};
use tetris_bot::{MAX_NODES, Position, TimedMove, plain};
use tetris_coach::review::modern;
use tetris_core::{Action, Game, Mode, Ms, Param, RuleSet, Setup, State, modern::Scoring};

use crate::{draw, failure::Failure, output::Output, progress};

/// The game time from one lock to the next.
const PACE: Ms = 250;
/// A game that has no end of its own is stopped after this many lines.
const ENDLESS_LINES: u32 = 150;
const MAX_LINES: i64 = 100_000;
/// About how many positions Classic's search looks at, for each further piece that it places.
const NODES_A_DEPTH: [u32; 3] = [500, 5000, 100_000];

#[derive(clap::Args)]
pub struct Args {
    /// marathon, sprint, ultra, dig, zen, practice, versus, classic, original or pivot
    #[arg(long, value_parser = Mode::parse)]
    mode: Mode,
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u32,
    /// The lines, grey rows or ms that end the game [default: the mode's own]
    #[arg(long, value_name = "N")]
    goal: Option<u32>,
    /// The level at which Marathon or Classic starts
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
    /// In Classic, the most taps a second, from 8 to 30, or das to hold directions [default: 12]
    #[arg(long, value_name = "HZ")]
    taps: Option<Hands>,
    /// In Classic, how long the engine takes to see the next piece [default: 0]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(0..=2000))]
    reaction: Option<Ms>,
}

impl Args {
    fn game(&self) -> Result<Game, Failure> {
        let Self { mode, seed, goal, level, scoring, .. } = *self;
        let misplaced = [
            ("goal", goal.is_some() && !mode.uses(Param::Goal)),
            ("level", level.is_some() && !mode.uses(Param::Level)),
            ("scoring", scoring.is_some() && !mode.uses(Param::Scoring)),
            ("taps", self.taps.is_some() && mode != Mode::Classic),
            ("reaction", self.reaction.is_some() && mode != Mode::Classic),
        ];
        if let Some((flag, _)) = misplaced.into_iter().find(|&(_, is_misplaced)| is_misplaced) {
            return Err(Failure::bad_input(format!("{} takes no --{flag}", mode.name())));
        }
        Ok(Game::new(
            Setup { goal, level, scoring: scoring.unwrap_or_default(), ..Setup::new(mode, seed) }
                .validate()?,
        ))
    }

    fn play_piece(&self, game: &mut Game, stop: u32) {
        match self.mode.rule_set() {
            RuleSet::Modern => TimedMove::plan(game, PACE, |state| {
                taps(state, self.nodes).unwrap_or_else(|| vec![Action::HardDrop])
            })
            .play(game),
            RuleSet::Classic => Player {
                network: Network::tuned(),
                hands: self.taps.unwrap_or(Hands::Taps(Hands::TAPS.default)),
                reaction: self.reaction.unwrap_or(0),
                depth: NODES_A_DEPTH.partition_point(|&nodes| nodes <= self.nodes) as u32,
                stop: Some(stop).filter(|&stop| stop < u32::MAX),
            }
            .play_piece(game),
            RuleSet::Original | RuleSet::Pivot => plain::play_piece(game, PACE),
        }
    }
}

pub fn run(args: Args, output: Output) -> Result<(), Failure> {
    let mut game = args.game()?;
    let is_endless = game.state().config().setup().goal.is_none_or(|goal| goal == 0);
    let stop = args.stop.or(is_endless.then_some(ENDLESS_LINES)).unwrap_or(u32::MAX);
    let bar = progress::counter("pieces");
    while game.state().is_playing() && game.state().lines() < stop {
        args.play_piece(&mut game, stop);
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
    Position::of(state)?.taps(state, modern::strongest_move(state, nodes, PACE)?)
}
