//! Plays the bot's moves on its board, which keeps running while the bot thinks.

use std::io;

use tetris_core::modern::{Kicks, Scoring};
use tetris_core::{Action, Game, Mode, Ms, Terms};
use tetris_net::RoomRules;

use crate::failure::Failure;
use crate::output::printable;
use crate::referee::{BotCommand, Conditions, Seat};

/// A board may fall three seconds behind, so an answer must come well within that.
const GRACE_MS: u64 = 2000;
/// A single forfeit may be caused by gravity, so it costs only that piece.
const MAX_FORFEITS_IN_A_ROW: u32 = 3;

pub struct BotPlayer {
    command: BotCommand,
    seat: Seat,
    scoring: Scoring,
    pace: Ms,
    /// How many pieces had locked when the bot was shown the board, and the time at which it must move.
    thinking: Option<(u32, Ms)>,
    forfeits: u32,
}

fn seat(command: &BotCommand, scoring: Scoring) -> Result<Seat, Failure> {
    let seat = Seat::new(command.clone(), &Conditions { think: 0, grace: GRACE_MS, seed: 0, scoring })?;
    match seat.forfeit() {
        Some(forfeit) => Err(Failure::bad_input(format!("the bot {forfeit}"))),
        None => Ok(seat),
    }
}

impl BotPlayer {
    pub fn new(command: BotCommand, pace: Ms) -> Result<BotPlayer, Failure> {
        let scoring = Scoring::STANDARD;
        Ok(BotPlayer { seat: seat(&command, scoring)?, command, scoring, pace, thinking: None, forfeits: 0 })
    }

    pub fn name(&self) -> &str {
        &self.seat.name
    }

    /// A bot learns the scoring only when it starts, so it is restarted if the scoring changes.
    pub fn follow_rules(&mut self, rules: RoomRules) -> Result<(), Failure> {
        let scoring = rules.config(0, Kicks::default(), Terms::default()).setup().scoring;
        if scoring != self.scoring {
            (self.seat, self.scoring) = (seat(&self.command, scoring)?, scoring);
        }
        Ok(())
    }

    /// Makes the bot forget its position. Call this when the server has replaced the game.
    pub fn reset(&mut self) {
        self.thinking = None;
        self.seat.reset();
    }

    /// Plays the bot's move if it is due, and shows the bot the next position.
    ///
    /// Two copies of one bot that keep step cancel each other's attacks for ever, so they take turns to start late.
    pub fn play(&mut self, game: &mut Game, starts_late: bool) -> Result<(), Failure> {
        let mut last = None;
        match self.thinking.filter(|&(pieces, _)| pieces == game.state().pieces()) {
            Some((_, due)) if game.state().time() < due => return Ok(()),
            Some(_) => {
                self.seat.ask();
                match self.seat.choice(game.state()) {
                    Ok(choice) => {
                        last.insert(choice).play(game);
                        self.forfeits = 0;
                    }
                    Err(forfeit) if self.forfeits + 1 == MAX_FORFEITS_IN_A_ROW => {
                        return Err(io::Error::other(format!("the bot {forfeit}")).into());
                    }
                    Err(forfeit) => {
                        eprintln!("fangkuai: the bot {}", printable(&forfeit.to_string()));
                        self.forfeits += 1;
                        self.seat.reset();
                        game.tap(Action::HardDrop, game.state().time());
                    }
                }
            }
            None => {}
        }
        self.seat.show(game.state(), last.as_ref());
        let state = game.state();
        let is_late = starts_late && state.pieces() == 0 && state.config().mode() == Mode::Versus;
        self.thinking =
            Some((state.pieces(), state.time() + self.pace + if is_late { 3 * self.pace / 2 } else { 0 }));
        Ok(())
    }
}
