//! The rules that stay the same throughout a search, and the one that wears off as it plays.

use tetris_core::State;
use tetris_core::modern::{Attack, Multiplier, Scoring, StreakBonus};

use crate::Moves;
use crate::movegen::Movement;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    pub scoring: Scoring,
    pub multiplier: Multiplier,
    pub movement: Movement,
    /// How many rows higher than usual a stack may be before it ends the game.
    pub headroom: u32,
    /// In Dig, the grey rows that are still to come from below.
    pub grey_rows_to_come: u8,
}

impl Rules {
    pub const fn new(scoring: Scoring, moves: Moves) -> Self {
        let movement = Movement::free(moves, scoring.spins);
        Self { scoring, multiplier: Multiplier::ONE, movement, headroom: 0, grey_rows_to_come: 0 }
    }

    /// Whether a longer streak is worth more than a short one.
    #[inline(always)]
    pub fn counts_streak(&self) -> bool {
        self.scoring.surge.is_some() || self.scoring.streak_bonus != StreakBonus::One
    }
}

/// The first pieces of a game, in which an attack may cancel twice as much. The default is a phase that is over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OpeningPhase {
    pieces_left: u8,
    sent: u16,
}

impl OpeningPhase {
    pub(crate) fn of(state: &State) -> Self {
        let pieces = u32::from(state.config().setup().scoring.opening_pieces);
        let sent = state.modern().map_or(0, |modern| modern.sent());
        Self { pieces_left: pieces.saturating_sub(state.pieces()) as u8, sent: 0 }.after_sending(sent)
    }

    /// Counts a piece, and returns the rows that its attack leaves queued.
    #[inline(always)]
    pub(crate) fn cancel(&mut self, mut queued: u32, attack: Attack) -> u32 {
        if self.pieces_left == 0 {
            return queued.saturating_sub(attack.total());
        }
        self.pieces_left -= 1;
        for part in attack.parts() {
            let cancels = if queued >= self.sent.into() { 2 * part } else { part };
            *self = self.after_sending(part.saturating_sub(queued));
            queued = queued.saturating_sub(cancels);
        }
        queued
    }

    fn after_sending(self, rows: u32) -> Self {
        Self { sent: self.sent.saturating_add(rows.try_into().unwrap_or(u16::MAX)), ..self }
    }
}
