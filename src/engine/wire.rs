//! What passes between the page and the worker, as plain values. Stored puzzles use the same pieces.

use std::collections::VecDeque;

use tetris_core::modern::{self, Spin, Tetromino};
use tetris_core::{Action, Ms, Piece};

use crate::js::Js;

const SPINS: [Spin; 3] = [Spin::None, Spin::Mini, Spin::Full];
/// No list here is anywhere near as long.
const MOST_ITEMS: usize = 1000;

/// `[letter, orientation, x, y]`.
pub fn write_piece(piece: &Piece) -> Js {
    let numbers = [piece.orientation().into(), piece.x, piece.y].map(|number| Js(number.into()));
    Js::array([Js::letter(piece.kind().letter())].into_iter().chain(numbers))
}

pub fn read_piece(piece: &Js) -> Option<Piece> {
    let number =
        |index| piece.get(index).number().filter(|number| number.abs() < 64.0).map(|number| number as i32);
    let kind = Tetromino::from_letter(piece.get("0").string()?.parse().ok()?)?;
    Some(kind.piece(number("1")? as u8, number("2")?, number("3")?))
        .filter(|piece| modern::empty_board().fits(piece))
}

fn read_list<T>(list: &Js, read: fn(&Js) -> Option<T>) -> Option<Vec<T>> {
    list.list(MOST_ITEMS)?.iter().map(read).collect()
}

/// A move that solves a puzzle, if it is made with this spin or a better one.
pub type Solution = (Piece, Spin);

pub fn write_solution((piece, spin): &Solution) -> Js {
    Js::object().with("piece", write_piece(piece)).with("spin", spin.name())
}

pub fn read_solution(solution: &Js) -> Option<Solution> {
    let spin = solution.get("spin").string()?;
    Some((read_piece(&solution.get("piece"))?, SPINS.into_iter().find(|known| known.name() == spin)?))
}

/// A move of the bot's: taps of which the last, the hard drop, comes at `time`.
pub struct Plan {
    pub taps: Vec<Action>,
    pub time: Ms,
    /// The taps do the same if they come this many ms apart, which looks more like a player.
    pub gap: Ms,
}

impl Plan {
    /// If the plan has come too late to be spread out, its taps come together.
    pub fn schedule(&self, now: Ms) -> VecDeque<(Ms, Action)> {
        let before_last = |index: usize| (self.taps.len() - 1 - index) as Ms;
        let gap =
            if self.taps.is_empty() || now + before_last(0) * self.gap > self.time { 0 } else { self.gap };
        self.taps
            .iter()
            .enumerate()
            .map(|(index, &tap)| (self.time.max(now) - before_last(index) * gap, tap))
            .collect()
    }

    #[cfg(feature = "engine")]
    pub fn write(&self) -> Js {
        Js::object()
            .with("taps", Js::array(self.taps.iter().map(|tap| tap.name())))
            .with("time", self.time)
            .with("gap", self.gap)
    }

    pub fn read(plan: &Js) -> Option<Plan> {
        let taps = read_list(&plan.get("taps"), |tap| Action::parse(&tap.string()?).ok())?;
        Some(Plan { taps, time: plan.get("time").whole()?, gap: plan.get("gap").whole()? })
    }
}

pub enum PerfectClear {
    /// Each piece is on the board as the ones before it leave it.
    Found(Vec<Piece>),
    Impossible,
    Unknown,
}

impl PerfectClear {
    #[cfg(feature = "engine")]
    pub fn write(&self) -> Js {
        match self {
            PerfectClear::Found(pieces) => Js::array(pieces.iter().map(write_piece)),
            PerfectClear::Impossible => Js(false.into()),
            PerfectClear::Unknown => Js::default(),
        }
    }

    pub fn read(answer: &Js) -> PerfectClear {
        match read_list(answer, read_piece) {
            Some(pieces) => PerfectClear::Found(pieces),
            None if answer.flag().is_some() => PerfectClear::Impossible,
            None => PerfectClear::Unknown,
        }
    }
}

/// One piece of a review, with what the game comes to up to there.
pub struct Graded {
    pub played: Piece,
    /// The best move, then those that follow it.
    pub line: Vec<Piece>,
    pub loss: u32,
    /// Their keys.
    pub reasons: Vec<String>,
    /// Empty unless it is a mistake.
    pub solutions: Vec<Solution>,
    /// In tenths of a percent.
    pub accuracy: u32,
    /// The indices of the worst moves.
    pub worst: Vec<u32>,
}

impl Graded {
    #[cfg(feature = "engine")]
    pub fn write(&self) -> Js {
        Js::object()
            .with("played", write_piece(&self.played))
            .with("line", Js::array(self.line.iter().map(write_piece)))
            .with("loss", self.loss)
            .with("reasons", Js::array(&self.reasons))
            .with("solutions", Js::array(self.solutions.iter().map(write_solution)))
            .with("accuracy", self.accuracy)
            .with("worst", Js::array(self.worst.iter().copied()))
    }

    pub fn read(graded: &Js) -> Option<Graded> {
        Some(Graded {
            played: read_piece(&graded.get("played"))?,
            line: read_list(&graded.get("line"), read_piece).filter(|line| !line.is_empty())?,
            loss: graded.get("loss").whole()?,
            reasons: read_list(&graded.get("reasons"), Js::string)?,
            solutions: read_list(&graded.get("solutions"), read_solution)?,
            accuracy: graded.get("accuracy").whole()?,
            worst: read_list(&graded.get("worst"), Js::whole)?,
        })
    }
}
