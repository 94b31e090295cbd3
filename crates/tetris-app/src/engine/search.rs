//! The finder's questions and its findings, as they travel between the page and the worker. Only the worker runs a search.

use serde::{Deserialize, Serialize};
use tetris_bot::finder::{self, Goal, Question};
use tetris_bot::perfect::{self, Pattern, Problem};
use tetris_bot::{Bitboard, Moves, Placement};
use tetris_core::modern::{Spin, Tetromino};
use tetris_study::{Pieces, Pose, Stack, Task};

/// The page is sent this many solutions at most: the fewest to learn, and then the commonest.
const MOST_SOLUTIONS: usize = 5000;
const MOST_FAILED: usize = 200;

const GOAL_BUDGET: u64 = 300_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Target {
    PerfectClear {
        lines: u8,
    },
    /// The moves are in an order that works.
    Setup(Vec<Pose>),
    /// It is looked for within so many pieces, the T included.
    TSpin {
        lines: u8,
        pieces: u8,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Search {
    pub stack: Stack,
    pub pattern: String,
    pub has_hold: bool,
    pub target: Target,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Found {
    /// The board with every piece in it, as rows from the top joined by `/`.
    pub picture: String,
    pub moves: Vec<Pose>,
    /// One of the queues that build it, and how many do.
    pub queue: String,
    pub queues: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    pub solved: u32,
    pub total: u32,
    /// How many solutions there are, which may be more than are listed.
    pub count: u32,
    /// The first `fewest` cover every queue that is solved.
    pub solutions: Vec<Found>,
    pub fewest: usize,
    pub is_fewest_proven: bool,
    /// The first of the queues that fail.
    pub failed: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SearchError {
    TooLarge,
    PatternTooShort {
        length: usize,
        needed: usize,
    },
    /// The box is lower than the stack, or its empty cells do not come to whole pieces.
    Unfillable,
}

/// Whether a task's goal can be met, and by which moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reached {
    By(Vec<Pose>),
    Impossible,
    Unknown,
}

fn letters(queue: &[Tetromino]) -> String {
    queue.iter().map(|piece| piece.letter()).collect()
}

fn poses(moves: impl IntoIterator<Item = Placement>) -> Vec<Pose> {
    moves.into_iter().filter_map(|placement| Pose::of(&placement.to_piece())).collect()
}

impl From<finder::Findings> for Findings {
    fn from(all: finder::Findings) -> Findings {
        let others = (0..all.solutions.len()).filter(|index| !all.fewest.contains(index));
        let found = |index: usize| {
            let solution = &all.solutions[index];
            Found {
                picture: solution.rows().join("/"),
                moves: poses(solution.moves.iter().copied()),
                queue: letters(&solution.queue),
                queues: solution.queues as u32,
            }
        };
        Findings {
            solved: all.solved as u32,
            total: all.total as u32,
            count: all.solutions.len() as u32,
            solutions: all.fewest.iter().copied().chain(others).take(MOST_SOLUTIONS).map(found).collect(),
            fewest: all.fewest.len(),
            is_fewest_proven: all.is_fewest_proven,
            failed: all.failed.iter().take(MOST_FAILED).map(|queue| letters(queue)).collect(),
        }
    }
}

impl Search {
    /// `report` hears the percentage that is done, whenever that changes.
    pub fn run(&self, mut report: impl FnMut(u32)) -> Result<Findings, SearchError> {
        let mut reported = None;
        let progress = |done: u64, total: u64| {
            let percent = (100 * done / total.max(1)).min(100) as u32;
            if reported.replace(percent) != Some(percent) {
                report(percent);
            }
        };
        let findings = self.pattern.parse::<Pattern>().and_then(|pattern| {
            let board = Bitboard::from(&self.stack.to_board());
            let question =
                Question { board, pattern: &pattern, hold: self.has_hold, steps: finder::DEFAULT_STEPS };
            match &self.target {
                &Target::PerfectClear { lines } => finder::perfect_clears(&question, lines.into(), progress),
                &Target::TSpin { lines, pieces } => {
                    finder::t_spins(&question, lines, pieces.into(), progress)
                }
                Target::Setup(moves) => {
                    let placement = |pose: &Pose| Placement::from_piece(&pose.to_piece(), Spin::None);
                    finder::cover(&question, &Vec::from_iter(moves.iter().filter_map(placement)), progress)
                }
            }
        });
        findings.map(Findings::from).map_err(|error| match error {
            perfect::Error::PatternTooShort { length, needed } => {
                SearchError::PatternTooShort { length, needed }
            }
            _ if error.is_too_large() => SearchError::TooLarge,
            _ => SearchError::Unfillable,
        })
    }
}

impl Reached {
    pub fn find(stack: &Stack, pieces: &Pieces, task: Task) -> Reached {
        let goal = match task {
            Task::Line => return Reached::Unknown,
            Task::PerfectClear => Goal::PerfectClear,
            Task::TSpin(lines) => Goal::TSpin(lines),
            Task::Lines(lines) => Goal::Lines(lines),
        };
        let board = Bitboard::from(&stack.to_board());
        let problem = Problem {
            board,
            queue: pieces.queue.clone(),
            hold: pieces.hold,
            moves: Moves::default(),
            ..Problem::default()
        };
        match finder::reach(&problem, goal, GOAL_BUDGET) {
            perfect::Answer::Solved(solution) => {
                Reached::By(poses(solution.moves.iter().map(|step| step.placement)))
            }
            perfect::Answer::Impossible => Reached::Impossible,
            perfect::Answer::Unknown => Reached::Unknown,
        }
    }
}
