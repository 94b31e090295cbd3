//! Every way to play a queue, with no pruning and no memory.

use std::collections::BTreeSet;

use tetris_bot::{Bitboard, Moves, Placement};
use tetris_core::modern::{Spin, Tetromino};

/// A piece, and its cells on the starting board.
pub type Tile = (Tetromino, [(i32, i32); 4]);

#[derive(Clone)]
pub struct Play {
    pub board: Bitboard,
    /// Which row of the starting board each row is.
    rows: Vec<i32>,
    pub tiles: Vec<Tile>,
    pub lines: usize,
    /// The spin and the lines of the latest piece.
    pub last: (Spin, u8),
}

impl Play {
    pub fn new(mut board: Bitboard) -> Self {
        let rows = (0..40).filter(|&y| board.rows()[y as usize] != Bitboard::FULL_ROW).collect();
        board.clear_full_rows();
        Self { board, rows, tiles: Vec::new(), lines: 0, last: (Spin::None, 0) }
    }

    pub fn after(&self, placement: Placement) -> Self {
        let mut next = self.clone();
        next.tiles.push((placement.piece(), placement.cells().map(|(x, y)| (x, self.rows[y as usize]))));
        for (y, cells) in (placement.y()..placement.top()).zip(placement.rows()).rev() {
            if self.board.rows()[y] | cells == Bitboard::FULL_ROW {
                next.rows.remove(y);
            }
        }
        next.last = (placement.spin(), next.board.place(placement));
        next.lines += usize::from(next.last.1);
        next
    }

    pub fn set(&self) -> BTreeSet<Tile> {
        self.tiles.iter().copied().collect()
    }

    /// Shows `visit` every later position, and goes on from those for which it returns true.
    pub fn explore(&self, queue: &[Tetromino], hold: bool, visit: &mut impl FnMut(&Self) -> bool) {
        for index in 0..queue.len().min(1 + usize::from(hold)) {
            let mut rest = queue.to_vec();
            for placement in Moves::default().placements(&self.board, rest.remove(index)) {
                let next = self.after(placement);
                if visit(&next) {
                    next.explore(&rest, hold, visit);
                }
            }
        }
    }

    /// Plays the moves, and checks that each can be made, and that `queue` gives their pieces.
    #[track_caller]
    pub fn replay(board: Bitboard, moves: &[Placement], queue: &[Tetromino], hold: bool) -> Self {
        let mut queue = queue.to_vec();
        moves.iter().fold(Self::new(board), |play, &placement| {
            assert!(Moves::default().placements(&play.board, placement.piece()).contains(&placement));
            let mut playable = queue.iter().take(1 + usize::from(hold));
            queue.remove(
                playable.position(|&piece| piece == placement.piece()).expect("the piece is at hand"),
            );
            play.after(placement)
        })
    }
}
