//! The moves that a player could have made.

use tetris_core::modern::{Kicks, Spin};
use tetris_core::{Board, Piece, State};

use super::turn::until_garbage;
use crate::{Bitboard, Placement, Position};

/// From here a piece lands within 150 ms: sooner than a player can steer it over the stack.
const TOO_FAST_LEVEL: u32 = 15;

/// What the game's handling and speed allow.
pub(super) struct Reach<'a> {
    state: &'a State,
    position: &'a Position,
    /// The piece cannot be stopped part of the way down. Waiting for gravity is not counted on: a
    /// puzzle has none.
    drops_instantly: bool,
    is_too_fast: bool,
}

impl<'a> Reach<'a> {
    pub fn new(state: &'a State, position: &'a Position) -> Self {
        let (drops_instantly, is_too_fast) =
            (state.handling().soft_drop == 0, state.level() >= TOO_FAST_LEVEL);
        Self { state, position, drops_instantly, is_too_fast }
    }

    /// For the piece in play from where it is, and for the one that holding brings.
    pub fn moves(&self) -> Vec<Placement> {
        let held = self.position.pieces_at_hand().nth(1).and_then(|piece| self.position.board.spawn(piece));
        let starts = self.state.piece().copied().into_iter().chain(held.map(Placement::to_piece));
        starts.flat_map(|start| self.moves_from(self.state.board(), start)).collect()
    }

    /// Ends a line before the first move that cannot be made: the search knows nothing of handling. The
    /// first move is one of [`Self::moves`] or was really played, so it stays.
    pub fn cut(&self, line: &mut Vec<Placement>) {
        if !self.drops_instantly && !self.is_too_fast {
            return;
        }
        let mut board = self.state.board().clone();
        let beyond = until_garbage(self.position, line).windows(2).position(|pair| {
            board.put(&pair[0].to_piece());
            board.clear_full_rows();
            let start = Bitboard::from(&board).spawn(pair[1].piece());
            !start.is_some_and(|start| self.moves_from(&board, start.to_piece()).contains(&pair[1]))
        });
        if let Some(index) = beyond {
            line.truncate(index + 1);
        }
    }

    fn moves_from(&self, board: &Board, start: Piece) -> Vec<Placement> {
        let mut moves = if self.drops_instantly {
            self.position.moves.placements_with_instant_drop(board, &start)
        } else {
            self.position.moves.placements_from(board, &start)
        };
        if self.is_too_fast {
            let reached = along_the_stack(board, start, self.position.moves.kicks);
            moves.retain(|placement| reached.contains(placement));
        }
        moves
    }
}

/// Where a piece can lock if it falls all the way after each shift and quarter turn.
fn along_the_stack(board: &Board, start: Piece, kicks: Kicks) -> Vec<Placement> {
    let mut reached = vec![(board.landing(&start), Spin::None)];
    let mut expanded = 0;
    while let Some(&(piece, _)) = reached.get(expanded) {
        expanded += 1;
        let shifts =
            [-1, 1].map(|dx| Some((piece.moved(dx, 0), Spin::None)).filter(|(moved, _)| board.fits(moved)));
        let turns = [1, 3]
            .map(|quarters| kicks.turn(board, &piece, quarters).map(|turn| (turn.piece, turn.spin(board))));
        for (moved, spin) in shifts.into_iter().chain(turns).flatten() {
            let landed = board.landing(&moved);
            let place = (landed, if landed == moved { spin } else { Spin::None });
            if !reached.contains(&place) {
                reached.push(place);
            }
        }
    }
    reached.iter().filter_map(|(piece, spin)| Placement::from_piece(piece, *spin)).collect()
}
