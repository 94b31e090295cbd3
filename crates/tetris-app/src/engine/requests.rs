//! What can be asked of the engine, and what it answers.

use serde::{Deserialize, Serialize};
use tetris_bot::TimedMove;
use tetris_bot::classic::Hands;
use tetris_bot::perfect::Difficulty;
use tetris_coach::puzzles::{Puzzle, Theme};
use tetris_coach::report::Analysis;
use tetris_coach::review::Placed;
use tetris_core::{Piece, Replay, RuleSet};
use tetris_study::picture::{Format, Theme as PictureTheme};
use tetris_study::{Pieces, Stack, Task};

use super::bot::BotSettings;
use super::graded::Graded;
use super::own_opener::OwnOpener;
use super::picture::Picture;
use super::search::{Findings, Reached, Search, SearchError};

/// Matches an answer to its request. Each of them travels in a pair with this id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RequestId(pub u32);

/// A request to the engine. A game is given as its replay, and the request is about the position where that ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// Asks for the bot's next move in a seat.
    Plan {
        game: Replay,
        bot_settings: BotSettings,
        seat: u32,
    },
    /// Asks for the best placement of the piece in play.
    Hint(Replay),
    PerfectClear {
        game: Replay,
        lines: Option<u32>,
    },
    /// Asks for a position that has a perfect clear.
    Deal {
        seed: u32,
        difficulty: Difficulty,
    },
    /// Starts a review, and asks for the grade of the game's first piece. Classic is graded for these hands, or else for
    /// those that the game shows.
    StartReview(Replay, Option<Hands>),
    /// Like `StartReview`, but quicker, since it makes no puzzles.
    StartQuickReview(Replay),
    /// Asks for the grade that another move would have had, in place of the piece with this index.
    Try {
        game: Replay,
        index: u32,
        tried: Placed,
        hands: Option<Hands>,
    },
    /// Asks the engine to play a game of Classic, Original or Pivot that has not begun.
    Demonstrate(Replay),
    /// Asks for a puzzle near this rating, and if possible not one whose id is in `skipped`.
    Puzzle {
        theme: Option<Theme>,
        rating: u32,
        skipped: Vec<u32>,
        roll: u32,
    },
    /// Asks who was winning a round of two, and why it was lost.
    Analyse {
        games: Vec<Replay>,
        winner: Option<usize>,
    },
    /// Asks for the next grade of the review that the request with this id started.
    ContinueReview(RequestId),
    /// Asks the finder. It has a worker of its own, which can be stopped, and it reports its progress.
    Search(Search),
    /// Asks whether a task's goal can be met.
    Reach {
        stack: Stack,
        pieces: Pieces,
        task: Task,
    },
    /// Asks how many first bags can build an opener.
    CountBags(OwnOpener),
    Picture {
        link: String,
        format: Format,
        theme: PictureTheme,
    },
}

/// The coach's data, which is fetched only when it is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DataFile {
    Openers,
    Puzzles,
    ClassicNetwork,
}

impl DataFile {
    /// Returns the file's path in the repository, by which the page asks for it.
    pub fn path(self) -> &'static str {
        match self {
            DataFile::Openers => "crates/tetris-coach/data/openers.txt",
            DataFile::Puzzles => "crates/tetris-coach/data/puzzles.txt",
            DataFile::ClassicNetwork => "crates/tetris-bot/src/classic/network.bin",
        }
    }
}

impl Request {
    /// The file that the engine must have been given before it can answer.
    pub fn needs(&self) -> Option<DataFile> {
        let to_grade = |game: &Replay| match game.config().mode().rule_set() {
            RuleSet::Modern => Some(DataFile::Openers),
            RuleSet::Classic => Some(DataFile::ClassicNetwork),
            RuleSet::Original | RuleSet::Pivot => None,
        };
        match self {
            Request::StartReview(game, _) | Request::StartQuickReview(game) | Request::Try { game, .. } => {
                to_grade(game)
            }
            Request::Hint(game) | Request::Demonstrate(game) => {
                to_grade(game).filter(|&file| file != DataFile::Openers)
            }
            Request::Analyse { .. } => Some(DataFile::Openers),
            Request::Puzzle { .. } => Some(DataFile::Puzzles),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Plan(TimedMove),
    Hint(Piece),
    Game(Replay),
    PerfectClear(PerfectClear),
    Deal(Deal),
    Graded(Box<Graded>),
    Puzzle(Puzzle),
    Analysis(Box<Analysis>),
    /// The percentage of a search that is done. Its findings are still to come.
    Progress(u32),
    Findings(Result<Findings, SearchError>),
    Reached(Reached),
    Opener(OwnOpener),
    Picture(Picture),
    /// There is no piece in play, or no such review.
    Nothing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PerfectClear {
    /// Each piece is on the board as the ones before it leave it.
    Found(Vec<Piece>),
    Impossible,
    Unknown,
}

/// A position to solve. Its fields are written as in a config.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deal {
    pub board: Vec<String>,
    pub queue: String,
    pub hold: Option<char>,
}
