//! One piece's time in play: its gravity, lock delay and move count.

use super::Turn;
use crate::field::Field;
use crate::rules::{Moment, Stage};
use crate::{Action, Ms, Piece};

const LOCK_DELAY: Ms = 500;
const MOVE_LIMIT: u32 = 15;

/// The time that a piece takes to fall a row, from level 1 up. Above these levels, gravity is instant.
const MS_A_ROW: [Ms; 19] = [1000, 793, 618, 473, 355, 262, 190, 135, 94, 64, 43, 28, 18, 11, 7, 4, 3, 2, 1];

pub(super) fn ms_a_row(level: u32) -> Option<Ms> {
    MS_A_ROW.get(level as usize - 1).copied()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Motion {
    Shift,
    Turn { used_last_kick: bool },
    Fall,
}

/// What the piece in play may still do before it locks by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LockState {
    /// The moves that the piece has left. With 0, it locks as soon as it is grounded. This is `None` in modes where only
    /// a hard drop locks.
    pub moves: Option<u32>,
    /// Going below this row brings the piece's moves back to [`LockState::MAX_MOVES`].
    pub lowest_row: i32,
    /// The piece's last motion, if that was a turn.
    pub turn: Option<Turn>,
}

impl LockState {
    pub const MAX_MOVES: u32 = MOVE_LIMIT;

    /// Whether a piece lands in no time at this level.
    pub fn is_instant(level: u32) -> bool {
        level as usize > MS_A_ROW.len()
    }
}

/// The timers and counters of the piece in play. Every piece gets new ones, so that nothing leaks from the piece
/// before.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Falling {
    grounded: bool,
    /// When the running timer began. That is gravity's timer in the air, and the lock delay on the ground.
    since: Ms,
    moves: u32,
    lowest_row: i32,
    pub(super) last_motion: Motion,
    pub(super) presses: u32,
    pub(super) soft_dropped: bool,
}

impl Falling {
    pub(super) fn new(field: &Field) -> Falling {
        Falling {
            grounded: !field.can_move(0, -1),
            since: field.now,
            moves: 0,
            lowest_row: field.piece.as_ref().map_or(0, |piece| piece.lowest_row()),
            last_motion: Motion::Fall,
            presses: 0,
            soft_dropped: field.down.has(Action::SoftDrop),
        }
    }

    pub(super) fn record(&mut self, field: &Field, motion: Motion) {
        let Some(piece) = &field.piece else { return };
        let was_grounded = std::mem::replace(&mut self.grounded, !field.can_move(0, -1));
        if motion == Motion::Fall || was_grounded || self.grounded {
            self.since = field.now;
        }
        self.moves += u32::from(motion != Motion::Fall);
        if piece.lowest_row() < self.lowest_row {
            self.lowest_row = piece.lowest_row();
            self.moves = 0;
        }
        self.last_motion = motion;
    }

    pub(super) fn lock_state(&self, piece: Piece, is_timed: bool) -> LockState {
        let turn = match self.last_motion {
            Motion::Turn { used_last_kick } => Some(Turn { piece, used_last_kick }),
            _ => None,
        };
        let moves = is_timed.then(|| MOVE_LIMIT.saturating_sub(self.moves));
        LockState { moves, lowest_row: self.lowest_row, turn }
    }

    pub(super) fn is_out_of_moves(&self) -> bool {
        self.grounded && self.moves >= MOVE_LIMIT
    }

    pub(super) fn due(&self, level: u32) -> Option<Moment> {
        if self.grounded {
            Some((self.since + LOCK_DELAY, Stage::Lock))
        } else {
            ms_a_row(level).map(|delay| (self.since + delay, Stage::Gravity))
        }
    }
}
