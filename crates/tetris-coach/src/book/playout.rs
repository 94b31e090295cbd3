//! The book's openers, played with real bags.

use tetris_bot::{Bitboard, Placement, Position};
use tetris_core::modern::Tetromino;
use tetris_core::{Game, Mode, Setup};

use super::{Book, Opener, Progress};

/// No variation of the book takes more bags than this.
const BAGS: usize = 6;
/// A game is the longest that this many of an opener's variations give.
const TRIES: usize = 8;

/// An empty board, with the first bags of the game that has this seed.
fn first_position(seed: u32) -> Option<Position> {
    let letters = Game::new(Setup::new(Mode::Practice, seed).validate().ok()?).state().practice_setup().queue;
    Some(Position::new(Bitboard::EMPTY, letters.chars().filter_map(Tetromino::from_letter).take(7 * BAGS)))
}

/// The moves of as many whole stages as the position's pieces allow.
fn play_out(mut progress: Progress, mut position: Position) -> Vec<Placement> {
    let mut moves = Vec::new();
    while progress.stage().is_some()
        && let Some(stage) = progress.finish_stage(position.hold, position.queue.make_contiguous())
    {
        for placement in stage {
            let Some((next, _)) = progress.after(placement).zip(position.play(placement)) else {
                return moves;
            };
            progress = next;
            moves.push(placement);
        }
    }
    moves
}

impl Opener {
    /// The opener's moves in the game that has this seed, for as long as its pieces allow. The seed also chooses which
    /// variations are tried.
    pub fn play(&self, seed: u32) -> Vec<Placement> {
        let (Some(position), starts) = (first_position(seed), self.starts().collect::<Vec<_>>()) else {
            return Vec::new();
        };
        let tried = starts
            .iter()
            .cycle()
            .skip(seed as usize % starts.len())
            .step_by(starts.len().div_ceil(TRIES))
            .take(TRIES);
        tried.map(|start| play_out(start.clone(), position.clone())).max_by_key(Vec::len).unwrap_or_default()
    }
}

impl Book {
    /// The positions on the way through each opener in so many games, for the engine to learn from. Each has a piece in
    /// hold, and the rest of its bag in place of a queue.
    pub fn positions(&self, games: u32) -> Vec<Position> {
        let mut positions = Vec::new();
        for (opener, seed) in
            self.openers().iter().flat_map(|opener| (0..games).map(move |seed| (opener, seed)))
        {
            let Some(mut position) = first_position(seed) else { continue };
            for placement in opener.play(seed) {
                position.play(placement);
                let mut seen = position.clone();
                seen.hold = seen.hold.or_else(|| seen.queue.pop_front());
                let left = seen.queue.len() % 7;
                seen.bag = Some(std::mem::take(&mut seen.queue).into_iter().take(left).collect());
                positions.push(seen);
            }
        }
        positions
    }
}
