//! A plain breadth-first search by the core's own rules. It finds the keys for a placement, and is what
//! the bit-parallel generator is tested against.

use tetris_core::modern::{HEIGHT, SPAWN, Spin, Tetromino, WIDTH};
use tetris_core::{Action, Board, Piece};

use super::Moves;
use crate::Placement;

impl Moves {
    /// The fewest keys that lock a new piece as `target`, spin included. They end with the hard drop, and
    /// each `SoftDrop` is one row. Gravity and lock delay are left out.
    pub fn keys(self, board: &Board, target: Placement) -> Option<Vec<Action>> {
        self.keys_from(board, &appear(board, target.piece())?, target)
    }

    /// As [`keys`](Self::keys), for a piece that is in play. A spin takes a new turn.
    pub fn keys_from(self, board: &Board, piece: &Piece, target: Placement) -> Option<Vec<Action>> {
        let mut walk = Walk::new(self, board, piece);
        let (index, _) = walk.find(|&(_, placement)| placement == target)?;
        Some(walk.keys_to(index))
    }

    /// Every different way that a piece in play can lock, nearest first.
    pub fn placements_from(self, board: &Board, piece: &Piece) -> Vec<Placement> {
        Walk::new(self, board, piece).placements()
    }

    /// As [`placements_from`](Self::placements_from), when a soft drop takes the piece all the way down.
    pub(crate) fn placements_with_instant_drop(self, board: &Board, piece: &Piece) -> Vec<Placement> {
        Walk { drops_instantly: true, ..Walk::new(self, board, piece) }.placements()
    }
}

/// The piece as play starts, or `None` if it cannot appear.
pub(super) fn appear(board: &Board, piece: Tetromino) -> Option<Piece> {
    let appeared = piece.piece(0, SPAWN.0, SPAWN.1);
    let lower = appeared.moved(0, -1);
    board.fits(&appeared).then(|| if board.fits(&lower) { lower } else { appeared })
}

#[derive(Clone, Copy)]
struct Step {
    piece: Piece,
    /// What locking here would be.
    spin: Spin,
    /// The step before, and the key pressed there.
    came_by: Option<(usize, Action)>,
}

/// Visits each step, nearest first, and yields its index and what a hard drop from it does.
struct Walk<'a> {
    moves: Moves,
    board: &'a Board,
    drops_instantly: bool,
    steps: Vec<Step>,
    visited: usize,
    /// By the corner of the piece's box, a bit for each orientation and spin.
    seen: [[u16; WIDTH]; HEIGHT],
}

impl<'a> Walk<'a> {
    fn new(moves: Moves, board: &'a Board, piece: &Piece) -> Self {
        let mut walk = Self {
            moves,
            board,
            drops_instantly: false,
            steps: Vec::new(),
            visited: 0,
            seen: [[0; WIDTH]; HEIGHT],
        };
        walk.add(Step { piece: *piece, spin: Spin::None, came_by: None });
        walk
    }

    fn add(&mut self, step: Step) {
        let Some(place) = Placement::from_piece(&step.piece, step.spin) else { return };
        let seen = &mut self.seen[place.y()][place.x()];
        let bit = 1 << (4 * step.spin as u8 + step.piece.orientation());
        if *seen & bit == 0 && self.board.fits(&step.piece) {
            *seen |= bit;
            self.steps.push(step);
        }
    }

    /// Turns come first and falls last, so that of equally short routes one that stays in the air wins.
    fn expand(&mut self, index: usize) {
        let piece = self.steps[index].piece;
        let turns = [(Action::RotateCw, 1), (Action::RotateCcw, 3), (Action::Rotate180, 2)];
        for &(key, quarters) in &turns[..2 + usize::from(self.moves.half_turns)] {
            if let Some(turn) = self.moves.kicks.turn(self.board, &piece, quarters) {
                let grounded = !self.board.fits(&turn.piece.moved(0, -1));
                let spin = if grounded { turn.spin(self.board) } else { Spin::None };
                self.add(Step { piece: turn.piece, spin, came_by: Some((index, key)) });
            }
        }
        let lower = if self.drops_instantly { self.board.landing(&piece) } else { piece.moved(0, -1) };
        for (key, moved) in [
            (Action::Left, piece.moved(-1, 0)),
            (Action::Right, piece.moved(1, 0)),
            (Action::SoftDrop, lower),
        ] {
            if moved != piece {
                self.add(Step { piece: moved, spin: Spin::None, came_by: Some((index, key)) });
            }
        }
    }

    fn placements(self) -> Vec<Placement> {
        let mut placements = Vec::new();
        for (_, placement) in self {
            if !placements.contains(&placement) {
                placements.push(placement);
            }
        }
        placements
    }

    fn keys_to(&self, mut index: usize) -> Vec<Action> {
        let mut keys = vec![Action::HardDrop];
        while let Some((before, key)) = self.steps[index].came_by {
            keys.push(key);
            index = before;
        }
        keys.reverse();
        keys
    }
}

impl Iterator for Walk<'_> {
    type Item = (usize, Placement);

    fn next(&mut self) -> Option<Self::Item> {
        let index = self.visited;
        let step = *self.steps.get(index)?;
        self.visited += 1;
        self.expand(index);
        Some((index, Placement::from_piece(&self.board.landing(&step.piece), step.spin)?))
    }
}
