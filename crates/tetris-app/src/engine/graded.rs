//! A review's verdict on one piece, as it travels from the engine to the page.

use serde::{Deserialize, Serialize};
use tetris_bot::{Placement, Rise};
use tetris_coach::book::Book;
use tetris_coach::review::{
    self, Continuation, Gap, Grade, LineMove, Move, Outcome, Praise, Reason, Review, Stall,
};
use tetris_core::modern::Spin;
use tetris_core::{Action, Piece, Replay};

/// A move that solves a puzzle, if it is made with this spin or a better one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Solution {
    pub piece: Piece,
    pub spin: Spin,
}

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
        let step = |LineMove { placement, clear, keys, rise, incoming }| VariationMove {
            piece: placement.to_piece(),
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
    pub solutions: Vec<Solution>,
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
        };
        let solution =
            |placement: &Placement| Solution { piece: placement.to_piece(), spin: placement.spin() };
        Graded {
            played: graded.played.to_piece(),
            best: graded.best.to_piece(),
            loss: graded.loss,
            reasons: graded.reasons,
            remarks,
            solutions: graded.solutions.iter().map(solution).collect(),
            accuracy: 0,
            worst: Vec::new(),
        }
    }

    /// Grades the review's next piece. Like [`Graded::of_try`], it runs the search, so only the worker calls it.
    pub fn next_of(review: &mut Review) -> Option<Graded> {
        let graded = Graded::alone(review.next()?);
        Some(Graded { accuracy: review.summary().accuracy()?, worst: review.summary().worst(), ..graded })
    }

    pub fn of_try(game: &Replay, index: u32, tried: Solution, book: &Book) -> Option<Graded> {
        review::try_move(game, index, Placement::from_piece(&tried.piece, tried.spin)?, book)
            .map(Graded::alone)
    }

    pub fn grade(&self) -> Grade {
        Grade::of(self.loss)
    }

    /// Whether the move is good, or is faulted only for the time that it took.
    pub fn is_well_placed(&self) -> bool {
        self.grade() <= Grade::Good || self.reasons == [Reason::Stalled]
    }
}
