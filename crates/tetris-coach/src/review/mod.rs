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
mod comparison;
mod continuation;
mod explanation;
mod finish;
mod grade;
mod grader;
mod objective;
mod opening;
mod played;
mod praise;
mod reach;
mod reasons;
mod stall;
mod surface;

use tetris_bot::{Placement, Position};
use tetris_core::{Error, Fault, Mode, Ms, Playback, Replay, RuleSet, State};

pub use self::assess::Move;
use self::assess::assess;
pub use self::continuation::{Continuation, Gap, LineMove, Outcome};
pub use self::grade::{Grade, Summary, Unit};
use self::grader::Grader;
use self::objective::Objective;
use self::played::PlayedMove;
pub use self::praise::Praise;
pub use self::reasons::Reason;
pub use self::stall::Stall;
use crate::book::{Book, OpenerMatch};

/// Grades one piece at each call of `next`. To cancel it, stop calling.
pub struct Review {
    playback: Playback,
    opening: Option<OpenerMatch>,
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
        let first_turns = turns_from(&replay, 0, opening::LONGEST);
        Ok(Self {
            opening: opening::identify(&first_turns, book),
            playback: Playback::new(replay),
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

    /// Leaves out the pieces before the one with this index.
    #[must_use]
    pub fn starting_at(mut self, index: u32) -> Self {
        self.playback.seek_piece(index);
        self.playback.take_cues();
        self
    }

    /// The opener that the game began with, if it is in the book.
    pub fn opening(&self) -> Option<&OpenerMatch> {
        self.opening.as_ref()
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
        let graded =
            assess(&PlayedMove::next(&mut self.playback)?, self.opening.as_ref(), self.finds_solutions);
        self.summary.add(graded.index, graded.loss, graded.was_lost);
        Some(graded)
    }
}

/// Up to `count` of a game's turns, from the piece with this index on.
fn turns_from(replay: &Replay, index: u32, count: usize) -> Vec<PlayedMove> {
    let mut playback = Playback::new(replay.clone());
    playback.seek_piece(index);
    std::iter::from_fn(|| PlayedMove::next(&mut playback)).take(count).collect()
}

/// Grades a move that the player did not make, in place of the piece with this index. Returns `None` if there is no such
/// piece, or the move cannot be made there.
pub fn try_move(replay: &Replay, index: u32, placement: Placement, book: &Book) -> Option<Move> {
    let is_early = (index as usize) < opening::LONGEST;
    let mut turns =
        if is_early { turns_from(replay, 0, index as usize + 1) } else { turns_from(replay, index, 1) };
    let tried = turns.pop_if(|turn| turn.before.pieces() == index)?.with_move(placement)?;
    turns.push(tried);
    let opening = is_early.then(|| opening::identify(&turns, book)).flatten();
    Some(assess(turns.last()?, opening.as_ref(), false))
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

/// The move that does most toward the mode's goal, for an engine that has this many nodes, and takes `pace` ms a piece.
/// Unlike a [`hint`], it may count on perfect play to come, and on taps that are too quick for a person.
pub fn strongest_move(state: &State, nodes: u32, pace: Ms) -> Option<Placement> {
    Grader::new(state, &Position::of(state)?, &Objective::for_engine(state, Some(pace)))
        .with_nodes(nodes)
        .best_move()
}
