//! The move generator: every way that a piece can lock, found for all positions at once.

mod falling;
mod flood;
mod grid;
mod movement;
mod plain;
mod query;
mod spins;
mod tables;

use fearless_simd::Level;
use tetris_core::modern::{Kicks, Spins, Tetromino, VISIBLE_HEIGHT};

use crate::{Bitboard, Placement};
pub use movement::{Fall, Movement};
use query::Query;

/// The moves that a piece may make: shifts, single rows down and quarter turns, and what is set here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moves {
    pub kicks: Kicks,
    pub half_turns: bool,
}

impl Moves {
    /// Appends to `list` every different way that `piece` can lock after it appears: none if it cannot
    /// appear. A T is listed once for each spin that it can have on the same cells. The order is the same
    /// on every platform. It allocates only to grow `list`, so a search keeps one list and reuses it.
    pub fn generate(self, board: &Bitboard, piece: Tetromino, list: &mut Vec<Placement>) {
        run(Query { moves: self, board, piece, spins: Some(Spins::T), list: Some(list) });
    }

    /// As [`generate`](Self::generate), but `spins` says which pieces can spin.
    #[inline]
    pub fn generate_with(self, spins: Spins, board: &Bitboard, piece: Tetromino, list: &mut Vec<Placement>) {
        if spins == Spins::Immobile && board.height() > VISIBLE_HEIGHT && appears_stuck(board, piece) {
            return self.generate_plainly(spins, board, piece, list);
        }
        run(Query { moves: self, board, piece, spins: Some(spins), list: Some(list) });
    }

    #[cold]
    fn generate_plainly(self, spins: Spins, board: &Bitboard, piece: Tetromino, list: &mut Vec<Placement>) {
        list.extend(Movement::free(self, spins).placements_by_keys(&board.to_board(), piece));
    }

    /// As [`generate`](Self::generate), but each set of cells comes once, with no spin.
    pub fn generate_without_spins(self, board: &Bitboard, piece: Tetromino, list: &mut Vec<Placement>) {
        run(Query { moves: self, board, piece, spins: None, list: Some(list) });
    }

    /// What [`generate`](Self::generate) lists, in a new list.
    pub fn placements(self, board: &Bitboard, piece: Tetromino) -> Vec<Placement> {
        let mut list = Vec::new();
        self.generate(board, piece, &mut list);
        list
    }

    /// The list by this machine's best instruction set, and then by each older one that it has, so that a test can
    /// check that they agree.
    #[doc(hidden)]
    pub fn placements_by_instruction_set(
        self,
        spins: Spins,
        board: &Bitboard,
        piece: Tetromino,
    ) -> Vec<Vec<Placement>> {
        let runners: &[fn(Query) -> Option<u32>] = &[
            |query| Some(run(query)),
            #[cfg(target_arch = "x86_64")]
            |mut query| Level::new().as_avx2().map(|simd| query.run(simd)),
            #[cfg(target_arch = "x86_64")]
            |mut query| Level::new().as_sse2().map(|simd| query.run(simd)),
            #[cfg(not(target_arch = "x86_64"))]
            |mut query| Some(fearless_simd::dispatch!(Level::baseline(), simd => query.run(simd))),
        ];
        let list_by = |runner: &fn(Query) -> Option<u32>| {
            let mut list = Vec::new();
            runner(Query { moves: self, board, piece, spins: Some(spins), list: Some(&mut list) })?;
            Some(list)
        };
        runners.iter().filter_map(list_by).collect()
    }

    /// How many different sets of cells `piece` can lock on.
    #[inline]
    pub fn count(self, board: &Bitboard, piece: Tetromino) -> u32 {
        run(Query { moves: self, board, piece, spins: None, list: None })
    }
}

/// The query takes a piece that cannot move to have come by a turn, which is so unless it appeared there.
fn appears_stuck(board: &Bitboard, piece: Tetromino) -> bool {
    board.spawn(piece).is_some_and(|start| board.is_stuck(start))
}

#[inline]
fn run(mut query: Query) -> u32 {
    // SSE4.2 is left out: each level is another copy of the generator to compile.
    #[cfg(target_arch = "x86_64")]
    {
        let level = Level::new();
        if let Some(simd) = level.as_avx512() {
            query.run(simd)
        } else if let Some(simd) = level.as_avx2() {
            query.run(simd)
        } else {
            query.run(level.as_sse2().expect("every x86-64 has SSE2"))
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    fearless_simd::dispatch!(Level::new(), simd => query.run(simd))
}
