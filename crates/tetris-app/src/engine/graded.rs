//! A review's verdict on one piece, as it travels from the engine to the page.

use serde::{Deserialize, Serialize};
use tetris_bot::Rise;
use tetris_bot::classic::Hands;
use tetris_coach::review::{
    Coach, Continuation, Gap, Grade, LineMove, Move, Outcome, Placed, Praise, Reason, Review, Stall,
};
use tetris_core::modern::Spin;
use tetris_core::{Action, Piece, Replay};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VariationMove {
    /// Where the piece locks, on the board as the earlier moves of the variation leave it.
    pub piece: Piece,
    pub spin: Spin,
    pub lines: u32,
    /// The keys that make the move. A plain drop has none.
    pub keys: Vec<Action>,
    /// The garbage that rises after the move, and the rows that are still waiting then.
    pub rise: Rise,
    pub incoming: u32,
}

/// A line of moves, and its outcome.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variation {
    pub steps: Vec<VariationMove>,
    pub outcome: Outcome,
}

impl From<Continuation> for Variation {
    fn from(Continuation { moves, outcome }: Continuation) -> Variation {
        let step = |LineMove { piece, clear, keys, rise, incoming }| VariationMove {
            piece,
            spin: clear.spin,
            lines: clear.lines,
            keys,
            rise,
            incoming,
        };
        Variation { steps: moves.into_iter().map(step).collect(), outcome }
    }
}

/// What the coach says of a move besides its grade.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Remarks {
    pub book: Option<String>,
    pub left_book: Option<String>,
    /// Whether the game was as good as lost before the move.
    pub was_lost: bool,
    pub stall: Option<Stall>,
    /// For a faulty move: the best line that follows it, and the best line of all.
    pub lines: Option<[Variation; 2]>,
    pub gaps: Vec<Gap>,
    pub praise: Option<Praise>,
    /// The speed at which a review has graded a move of Classic.
    pub hands: Option<Hands>,
}

/// One piece of a review, with the game's accuracy and worst moves up to that piece.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Graded {
    pub played: Piece,
    pub best: Piece,
    pub loss: u32,
    pub reasons: Vec<Reason>,
    pub remarks: Remarks,
    /// The moves that solve this position as a puzzle. It is empty unless the move was a mistake.
    pub solutions: Vec<Placed>,
    /// The accuracy so far, in tenths of a percent.
    pub accuracy: u32,
    /// The indices of the worst moves so far.
    pub worst: Vec<u32>,
}

impl Graded {
    fn alone(graded: Move) -> Graded {
        let has_lines = !graded.continuations[1].moves.is_empty();
        let remarks = Remarks {
            book: graded.book.map(|opener| opener.name().to_owned()),
            left_book: graded.left_book.map(|opener| opener.name().to_owned()),
            was_lost: graded.was_lost,
            stall: graded.stall,
            lines: has_lines.then(|| graded.continuations.map(Variation::from)),
            gaps: graded.gaps,
            praise: graded.praise,
            hands: None,
        };

        Graded {
            played: graded.played.piece,
            best: graded.best.piece,
            loss: graded.loss,
            reasons: graded.reasons,
            remarks,
            solutions: graded.solutions,
            accuracy: 0,
            worst: Vec::new(),
        }
    }

    /// Grades the review's next piece. Like [`Graded::of_try`], it runs the search, so only the worker calls it.
    pub fn next_of(review: &mut Review) -> Option<Graded> {
        let mut graded = Graded::alone(review.next()?);
        graded.remarks.hands = review.hands();
        Some(Graded { accuracy: review.summary().accuracy()?, worst: review.summary().worst(), ..graded })
    }

    pub fn of_try(game: &Replay, index: u32, tried: Placed, coach: Coach) -> Option<Graded> {
        coach.try_move(game, index, tried).map(Graded::alone)
    }

    pub fn grade(&self) -> Grade {
        Grade::of(self.loss)
    }

    /// Whether the move is good, or is faulted only for the time that it took.
    pub fn is_well_placed(&self) -> bool {
        self.grade() <= Grade::Good || self.reasons == [Reason::Stalled]
    }
}
