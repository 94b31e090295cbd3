//! A bot's seat in a game, which tells the bot the position and checks that its moves are legal.

use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::Value;
use tetris_bot::Position;
use tetris_core::{Action, Game, State, modern::Scoring};

use super::conditions::Conditions;
use super::forfeit::{Forfeit, excerpt};
use super::process::{BotCommand, Process};
use crate::{
    failure::Failure,
    tbp::{self, BotMessage, FrontendMessage, Letter, Move, Start},
};

pub struct Seat {
    pub name: String,
    /// The sum of the `nodes` that the bot has reported, which shows whether a busy machine starved the bot of time.
    pub nodes: u64,
    command: BotCommand,
    grace: Duration,
    scoring: Scoring,
    /// The bot's process, or the reason why it has none.
    process: Result<Process, Forfeit>,
    /// A bot that fails before it is ready is not run again: it would only waste each game's time.
    was_ready: bool,
    /// The position as the bot knows it, while it is calculating.
    told: Option<Position>,
    asked: Instant,
}

/// A legal move, and the taps that make it.
pub struct Choice {
    named: Move,
    taps: Vec<Action>,
}

impl Choice {
    pub fn play(&self, game: &mut Game) {
        let (time, pieces) = (game.state().time(), game.state().pieces());
        for &tap in &self.taps {
            if game.state().pieces() == pieces {
                game.tap(tap, time);
            }
        }
    }
}

impl Seat {
    /// Runs the bot. Only a program that cannot be run at all is the user's mistake.
    pub fn new(command: BotCommand, conditions: &Conditions) -> Result<Self, Failure> {
        let process = Process::spawn(&command).map_err(|error| {
            Failure::bad_input(format!("cannot run the bot {:?}: {error}", command.program))
        })?;
        let (name, grace) = (excerpt(&command.program), Duration::from_millis(conditions.grace));
        let mut seat = Self {
            name,
            nodes: 0,
            command,
            grace,
            scoring: conditions.scoring,
            process: Err(Forfeit::NoMove),
            was_ready: false,
            told: None,
            asked: Instant::now(),
        };
        seat.process = seat.greet(process);
        Ok(seat)
    }

    fn greet(&mut self, mut process: Process) -> Result<Process, Forfeit> {
        self.name = process.expect("info", (Instant::now(), 5 * self.grace), |message| match message {
            BotMessage::Info { name, .. } => Some(excerpt(&name)),
            _ => None,
        })?;
        let scoring = (self.scoring != Scoring::STANDARD).then(|| self.scoring.name());
        process.send(FrontendMessage::Rules { randomizer: "seven_bag".into(), scoring: scoring.into() });
        let ready = |message| matches!(message, BotMessage::Ready).then_some(());
        process.expect("ready", (Instant::now(), 5 * self.grace), ready)?;
        self.was_ready = true;
        Ok(process)
    }

    /// Returns the reason why the bot has no process, if it has none.
    pub fn forfeit(&self) -> Option<&Forfeit> {
        self.process.as_ref().err()
    }

    /// Ends the game for this bot, and runs it afresh if it forfeited.
    pub fn reset(&mut self) {
        self.stop();
        if self.process.is_err() && std::mem::take(&mut self.was_ready) {
            let process = Process::spawn(&self.command).map_err(|error| Forfeit::NotRun(error.to_string()));
            self.process = process.and_then(|process| self.greet(process));
        }
    }

    fn send(&self, message: FrontendMessage) {
        if let Ok(process) = &self.process {
            process.send(message);
        }
    }

    fn stop(&mut self) {
        if self.told.take().is_some() {
            self.send(FrontendMessage::Stop);
        }
    }

    /// Tells the bot how the game stands after its `last` move. The protocol has no message for
    /// garbage, so when rows have risen the bot is stopped, and started on the new board.
    pub fn show(&mut self, state: &State, last: Option<&Choice>) {
        let Some(position) = Position::of(state) else { return self.stop() };
        let expected = self.told.clone().zip(last).and_then(|(mut told, last)| {
            told.play(last.named.placement()?)?;
            (told.board == position.board).then_some((last.named, told.queue.len()))
        });
        if let Some((r#move, known)) = expected {
            self.send(FrontendMessage::Play { r#move });
            for &piece in position.queue.iter().skip(known) {
                self.send(FrontendMessage::NewPiece { piece: Letter(piece) });
            }
        } else {
            self.stop();
            self.send(FrontendMessage::Start(Start::new(&position, state)));
        }
        self.told = Some(position);
    }

    pub fn ask(&mut self) {
        self.asked = Instant::now();
        self.send(FrontendMessage::Suggest);
    }

    /// Waits for the bot's suggestion, and returns the first of its moves that is legal.
    pub fn choice(&mut self, state: &State) -> Result<Choice, Forfeit> {
        let process = self.process.as_mut().map_err(|forfeit| forfeit.clone())?;
        let moves = process.expect("suggestion", (self.asked, self.grace), |message| match message {
            BotMessage::Suggestion { moves, move_info } => Some((moves, tbp::count(&move_info["nodes"]))),
            _ => None,
        });
        let choice = moves.and_then(|(moves, nodes)| {
            self.nodes = self.nodes.saturating_add(nodes);
            first_legal(&moves, state)
        });
        choice.inspect_err(|forfeit| (self.process, self.told) = (Err(forfeit.clone()), None))
    }
}

fn first_legal(moves: &[Value], state: &State) -> Result<Choice, Forfeit> {
    let position = Position::of(state).ok_or(Forfeit::NoMove)?;
    let check = |value: &Value| {
        let named = Move::deserialize(value).map_err(|_| "it is not a move")?;
        let placement = named.placement().ok_or("it is off the board")?;
        if !position.pieces_at_hand().any(|piece| piece == placement.piece()) {
            return Err("that piece is neither in play nor to be had by holding");
        }
        if !position.board.fits(placement) {
            return Err("its cells are taken");
        }
        let taps = position.taps(state, placement);
        Ok(Choice { named, taps: taps.ok_or("the piece cannot lock there with that spin")? })
    };
    let (first, others) = moves.split_first().ok_or(Forfeit::NoMove)?;
    check(first).or_else(|fault| {
        let other = others.iter().find_map(|other| check(other).ok());
        other.ok_or_else(|| Forfeit::Illegal(fault, excerpt(&first.to_string())))
    })
}
