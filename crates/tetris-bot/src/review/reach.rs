//! The moves that a player could have made.

use tetris_core::modern::{Kicks, Spin};
use tetris_core::{Board, Piece, State};

use crate::{Placement, Position};

/// From here a piece lands within 150 ms: sooner than a player can steer it over the stack.
const TOO_FAST_LEVEL: u32 = 15;

/// For the piece in play from where it is, and for the one that holding brings.
pub(super) fn moves(state: &State, position: &Position) -> Vec<Placement> {
    let held = position.pieces_at_hand().nth(1).and_then(|piece| position.board.spawn(piece));
    let from = |start: Piece| {
        let mut moves = position.moves.placements_from(state.board(), &start);
        if state.level() >= TOO_FAST_LEVEL {
            let reached = along_the_stack(state.board(), start, position.moves.kicks);
            moves.retain(|placement| reached.contains(placement));
        }
        moves
    };
    state.piece().copied().into_iter().chain(held.map(Placement::to_piece)).flat_map(from).collect()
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
