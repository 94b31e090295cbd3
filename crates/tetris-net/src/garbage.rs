//! Attacks on their way to a board, and how those that cross cancel.

use serde::{Deserialize, Serialize};
use tetris_core::Game;
use tetris_core::modern::Modern;

use crate::BoardInput;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attack {
    /// Counted from 0, for each board.
    pub number: u32,
    pub lines: u8,
    pub hole: u8,
    /// How many rows the receiver had sent, as far as the server then knew. Any after those have crossed it.
    pub seen: u32,
}

/// The attacks that a board has taken in. The server and the client each keep it, and come to the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReceivedAttacks {
    /// The number of the next.
    pub count: u32,
    /// The board's own rows, up to this count, have been set against attacks or passed on.
    rows_settled: u32,
}

pub fn rows_sent(game: &Game) -> u32 {
    game.state().modern().map_or(0, Modern::sent)
}

impl ReceivedAttacks {
    /// Puts in, at the game's own time, what is left of an attack after the rows that have crossed it.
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
