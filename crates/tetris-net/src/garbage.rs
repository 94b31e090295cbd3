//! Attacks on their way to a board, and how those that cross cancel.

use serde::{Deserialize, Serialize};
use tetris_core::Game;
use tetris_core::modern::Modern;

use crate::input::BoardInput;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attack {
    /// Each board's attacks are numbered from 0, so that one which is sent again is not applied twice.
    pub number: u32,
    pub lines: u8,
    pub hole: u8,
    /// How many rows the receiver had sent, as far as the server knew when it made this attack. Any rows that
    /// the receiver has sent since have crossed the attack, and cancel it.
    pub seen: u32,
}

/// Tracks the attacks that a board has received. The server and the client each keep a copy, and so agree on
/// how much of every attack is cancelled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReceivedAttacks {
    /// How many have been received, which is also the number of the next one.
    pub count: u32,
    /// The board's own rows up to this count have cancelled an attack or been passed on, and cannot cancel
    /// another.
    rows_settled: u32,
}

/// How many rows of garbage the game has sent so far.
pub fn rows_sent(game: &Game) -> u32 {
    game.state().modern().map_or(0, Modern::sent)
}

impl ReceivedAttacks {
    /// Adds an attack's garbage to the game at its current time, less the rows that have crossed the attack.
    pub fn receive(&mut self, attack: Attack, game: &mut Game) {
        let first = attack.seen.max(self.rows_settled);
        let crossed = rows_sent(game).saturating_sub(first).min(attack.lines.into());
        *self = ReceivedAttacks { count: attack.number + 1, rows_settled: first + crossed };
        let (lines, time) = (attack.lines - crossed as u8, game.state().time());
        if lines > 0 {
            BoardInput::Garbage { lines, hole: attack.hole }.play(game, time);
        }
    }
}
