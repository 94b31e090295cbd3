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

mod continuation;
mod grade;
mod graded;
pub mod modern;
mod one_preview;
mod praise;
mod reasons;
mod stall;
mod surface;

use tetris_bot::classic::{Hands, Network};
use tetris_core::{Config, Error, Fault, Game, Piece, Playback, Replay, RuleSet};

pub use self::continuation::{Continuation, Gap, LineMove, Outcome};
pub use self::grade::{Grade, Summary, Unit};
pub use self::graded::{Move, Placed};
use self::one_preview::classic::{Classic, hands_of};
use self::one_preview::plain::Plain;
pub use self::praise::Praise;
pub use self::reasons::Reason;
pub use self::stall::Stall;
use crate::book::{Book, OpenerMatch};

const PIECES_TO_WATCH: u32 = 400;

/// What a review draws on. A web page fetches each part only when a game needs it.
#[derive(Clone, Copy)]
pub struct Coach<'a> {
    /// The moves of these openers are never faulted.
    pub book: &'a Book,
    /// Without this, a game of Classic gets no grades.
    pub network: Option<&'static Network>,
    /// The speed at which Classic is graded. With none, it is measured from the game.
    pub hands: Option<Hands>,
}

impl<'a> Coach<'a> {
    /// Makes a coach with Classic's network linked in.
    pub fn new(book: &'a Book) -> Self {
        Self { network: Some(Network::tuned()), ..Self::without_classic(book) }
    }

    pub fn without_classic(book: &'a Book) -> Self {
        Self { book, network: None, hands: None }
    }

    fn hands_in(self, replay: &Replay) -> Option<Hands> {
        (replay.config().mode().rule_set() == RuleSet::Classic)
            .then(|| self.hands.unwrap_or_else(|| hands_of(replay)))
    }

    /// Returns the engine for a game that is not modern.
    fn engine(self, replay: &Replay) -> Option<Box<dyn one_preview::Engine>> {
        match replay.config().mode().rule_set() {
            RuleSet::Modern => None,
            RuleSet::Classic => {
                Some(Box::new(Classic { network: self.network?, hands: self.hands_in(replay)? }))
            }
            RuleSet::Original | RuleSet::Pivot => Some(Box::new(Plain)),
        }
    }

    /// Starts a review. It fails with [`Fault::ReviewTooLong`] past [`Review::MAX_PIECES`].
    pub fn review(self, replay: Replay) -> Result<Review, Error> {
        let pieces = replay.game_at(replay.end()).state().pieces();
        if pieces > Review::MAX_PIECES {
            return Err(Error::new(Fault::ReviewTooLong, &[&Review::MAX_PIECES]));
        }
        let hands = self.hands_in(&replay);
        Ok(Review {
            opening: modern::opening_of(&replay, self.book),
            engine: Self { hands, ..self }.engine(&replay),
            hands,
            playback: Playback::new(replay),
            pieces,
            summary: Summary::default(),
            finds_solutions: true,
        })
    }

    /// Grades a move that the player did not make, in place of the piece with this index. Returns `None` if there is no
    /// such piece, or the move cannot be made there.
    pub fn try_move(self, replay: &Replay, index: u32, tried: Placed) -> Option<Move> {
        let Some(engine) = self.engine(replay) else {
            return modern::try_move(replay, index, tried.placement()?, self.book);
        };
        let mut playback = Playback::new(replay.clone());
        playback.seek_turn(index);
        let before = playback.state().clone();
        let played = playback.place_next().filter(|_| before.pieces() == index)?;
        // The move that was really made needs no proof that it could be.
        let mut possible = engine.placements(&before).into_iter().chain([played.piece]);
        one_preview::assess(&*engine, &before, possible.find(|&piece| Placed::from(piece) == tried)?, false)
    }

    /// Plays a game of Classic, Original or Pivot from its start, for someone to watch.
    pub fn demonstrate(self, config: Config) -> Option<Replay> {
        let mut game = Game::new(config);
        let engine = Self { hands: Some(Hands::Taps(Hands::TAPS.default)), ..self }.engine(game.replay())?;
        while game.state().is_playing() && game.state().pieces() < PIECES_TO_WATCH {
            engine.play_piece(&mut game);
        }
        Some(game.replay().clone())
    }

    /// Returns the best move that can still be made where a replay ends. Between two pieces, it is for the one to come.
    pub fn hint(self, replay: &Replay) -> Option<Piece> {
        let game = replay.game_at(replay.end()).with_piece();
        match self.engine(replay) {
            Some(engine) => engine.best(game.state()),
            None => Some(modern::hint(game.state())?.placement.to_piece()),
        }
    }
}

/// Grades one piece at each call of `next`. To cancel it, stop calling.
pub struct Review {
    playback: Playback,
    opening: Option<OpenerMatch>,
    /// A modern game has none, since its search differs from move to move.
    engine: Option<Box<dyn one_preview::Engine>>,
    hands: Option<Hands>,
    pieces: u32,
    summary: Summary,
    finds_solutions: bool,
}

impl Review {
    /// The longest game that can be reviewed. This is more than ten hours at five pieces a second.
    pub const MAX_PIECES: u32 = 200_000;

    /// Starts a review by [`Coach::new`].
    pub fn new(replay: Replay, book: &Book) -> Result<Self, Error> {
        Coach::new(book).review(replay)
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

    /// The speed at which a game of Classic is graded.
    pub fn hands(&self) -> Option<Hands> {
        self.hands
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
        let graded = match &self.engine {
            Some(engine) => one_preview::next(&**engine, &mut self.playback, self.finds_solutions),
            None => modern::next(&mut self.playback, self.opening.as_ref(), self.finds_solutions),
        }?;
        self.summary.add(graded.index, graded.loss, graded.was_lost);
        Some(graded)
    }
}
