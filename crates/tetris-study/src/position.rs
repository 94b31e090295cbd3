//! What the steps of a line come to.

use tetris_core::modern::{Batch, Chain, Scoring, Spin, Tetromino, WIDTH, empty_board};
use tetris_core::{Board, Error, Piece, Replay, Setup, State};

use crate::{Garbage, PageFlags, Pieces, Step};

#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    /// It may have full rows, until a step has been left.
    pub board: Board,
    /// The pieces that the author has chosen. There may be none.
    pub pieces: Pieces,
    pub garbage: Vec<Garbage>,
    pub chain: Chain,
    pub scoring: Scoring,
}

/// What a step's piece achieves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    pub lines: u32,
    pub spin: Spin,
    pub is_perfect: bool,
}

impl Default for Position {
    fn default() -> Position {
        Position {
            board: empty_board(),
            pieces: Pieces::default(),
            garbage: Vec::new(),
            chain: Chain::default(),
            scoring: Scoring::STANDARD,
        }
    }
}

impl Position {
    /// The position of a modern game, with the pieces that are in view.
    pub fn of(state: &State) -> Option<Position> {
        Some(Position {
            chain: state.modern()?.chain(),
            board: state.board().clone(),
            pieces: Pieces::in_view(state),
            garbage: Garbage::waiting_in(state),
            scoring: state.config().setup().scoring,
        })
    }

    /// Starts a game from here, with the handling, kicks and seed of `own`. Full rows clear first.
    pub fn to_game(&self, own: Setup) -> Result<Replay, Error> {
        let mut board = self.board.clone();
        board.clear_full_rows();
        let setup = Setup {
            board: board.rows(),
            queue: self.pieces.letters(),
            hold: self.pieces.hold.map(Tetromino::letter),
            scoring: self.scoring,
            streak: self.chain.streak.min(Setup::STREAK.max),
            combo: own.mode.span(tetris_core::Param::Combo).map(|span| self.chain.combo.min(span.max)),
            ..own
        };
        let batches = self.garbage.iter().map(|&Garbage { lines, hole }| Batch { lines, hole, received: 0 });
        Ok(Replay::with_garbage(setup.validate()?, batches))
    }

    /// Sets what the step sets. The position is then the one in which its piece is shown.
    pub fn enter(&mut self, step: &Step) {
        if let Some(stack) = &step.stack {
            self.board = stack.to_board();
        }
        if let Some(pieces) = &step.pieces {
            self.pieces.clone_from(pieces);
        }
        if let Some(garbage) = &step.garbage {
            self.garbage.clone_from(garbage);
        }
    }

    /// Puts the step's piece down, and clears the full rows.
    pub fn leave(&mut self, step: &Step) -> Outcome {
        if !step.locks() {
            return Outcome::default();
        }
        let piece = step.piece.map(|pose| pose.to_piece());
        piece.iter().for_each(|piece| self.board.put(piece));
        let spin = piece.map_or(Spin::None, |piece| spin_of(&self.board, &piece));
        let lines = self.board.clear_full_rows().count_ones();
        if let Some(pose) = step.piece {
            self.pieces.play(pose.piece);
            let Chain { combo, streak } = self.chain;
            self.chain = match lines {
                0 => Chain { combo: 0, streak },
                _ if lines >= 4 || spin != Spin::None => Chain { combo: combo + 1, streak: streak + 1 },
                _ => Chain { combo: combo + 1, streak: 0 },
            };
        }
        let outcome = Outcome { lines, spin, is_perfect: lines > 0 && self.board.stack_height() == 0 };
        step.flags.iter().for_each(|flags| flags.turn_over(&mut self.board));
        outcome
    }

    /// Whether the piece overlaps nothing, and rests on something.
    pub fn holds(&self, piece: &Piece) -> bool {
        self.board.fits(piece) && self.board.landing(piece) == *piece
    }
}

impl PageFlags {
    /// Does what a page that locks does once its rows have cleared.
    pub(crate) fn turn_over(&self, board: &mut Board) {
        if self.rises {
            board.push_grey_row(0);
            self.below_floor.put(board, 0);
        }
        if self.mirrors {
            let before = board.clone();
            for (x, y) in
                (0..before.stack_height() as i32).flat_map(|y| (0..WIDTH as i32).map(move |x| (x, y)))
            {
                board.set(x, y, before.cell(WIDTH as i32 - 1 - x, y));
            }
        }
    }
}

/// A study does not know a move's keys, so a T spins if it has three corners and cannot have been dropped there. The board
/// has the piece in it.
fn spin_of(board: &Board, piece: &Piece) -> Spin {
    let is_taken = |(dx, dy): (i32, i32)| !board.is_free(piece.x + dx, piece.y + dy);
    let is_roofed =
        |(x, y): (i32, i32)| board.cell(x, y + 1).is_some() && piece.cells().all(|own| own != (x, y + 1));
    let mut corners = [(-1, 1), (1, 1), (1, -1), (-1, -1)].map(is_taken);
    corners.rotate_left(piece.orientation().into());
    let is_t = Tetromino::from_kind(piece.kind()) == Some(Tetromino::T);
    match corners {
        _ if !is_t || !piece.cells().any(is_roofed) => Spin::None,
        [true, true, true, _] | [true, true, _, true] => Spin::Full,
        [true, _, true, true] | [_, true, true, true] => Spin::Mini,
        _ => Spin::None,
    }
}
