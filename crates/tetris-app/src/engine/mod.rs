//! What can be asked of the engine, and what it answers. It runs in a worker, so the page never waits for it.

mod graded;

pub use tetris_bot::Plan;
use tetris_bot::perfect::Difficulty;
use tetris_bot::puzzles::{Puzzle, Theme};
use tetris_core::{Piece, Replay};

pub use self::graded::{Graded, Line, LineStep, Remarks, Solution};
use crate::data::{Plain, Value, plain_enum, plain_struct};
use crate::sparring::Dials;

/// Each request and each answer travels as a pair with one of these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RequestId(pub u32);

impl Plain for RequestId {
    fn write(&self) -> Value {
        self.0.write()
    }

    fn read(value: &Value) -> Option<RequestId> {
        u32::read(value).map(RequestId)
    }
}

/// A game is given as its replay, and the request is about where that ends.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// The bot's next move in a seat.
    Plan {
        game: Replay,
        dials: Dials,
        seat: u32,
    },
    /// The best placement for the piece in play.
    Hint(Replay),
    PerfectClear {
        game: Replay,
        lines: Option<u32>,
    },
    /// A position that has a perfect clear.
    Deal {
        seed: u32,
        difficulty: Difficulty,
    },
    /// The grade of a game's first piece.
    StartReview(Replay),
    /// The same, but with no puzzles, which is quicker.
    StartSurvey(Replay),
    /// The grade that another move would have had, in place of the piece with this index.
    Try {
        game: Replay,
        index: u32,
        tried: Solution,
    },
    /// One near this rating, and if possible none of those with these ids.
    Puzzle {
        theme: Option<Theme>,
        rating: u32,
        skipped: Vec<u32>,
        roll: u32,
    },
    /// The next grade of the review which that request started.
    ContinueReview(RequestId),
}

plain_enum!(Request {
    Plan { game, dials, seat },
    Hint(game),
    PerfectClear { game, lines },
    Deal { seed, difficulty },
    StartReview(game),
    StartSurvey(game),
    Try { game, index, tried },
    Puzzle { theme, rating, skipped, roll },
    ContinueReview(started_by),
});

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Plan(Plan),
    Hint(Piece),
    PerfectClear(PerfectClear),
    Deal(Deal),
    Graded(Box<Graded>),
    Puzzle(Puzzle),
    /// There is no piece in play, or no such review.
    Nothing,
}

plain_enum!(Answer {
    Plan(plan),
    Hint(piece),
    PerfectClear(answer),
    Deal(deal),
    Graded(graded),
    Puzzle(puzzle),
    Nothing,
});

#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Answer(RequestId, Answer),
    /// The worker could not be started, or has died: no request that is waiting will be answered.
    Failed,
}

/// The engine has failed while an answer was awaited.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unanswered;

/// A request whose answer is awaited, or none.
#[derive(Default)]
pub(crate) struct Query(pub Option<RequestId>);

impl Query {
    pub fn is_waiting(&self) -> bool {
        self.0.is_some()
    }

    pub fn cancel(&mut self) {
        self.0 = None;
    }

    /// What has come of it, if this reply tells.
    pub fn hear<'a>(&mut self, reply: &'a Reply) -> Option<Result<&'a Answer, Unanswered>> {
        match reply {
            Reply::Answer(id, answer) => self.0.take_if(|own| own == id).map(|_| Ok(answer)),
            Reply::Failed => self.0.take().map(|_| Err(Unanswered)),
        }
    }
}

plain_struct!(Plan { taps: "taps", time: "time", gap: "gap" });

#[derive(Clone, Debug, PartialEq)]
pub enum PerfectClear {
    /// Each piece is on the board as the ones before it leave it.
    Found(Vec<Piece>),
    Impossible,
    Unknown,
}

plain_enum!(PerfectClear { Found(line), Impossible, Unknown });

/// As in a config.
#[derive(Clone, Debug, PartialEq)]
pub struct Deal {
    pub board: Vec<String>,
    pub queue: String,
    pub hold: Option<char>,
}

plain_struct!(Deal { board: "board", queue: "queue", hold: "hold" });
