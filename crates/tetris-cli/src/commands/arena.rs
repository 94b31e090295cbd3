//! `fangkuai arena`: a match between two programs that speak the Tetris Bot Protocol.

use serde_json::{Value, json};
use tetris_core::modern::Duel;

use crate::{
    failure::Failure,
    output::Output,
    progress,
    referee::{BotCommand, Conditions, Forfeit, MS_A_MOVE, Seat},
};

/// A game is a draw once each side has played this many pieces.
const MAX_PIECES: u32 = 1000;
const FORFEITS_SHOWN: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    /// The bot that is scored: a command, such as "fangkuai tbp"
    #[arg(value_name = "BOT")]
    first: BotCommand,
    /// Its opponent
    #[arg(value_name = "BOT")]
    second: BotCommand,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    games: u32,
    #[command(flatten)]
    conditions: Conditions,
}

pub fn run(args: Args, output: Output) -> Result<(), Failure> {
    let mut seats = [Seat::new(args.first, &args.conditions)?, Seat::new(args.second, &args.conditions)?];
    let mut score = Score::default();
    let bar = progress::bar(args.games.into(), "games");
    for game in 0..args.games {
        seats.iter_mut().for_each(Seat::reset);
        let mut duel = Duel::new([game; 2].map(|game| args.conditions.config(game)));
        let forfeits = play(&mut duel, &mut seats, &args.conditions, |pieces| {
            bar.set_message(format!("(+{} −{} ={}, piece {pieces})", score.wins, score.losses, score.draws));
        });
        score.add(&duel, forfeits);
        bar.inc(1);
    }
    drop(bar);
    score.nodes = seats.each_ref().map(|seat| seat.nodes);
    let names = seats.map(|seat| seat.name);
    output.show(|| score.json(&names), || score.text(&names))
}

/// Plays until a side tops out or forfeits, or the game is drawn.
fn play(
    duel: &mut Duel,
    seats: &mut [Seat; 2],
    conditions: &Conditions,
    tell: impl Fn(u32),
) -> [Option<Forfeit>; 2] {
    let mut last = [None, None];
    for piece in 1..=MAX_PIECES {
        tell(piece);
        for side in 0..2 {
            seats[side].show(duel.games()[side].state(), last[side].as_ref());
        }
        conditions.let_think();
        seats.iter_mut().for_each(Seat::ask);
        duel.tick(piece * MS_A_MOVE);
        let choices = [0, 1].map(|side| seats[side].choice(duel.games()[side].state()));
        let [Ok(first), Ok(second)] = choices else { return choices.map(Result::err) };
        duel.act(|[a, b]| (first.play(a), second.play(b)));
        if duel.is_over() {
            break;
        }
        last = [Some(first), Some(second)];
    }
    [None, None]
}

#[derive(Default)]
struct Score {
    wins: u32,
    losses: u32,
    draws: u32,
    pieces: [u32; 2],
    attack: [u64; 2],
    nodes: [u64; 2],
    forfeits: Vec<Forfeited>,
}

struct Forfeited {
    game: u32,
    piece: u32,
    side: usize,
    reason: Forfeit,
}

impl Score {
    fn games(&self) -> u32 {
        self.wins + self.losses + self.draws
    }

    fn add(&mut self, duel: &Duel, forfeits: [Option<Forfeit>; 2]) {
        let states = duel.games().each_ref().map(|game| game.state());
        match [0, 1].map(|side| forfeits[side].is_some() || !states[side].is_playing()) {
            [false, true] => self.wins += 1,
            [true, false] => self.losses += 1,
            _ => self.draws += 1,
        }
        for (side, forfeit) in forfeits.into_iter().enumerate() {
            let (game, pieces) = (self.games(), states[side].pieces());
            self.pieces[side] += pieces;
            self.attack[side] += states[side].modern().map_or(0, |modern| modern.attack().into());
            self.forfeits.extend(forfeit.map(|reason| Forfeited { game, piece: pieces + 1, side, reason }));
        }
    }

    /// Returns the first bot's share of the wins. A draw counts as half a win.
    fn share(&self) -> f64 {
        (f64::from(self.wins) + f64::from(self.draws) / 2.0) / f64::from(self.games())
    }

    /// Returns the 95% Wilson score interval for the share of wins.
    fn interval(&self) -> [f64; 2] {
        const Z: f64 = 1.959_964;
        let (share, games) = (self.share(), f64::from(self.games()));
        let pull = Z * Z / games;
        let spread = Z * (share * (1.0 - share) / games + pull / games / 4.0).sqrt();
        [-spread, spread]
            .map(|spread| ((share + pull / 2.0 + spread) / (1.0 + pull) * 1e4).round().abs() / 1e4)
    }

    fn json(&self, names: &[String; 2]) -> Value {
        let bots = [0, 1].map(
            |side| json!({ "name": names[side], "pieces": self.pieces[side], "attack": self.attack[side], "nodes": self.nodes[side] }),
        );
        let forfeits = self.forfeits.iter().map(|Forfeited { game, piece, side, reason }| {
            json!({ "game": game, "piece": piece, "bot": side, "reason": reason.to_string() })
        });
        json!({
            "wins": self.wins, "losses": self.losses, "draws": self.draws, "interval": self.interval(),
            "bots": bots, "forfeits": forfeits.collect::<Value>(),
        })
    }

    fn text(&self, names: &[String; 2]) -> String {
        let [low, high] = self.interval().map(|bound| bound * 100.0);
        let who = |side: usize| format!("The {} bot, {},", ["first", "second"][side], names[side]);
        let mut lines = vec![
            format!(
                "{} against {}: {} won, {} lost, {} drawn",
                names[0], names[1], self.wins, self.losses, self.draws
            ),
            format!("Score {:.1}% (95% interval {low:.1}% to {high:.1}%)", self.share() * 100.0),
        ];
        lines.extend((0..2).filter(|&side| self.pieces[side] > 0).map(|side| {
            let (attack, pieces) = (self.attack[side], self.pieces[side]);
            format!(
                "{} made {:.3} attack a piece over {pieces} pieces.",
                who(side),
                attack as f64 / f64::from(pieces)
            )
        }));
        lines.extend(self.forfeits.iter().take(FORFEITS_SHOWN).map(
            |Forfeited { game, piece, side, reason }| {
                format!("Game {game}, piece {piece}, forfeit: {} {reason}", who(*side))
            },
        ));
        if self.forfeits.len() > FORFEITS_SHOWN {
            lines.push(format!(
                "{} more forfeits; --json lists them all.",
                self.forfeits.len() - FORFEITS_SHOWN
            ));
        }
        lines.join("\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        let interval = |wins, losses, draws| Score { wins, losses, draws, ..Score::default() }.interval();
        assert_eq!(interval(50, 50, 0), [0.4038, 0.5962]);
        assert_eq!(interval(0, 0, 100), [0.4038, 0.5962]);
        assert_eq!(interval(10, 0, 0), [0.7225, 1.0]);
        assert_eq!(interval(0, 10, 0), [0.0, 0.2775]);
    }
}
