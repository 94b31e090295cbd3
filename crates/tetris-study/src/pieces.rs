//! The pieces that go with a board.

use serde::{Deserialize, Serialize};
use tetris_core::State;
use tetris_core::modern::Tetromino;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pieces {
    pub hold: Option<Tetromino>,
    /// The piece in play, then those that follow it.
    pub queue: Vec<Tetromino>,
}

impl Pieces {
    /// The hold, the piece in play and the previews of a modern game.
    pub fn in_view(state: &State) -> Pieces {
        let queue = state.piece().copied().into_iter().chain(state.next());
        Pieces {
            queue: queue.filter_map(|piece| Tetromino::from_kind(piece.kind())).collect(),
            hold: state.modern().and_then(|modern| Tetromino::from_kind(modern.hold()?.kind())),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.hold.is_none() && self.queue.is_empty()
    }

    pub fn letters(&self) -> String {
        self.queue.iter().map(|piece| piece.letter()).collect()
    }

    /// Uses up a piece, through hold if need be. Returns false, and changes nothing, if it cannot be played.
    pub fn play(&mut self, piece: Tetromino) -> bool {
        let current = self.queue.first().copied();
        let (used, held) = match self.hold {
            _ if current == Some(piece) => (1, self.hold),
            Some(held) if held == piece => (current.iter().len(), current),
            None if self.queue.get(1) == Some(&piece) => (2, current),
            _ => return false,
        };
        self.queue.drain(..used);
        self.hold = held;
        true
    }

    pub fn mirrored(&self) -> Pieces {
        Pieces {
            hold: self.hold.map(Tetromino::mirrored),
            queue: self.queue.iter().map(|piece| piece.mirrored()).collect(),
        }
    }
}
