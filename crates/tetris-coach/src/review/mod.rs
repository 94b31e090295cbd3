//! The review: a grade for each piece of a game, with the better move and the reasons for it.
//!
//! A review counts nodes, not time, and uses only integers, so it is the same on every platform.
//!
//! ```
//! use tetris_coach::book::Book;
//! use tetris_coach::review::{Reason, Review};
//! use tetris_core::{Action, Game, Mode, Setup};
//!
//! let board = vec!["XXXXX.XXXX".to_owned(); 4];
//! let mut game = Game::new(Setup { board, queue: "I".into(), ..Setup::new(Mode::Ultra, 7) }.validate()?);
//! game.tap(Action::HardDrop, 500);
//!
//! let mut review = Review::new(game.replay().clone(), Book::bundled())?;
//! let first = review.next().unwrap();
//! assert!(first.grade.is_mistake());
//! assert!(first.reasons.contains(&Reason::BlockedWell));
//! assert_eq!(review.summary().worst(), [0]);
//! # Ok::<(), tetris_core::Error>(())
//! ```

mod assess;
mod continuation;
mod finish;
mod grade;
mod grader;
mod objective;
mod plan;
mod played;
mod praise;
mod reach;
mod reasons;
mod surface;
mod trace;

use std::collections::VecDeque;

use tetris_bot::Placement;
use tetris_core::{Error, Fault, Mode, Playback, Replay, RuleSet, State};

pub use self::assess::Move;
use self::assess::{Opening, assess};
pub use self::continuation::{Continuation, Gap, LineMove};
pub use self::grade::{Grade, Summary};
use self::grader::Grader;
use self::objective::Objective;
pub use self::plan::{Payoff, Plan};
use self::played::PlayedMove;
pub use self::praise::Praise;
pub use self::reasons::Reason;
use crate::book::{Book, OpenerMatch};

/// Grades one piece at each call of `next`. To cancel it, stop calling.
pub struct Review {
    playback: Playback,
    /// The next to be graded, and those that follow it.
    turns: VecDeque<PlayedMove>,
    opening: Opening,
    pieces: u32,
    summary: Summary,
    finds_solutions: bool,
}

impl Review {
    /// The longest game that can be reviewed. This is more than ten hours at five pieces a second.
    pub const MAX_PIECES: u32 = 200_000;

    /// Starts a review, in which the moves of an opener from `book` are never faulted.
    ///
    /// Fails with [`Fault::NoReview`] for a mode that does not play by the modern rules, and with
    /// [`Fault::ReviewTooLong`] past [`Self::MAX_PIECES`].
    pub fn new(replay: Replay, book: &Book) -> Result<Self, Error> {
        let mode = replay.config().mode();
        if !Self::knows(mode) {
            return Err(Error::new(Fault::NoReview, &[&mode.name()]));
        }
        let pieces = replay.game_at(replay.end()).state().pieces();
        if pieces > Self::MAX_PIECES {
            return Err(Error::new(Fault::ReviewTooLong, &[&Self::MAX_PIECES]));
        }
        let (mut playback, mut turns) = (Playback::new(replay), VecDeque::new());
        read_ahead(&mut playback, &mut turns);
        Ok(Self {
            opening: Opening::of(turns.make_contiguous(), book),
            playback,
            turns,
            pieces,
            summary: Summary::default(),
            finds_solutions: true,
        })
    }

    /// Leaves [`Move::solutions`] empty, which saves most of the time that a mistake takes.
    #[must_use]
    pub fn without_solutions(self) -> Self {
        Self { finds_solutions: false, ..self }
    }

    /// The opener that the game began with, if it is in the book.
    pub fn opening(&self) -> Option<&OpenerMatch> {
        self.opening.book.as_ref()
    }

    /// Whether games of this mode can be reviewed.
    pub fn knows(mode: Mode) -> bool {
        mode.rule_set() == RuleSet::Modern
    }

    /// How many pieces the whole game has.
    pub fn pieces(&self) -> u32 {
        self.pieces
    }

    /// The summary of the pieces that have been graded so far.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }
}

impl Iterator for Review {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        read_ahead(&mut self.playback, &mut self.turns);
        self.turns.front()?;
        let graded = assess(self.turns.make_contiguous(), &self.opening, self.finds_solutions);
        self.turns.pop_front();
        self.summary.add(graded.index, graded.loss);
        Some(graded)
    }
}

/// Reads turns from the replay until there are enough to hold the longest plan.
fn read_ahead(playback: &mut Playback, turns: &mut VecDeque<PlayedMove>) {
    let wanted = plan::LONGEST + 1 - turns.len();
    turns.extend(std::iter::from_fn(|| PlayedMove::next(playback)).take(wanted));
}

/// Grades a move that the player did not make, in place of the piece with this index. No plan can excuse it, since
/// nothing followed it. Returns `None` if there is no such piece, or the move cannot be made there.
pub fn try_move(replay: &Replay, index: u32, placement: Placement, book: &Book) -> Option<Move> {
    let mut playback = Playback::new(replay.clone());
    let is_early = (index as usize) < plan::LONGEST;
    let earlier = if is_early { index as usize } else { 0 };
    playback.seek_piece(index - earlier as u32);
    let mut turns: Vec<_> =
        std::iter::from_fn(|| PlayedMove::next(&mut playback)).take(earlier + 1).collect();
    let tried = turns.pop_if(|turn| turn.before.pieces() == index)?.with_move(placement)?;
    turns.push(tried);
    let opening = if is_early { Opening::of(&turns, book) } else { Opening::default() };
    Some(assess(&turns[earlier..], &opening, false))
}

/// What to play now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    pub placement: Placement,
    /// Whether to hold first.
    pub hold: bool,
}

/// The move that a review would call best, of those that can still be made. Returns `None` unless a modern piece is
/// in play.
pub fn hint(state: &State) -> Option<Hint> {
    let position = reach::position_of(state)?;
    let placement = Grader::new(state, &position, &Objective::of(state)).best_move()?;
    Some(Hint { placement, hold: position.queue.front() != Some(&placement.piece()) })
}
