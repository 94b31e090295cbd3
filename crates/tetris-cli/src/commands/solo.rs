//! `fangkuai solo`: how much attack bots make with no opponent, side by side on the same pieces.

use serde_json::{Value, json};
use tetris_core::Game;

use crate::{
    failure::Failure,
    output::Output,
    progress,
    referee::{BotCommand, Choice, Conditions, MS_A_MOVE, Seat},
};

#[derive(clap::Args)]
pub struct Args {
    /// Commands that speak the Tetris Bot Protocol, such as "fangkuai tbp"; give each a core
    #[arg(value_name = "BOT", required = true, num_args = 1..=16)]
    bots: Vec<BotCommand>,
    /// How many pieces each plays
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pieces: u32,
    #[command(flatten)]
    conditions: Conditions,
}

struct SoloGame {
    seat: Seat,
    game: Game,
    last: Option<Choice>,
    /// Why the game ended early, if it did.
    failure: Option<String>,
}

pub fn run(args: Args, output: Output) -> Result<(), Failure> {
    let mut runs = Vec::new();
    for bot in args.bots {
        let game = Game::new(args.conditions.config(0));
        runs.push(SoloGame { seat: Seat::new(bot, &args.conditions)?, game, last: None, failure: None });
    }
    for piece in progress::bar(args.pieces.into(), "pieces").wrap_iter(1..=args.pieces) {
        let mut playing: Vec<_> = runs.iter_mut().filter(|run| run.failure.is_none()).collect();
        if playing.is_empty() {
            break;
        }
        playing.iter_mut().for_each(|run| run.seat.show(run.game.state(), run.last.as_ref()));
        args.conditions.let_think();
        playing.iter_mut().for_each(|run| run.seat.ask());
        playing.iter_mut().for_each(|run| run.play(piece));
    }
    output.show(|| runs.iter().map(SoloGame::json).collect(), || runs.iter().map(SoloGame::text).collect())
}

impl SoloGame {
    fn play(&mut self, piece: u32) {
        self.game.tick(piece * MS_A_MOVE);
        match self.seat.choice(self.game.state()) {
            Ok(choice) => self.last.insert(choice).play(&mut self.game),
            Err(forfeit) => self.failure = Some(forfeit.to_string()),
        }
        if !self.game.state().is_playing() {
            self.failure = Some("topped out".into());
            self.seat.reset();
        }
    }

    fn totals(&self) -> (u32, u32) {
        let state = self.game.state();
        (state.modern().map_or(0, |modern| modern.attack()), state.pieces())
    }

    fn json(&self) -> Value {
        let (attack, pieces) = self.totals();
        json!({ "name": self.seat.name, "attack": attack, "pieces": pieces, "nodes": self.seat.nodes, "failure": self.failure })
    }

    fn text(&self) -> String {
        let (attack, pieces) = self.totals();
        let rate = f64::from(attack) / f64::from(pieces.max(1));
        let end = self.failure.as_ref().map_or(String::new(), |failure| format!(", then {failure}"));
        format!("{}: {rate:.3} attack a piece over {pieces} pieces{end}\n", self.seat.name)
    }
}
