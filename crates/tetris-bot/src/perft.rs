//! Counts sequences of placements: the generator's test against other engines, and its benchmark.

use tetris_core::modern::Tetromino;

use crate::{Bitboard, Moves, Placement};

/// The pieces in an opening, by which progress is measured.
const OPENING: usize = 2;

/// How many sequences of placements play all of `queue` on `board`. There is no hold, lines clear, and
/// placements differ by their cells alone.
///
/// ```
/// use tetris_bot::{Bitboard, Moves, perft};
/// use tetris_core::modern::Tetromino::{I, L, O};
///
/// assert_eq!(perft(&Bitboard::EMPTY, &[I, O, L], Moves::default()), 5266);
/// ```
pub fn perft(board: &Bitboard, queue: &[Tetromino], moves: Moves) -> u64 {
    perft_with_progress(board, queue, moves, |_, _| ())
}

/// As [`perft`], and tells `progress` how many of the openings are done, and how many there are.
pub fn perft_with_progress(
    board: &Bitboard,
    queue: &[Tetromino],
    moves: Moves,
    mut progress: impl FnMut(usize, usize),
) -> u64 {
    let mut walk = Perft { moves, placements: Vec::new(), boards: Vec::new() };
    let (opening, rest) = queue.split_at(OPENING.min(queue.len().saturating_sub(1)));
    let mut openings = vec![*board];
    for &piece in opening {
        openings.iter().for_each(|board| walk.push_successors(board, piece));
        openings = std::mem::take(&mut walk.boards);
    }
    let mut nodes = 0;
    for (done, board) in openings.iter().enumerate() {
        progress(done, openings.len());
        nodes += walk.count(board, rest);
    }
    nodes
}

struct Perft {
    moves: Moves,
    placements: Vec<Placement>,
    /// The boards that are still to be visited, at every depth.
    boards: Vec<Bitboard>,
}

impl Perft {
    fn count(&mut self, board: &Bitboard, queue: &[Tetromino]) -> u64 {
        let start = self.boards.len();
        let nodes = match queue {
            [] => 1,
            [last] => self.moves.count(board, *last).into(),
            [piece, last] => {
                self.push_successors(board, *piece);
                self.boards[start..].iter().map(|board| u64::from(self.moves.count(board, *last))).sum()
            }
            [piece, rest @ ..] => {
                self.push_successors(board, *piece);
                (start..self.boards.len()).map(|index| self.count(&{ self.boards[index] }, rest)).sum()
            }
        };
        self.boards.truncate(start);
        nodes
    }

    fn push_successors(&mut self, board: &Bitboard, piece: Tetromino) {
        self.placements.clear();
        self.moves.generate_without_spins(board, piece, &mut self.placements);
        let start = self.boards.len();
        self.boards.resize(start + self.placements.len(), *board);
        for (board, &placement) in self.boards[start..].iter_mut().zip(&self.placements) {
            board.place(placement);
        }
    }
}
