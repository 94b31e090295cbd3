//! Counts sequences of placements: the generator's test against other engines, and its benchmark.

use tetris_core::modern::{Spin, Tetromino};

use crate::{Bitboard, Moves, Placement};

/// How many sequences of placements play all of `queue` on `board`. There is no hold, lines clear, and
/// placements differ by their cells alone.
pub fn perft(board: &Bitboard, queue: &[Tetromino], moves: Moves) -> u64 {
    count(board, queue, moves, &mut Vec::new())
}

fn count(board: &Bitboard, queue: &[Tetromino], moves: Moves, stack: &mut Vec<Placement>) -> u64 {
    let (piece, rest) = match queue {
        [] => return 1,
        [last] => return moves.count(board, *last).into(),
        [piece, rest @ ..] => (*piece, rest),
    };
    let start = stack.len();
    moves.generate(board, piece, stack);
    let mut nodes = 0;
    for index in start..stack.len() {
        let placement = stack[index];
        if placement.spin() != Spin::None
            && stack[index + 1..].iter().any(|later| later.with_spin(placement.spin()) == placement)
        {
            // The generator lists spins first, so the last entry for these cells stands for them all.
            continue;
        }
        let mut next = *board;
        next.place(placement);
        nodes += match rest {
            [last] => moves.count(&next, *last).into(),
            _ => count(&next, rest, moves, stack),
        };
    }
    stack.truncate(start);
    nodes
}
