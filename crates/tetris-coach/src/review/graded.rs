//! A move, and what the review says of it.

use serde::{Deserialize, Serialize};
use tetris_bot::Placement;
use tetris_core::modern::Spin;
use tetris_core::{Ms, Piece, State};

use super::{Continuation, Gap, Grade, Praise, Reason, Stall, Unit};
use crate::book::Opener;

/// A piece at rest, by any rules. Two are equal if they have the same letter, cells and spin.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Placed {
    pub piece: Piece,
    pub spin: Spin,
}

impl Placed {
    /// The modern engine's form of it, if it is a modern piece.
    pub fn placement(self) -> Option<Placement> {
        Placement::from_piece(&self.piece, self.spin)
    }
}

impl PartialEq for Placed {
    fn eq(&self, other: &Self) -> bool {
        let key = |placed: &Self| (placed.piece.kind(), placed.piece.sorted_cells(), placed.spin);
        key(self) == key(other)
    }
}

impl From<Placement> for Placed {
    fn from(placement: Placement) -> Self {
        Self { piece: placement.to_piece(), spin: placement.spin() }
    }
}

impl From<Piece> for Placed {
    fn from(piece: Piece) -> Self {
        Self { piece, spin: Spin::None }
    }
}

/// One piece of a game, graded.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    /// How many pieces locked before it.
    pub index: u32,
    /// When it locked.
    pub time: Ms,
    /// The game as the piece appeared.
    pub before: State,
    pub played: Placed,
    /// This is the move played, if none was found to be better.
    pub best: Placed,
    /// The moves that follow `best`, each on the board that the one before leaves, until garbage rises.
    pub line: Vec<Placed>,
    /// How much worse than the best it is, from 0 to [`Grade::MAX_LOSS`].
    pub loss: u32,
    /// What the loss stands for: see [`Unit::tenths`].
    pub unit: Unit,
    pub grade: Grade,
    /// Whether the game was more likely lost than not before the move, whatever was played.
    pub was_lost: bool,
    pub stall: Option<Stall>,
    /// The weightiest comes first. An inaccuracy or worse has at least one.
    pub reasons: Vec<Reason>,
    /// For a mistake or a blunder, `best` and then the moves that are about as good. There are none if the game was
    /// imported, and its piece would have no room to appear here.
    pub solutions: Vec<Placed>,
    /// The opener that this is a move of.
    pub book: Option<Opener>,
    /// The opener that the game kept to until this move.
    pub left_book: Option<Opener>,

    /// The best line after the move played, and the best line of all. Both are empty unless the piece was badly placed.
    pub continuations: [Continuation; 2],
    /// How those two lines differ.
    pub gaps: Vec<Gap>,
    /// Only a move that is good or best is praised.
    pub praise: Option<Praise>,
}
