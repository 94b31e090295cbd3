//! A place in one variation of an opener, and the ways on from it.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use tetris_bot::{Bitboard, Moves, Placement};
use tetris_core::modern::{SPAWN, Spin, Tetromino};

use super::variation::{PartSet, Variation};

/// How far one variation of an opener has been built. Cloning one is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    variation: Arc<Variation>,
    placed: PartSet,
}

impl Progress {
    pub(super) fn new(variation: Arc<Variation>) -> Progress {
        Progress { variation, placed: 0 }
    }

    fn at(&self, placed: PartSet) -> Progress {
        Progress { variation: Arc::clone(&self.variation), placed }
    }

    pub fn is_mirrored(&self) -> bool {
        self.variation.is_mirrored
    }

    pub fn board(&self) -> Bitboard {
        self.variation.rows(self.placed).board()
    }

    /// The first stage that is not finished, counted from 0, or `None` at the end. A stage is about a bag.
    pub fn stage(&self) -> Option<usize> {
        self.variation.stage(self.placed)
    }

    /// Whether it has just finished a stage.
    pub fn is_between_stages(&self) -> bool {
        let mut placed = self.variation.parts_left(!self.placed);
        self.placed != 0 && !placed.any(|(_, part)| Some(part.stage) == self.stage())
    }

    pub(super) fn begins_as(&self, other: &Progress) -> bool {
        self.variation.first_stage() == other.variation.first_stage()
    }

    /// Where the rest of this stage's pieces go, except for any that must wait for a row to clear.
    pub fn remaining(&self) -> Vec<Placement> {
        self.variation.remaining(self.placed)
    }

    /// The progress after a move, if that belongs to this stage. Hold can bring a piece early, so a move of the next
    /// stage is accepted too.
    pub fn after(&self, placement: Placement) -> Option<Progress> {
        self.variation.after(self.placed, placement).map(|placed| self.at(placed))
    }

    /// The same variation with its first stage finished, and how many pieces that takes.
    pub(super) fn past_first_stage(&self) -> (Progress, usize) {
        let pieces = self.variation.first_stage().len();
        (self.at((1 << pieces) - 1), pieces)
    }

    /// The moves that finish this stage with these pieces, if there are any. The queue begins with the piece in play.
    pub fn finish_stage(&self, hold: Option<Tetromino>, queue: &[Tetromino]) -> Option<Vec<Placement>> {
        StageSearch::new(self).finish(hold, queue)
    }

    /// Whether some order of its pieces can still finish this stage.
    pub(super) fn can_be_finished(&self) -> bool {
        StageSearch::new(self).finishes_in_some_order(self.placed)
    }
}

/// The ways in which a new piece can lock on the cells of `target`, the plainest first. Nearly all of an opener's pieces
/// are simply dropped, so this does without the move generator, which the page would otherwise have to download.
fn ways_to(board: &Bitboard, target: Placement) -> impl Iterator<Item = Placement> {
    let is_resting = board.fits(target) && target.lowered(1).is_none_or(|lower| !board.fits(lower));
    let dropped = (is_resting && board.has_open_sky(target)).then_some(target);
    // An opener is low, so the search may as well begin just above it.
    let start = target.piece().piece(0, SPAWN.0, SPAWN.1.min(board.height() as i32 + 2));
    let search = move || Moves::default().placements_from(&board.to_board(), &start);
    let searched = std::iter::once_with(search).take(is_resting.into()).flatten();
    dropped.into_iter().chain(searched.filter(move |way| way.with_spin(Spin::None) == target))
}

/// Searches one stage, and remembers which moves each set of its pieces allows.
pub(super) struct StageSearch<'a> {
    variation: &'a Variation,
    start: PartSet,
    stage: Option<usize>,
    moves: FxHashMap<(PartSet, Tetromino), Vec<(Placement, PartSet)>>,
}

impl StageSearch<'_> {
    pub fn new(start: &Progress) -> StageSearch<'_> {
        StageSearch {
            variation: &start.variation,
            start: start.placed,
            stage: start.stage(),
            moves: FxHashMap::default(),
        }
    }

    fn is_finished(&self, placed: PartSet) -> bool {
        self.stage.is_none() || self.variation.stage(placed) != self.stage
    }

    fn moves(&mut self, placed: PartSet, piece: Tetromino) -> Vec<(Placement, PartSet)> {
        let variation = self.variation;
        let find = || {
            let board = variation.rows(placed).board();
            let targets = variation.remaining(placed).into_iter().filter(|target| target.piece() == piece);
            targets
                .filter_map(|target| {
                    ways_to(&board, target).find_map(|way| Some((way, variation.after(placed, way)?)))
                })
                .collect()
        };
        self.moves.entry((placed, piece)).or_insert_with(find).clone()
    }

    pub fn finish(&mut self, hold: Option<Tetromino>, queue: &[Tetromino]) -> Option<Vec<Placement>> {
        let mut moves = self.reversed_moves(self.start, hold, queue)?;
        moves.reverse();
        Some(moves)
    }

    /// The moves that finish the stage from here, with the last first.
    fn reversed_moves(
        &mut self,
        placed: PartSet,
        hold: Option<Tetromino>,
        queue: &[Tetromino],
    ) -> Option<Vec<Placement>> {
        if self.is_finished(placed) {
            return Some(Vec::new());
        }
        // Each choice is a piece to play, and the hold and the queue that it leaves.
        let choices = match (hold, queue) {
            (_, []) => [hold.map(|held| (held, None, queue)), None],
            (Some(held), [first, rest @ ..]) => {
                [Some((*first, hold, rest)), Some((held, Some(*first), rest))]
            }
            (None, [first, rest @ ..]) => [
                Some((*first, None, rest)),
                rest.split_first().map(|(second, later)| (*second, Some(*first), later)),
            ],
        };
        for (piece, hold, queue) in choices.into_iter().flatten() {
            for (placement, next) in self.moves(placed, piece) {
                if let Some(mut moves) = self.reversed_moves(next, hold, queue) {
                    moves.push(placement);
                    return Some(moves);
                }
            }
        }
        None
    }

    fn finishes_in_some_order(&mut self, placed: PartSet) -> bool {
        if self.is_finished(placed) {
            return true;
        }
        Tetromino::ALL.into_iter().any(|piece| {
            // A move that has been tried before has already failed.
            let is_new = !self.moves.contains_key(&(placed, piece));
            is_new && self.moves(placed, piece).into_iter().any(|(_, next)| self.finishes_in_some_order(next))
        })
    }
}
