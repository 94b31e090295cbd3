//! Counts sequences of placements: the generator's test against other engines, and its benchmark.

use tetris_core::modern::Tetromino;

use crate::{Bitboard, Moves, Placement};

/// Progress is measured in openings, which are the ways to play this many first pieces.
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
    let (opening, rest) = queue.split_at(OPENING.min(queue.len().saturating_sub(1)));
    let mut openings = vec![*board];
    for &piece in opening {
        let successors = |board| Ply::default().successors(board, piece, moves).to_vec();
        openings = openings.iter().flat_map(successors).collect();
    }
    let mut plies: Vec<_> = rest.iter().map(|_| Ply::default()).collect();
    let mut nodes = 0;
    for (done, board) in openings.iter().enumerate() {
        progress(done, openings.len());
        nodes += count(board, rest, moves, &mut plies);
    }
    nodes
}

/// `plies` must have one entry for each piece of the queue.
fn count(board: &Bitboard, queue: &[Tetromino], moves: Moves, plies: &mut [Ply]) -> u64 {
    let Some((ply, deeper)) = plies.split_first_mut() else { return 1 };
    match *queue {
        [] => 1,
        [last] => moves.count(board, last).into(),
        [piece, last] => {
            ply.successors(board, piece, moves).iter().map(|board| u64::from(moves.count(board, last))).sum()
        }
        [piece, ref rest @ ..] => {
            ply.successors(board, piece, moves).iter().map(|board| count(board, rest, moves, deeper)).sum()
        }
    }
}

/// The buffers that one depth reuses, so that counting does not allocate.
#[derive(Default)]
struct Ply {
    placements: Vec<Placement>,
    boards: Vec<Bitboard>,
}

impl Ply {
    fn successors(&mut self, board: &Bitboard, piece: Tetromino, moves: Moves) -> &[Bitboard] {
        self.placements.clear();
        moves.generate_without_spins(board, piece, &mut self.placements);
        if self.boards.len() < self.placements.len() {
            self.boards.resize(self.placements.len(), Bitboard::EMPTY);
        }
        let successors = &mut self.boards[..self.placements.len()];
        successors.iter_mut().for_each(|successor| successor.copy_from(board));
        for (successor, &placement) in successors.iter_mut().zip(&self.placements) {
            successor.place(placement);
        }
        successors
    }
}
