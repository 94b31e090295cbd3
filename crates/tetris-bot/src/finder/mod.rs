//! The finder: every solution to a question about a board and a pattern, with the queues that build each.
//!
//! It lists [`perfect_clears`] and [`t_spins`], finds the queues that [`cover`] a setup, and checks that a puzzle can
//! [`reach`] its goal.
//!
//! ```
//! use tetris_bot::Bitboard;
//! use tetris_bot::finder::{DEFAULT_STEPS, Question, perfect_clears};
//!
//! let board = Bitboard::from_rows([0b11_1111; 2]);
//! let question = Question { board, pattern: &"[OS],O".parse()?, hold: true, steps: DEFAULT_STEPS };
//! let findings = perfect_clears(&question, 2, |_, _| ())?;
//! assert_eq!((findings.solved, findings.total), (1, 2));
//! assert_eq!(findings.solutions[0].rows(), ["XXXXXXOOOO", "XXXXXXOOOO"]);
//! # Ok::<(), tetris_bot::perfect::Error>(())
//! ```

mod builds;
mod coverage;
mod fewest;
mod findings;
mod finishing;
mod reach;
mod slots;
mod spins;
mod stackings;
mod stage;
mod supply;
mod tilings;
mod work;

pub use findings::{Findings, MAX_FAILED, MAX_SOLUTIONS, Solution};
pub use reach::{Goal, reach};

use crate::perfect::queues::Queues;
use crate::perfect::{Area, Error, Pattern, tiling};
use crate::{Bitboard, Placement};
use builds::Order;
use findings::Collector;
use stage::Stage;
use supply::Supply;
use work::Work;

/// This is about 20 seconds' work.
pub const DEFAULT_STEPS: u64 = 400_000_000;

/// The most pieces in a setup that is given to [`cover`].
pub const MAX_SETUP_PIECES: usize = 60;

/// The most pieces in one of the [`t_spins`], the T included.
pub const MAX_SPIN_PIECES: usize = 7;

#[derive(Clone, Copy, Debug)]
pub struct Question<'a> {
    /// Rows that are full already clear at once.
    pub board: Bitboard,
    pub pattern: &'a Pattern,
    /// Hold starts empty, and the held piece may be played last.
    pub hold: bool,
    /// The limit of work, which is the same on every platform.
    pub steps: u64,
}

/// Lists every way to clear the bottom `lines` rows, as solution-finder's `path` does. The queues are cut to the
/// pieces needed, and one more with hold. `progress` hears how much is done, and out of how much.
pub fn perfect_clears(
    question: &Question,
    lines: usize,
    mut progress: impl FnMut(u64, u64),
) -> Result<Findings, Error> {
    let area = Area::new(&question.board, lines)?;
    let queues = Queues::new(question.pattern, area.pieces_needed(), question.hold)?;
    let mut work = Work::new(question.steps, &mut progress);
    let mut collector = Collector::new(question, &queues);
    let supply = Supply::new(&queues, question.hold);
    // In a high box nearly all tilings defy gravity, so it costs less to play the pieces.
    if area.lines <= tiling::ROWS {
        tilings::collect(&area, &queues, supply, &mut collector, &mut work)?;
    } else {
        stackings::collect(&area, supply, &mut collector, &mut work)?;
    }
    Ok(collector.finish(|_| 0, &mut work))
}

/// Finds the queues that can build a setup in any order, as solution-finder's `cover` does. Each of `moves` is on the
/// board as earlier clears leave it. The queues are not cut. The one solution is the setup, if any queue builds it.
pub fn cover(
    question: &Question,
    moves: &[Placement],
    mut progress: impl FnMut(u64, u64),
) -> Result<Findings, Error> {
    let too_many = Error::TooManyPieces { limit: MAX_SETUP_PIECES };
    if moves.len() > MAX_SETUP_PIECES {
        return Err(too_many);
    }
    let mut stage = Stage::new(&question.board);
    let mut tiles = Vec::new();
    for &placement in moves {
        tiles.push(stage.tile(placement).ok_or_else(|| too_many.clone())?);
        stage = stage.after(placement);
    }
    let queues = Queues::cut(question.pattern, usize::MAX)?;
    let mut work = Work::new(question.steps, &mut progress);
    let mut collector = Collector::new(question, &queues);
    collector.add(&tiles, Order::Any, &mut work)?;
    Ok(collector.finish(|_| 0, &mut work))
}

/// Lists the full T-spins of `lines` lines, 2 or 3, that take at most `most_pieces` pieces with the T. A set is left
/// out if some queue makes the same spin with only a part of it. Those with the fewest pieces come first. The queues
/// are cut to `most_pieces`, and one more with hold.
pub fn t_spins(
    question: &Question,
    lines: u8,
    most_pieces: usize,
    mut progress: impl FnMut(u64, u64),
) -> Result<Findings, Error> {
    if !(2..=3).contains(&lines) {
        return Err(Error::SpinLines);
    }
    let most_pieces = most_pieces.min(question.pattern.length());
    if most_pieces > MAX_SPIN_PIECES {
        return Err(Error::TooManyPieces { limit: MAX_SPIN_PIECES });
    }
    let queues = Queues::cut(question.pattern, most_pieces + usize::from(question.hold))?;
    let mut work = Work::new(question.steps, &mut progress);
    let mut collector = Collector::new(question, &queues);
    let supply = Supply::new(&queues, question.hold);
    spins::collect(&Stage::new(&question.board), lines, most_pieces, supply, &mut collector, &mut work)?;
    Ok(collector.finish(|solution| solution.moves.len(), &mut work))
}
