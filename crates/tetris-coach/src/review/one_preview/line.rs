//! A move and the next piece's after it, and what can be said against one such line beside another.

use tetris_bot::Rise;
use tetris_core::classic::POINTS;
use tetris_core::modern::Clear;
use tetris_core::{Board, Piece, State};

use crate::review::{Continuation, LineMove, Outcome, Reason, surface};

/// A stack is dangerously high above this share of the board, in fifths.
const HIGH_FIFTHS: usize = 3;
/// By how much a move's stack must differ from the best move's, for that to be mentioned.
const ROUGHER: usize = 3;
const HIGHER: usize = 2;

pub(in crate::review) struct Line {
    pub piece: Piece,
    /// Each move, with the stack that it leaves. The second is missing if the next piece has no place.
    steps: Vec<(LineMove, Board)>,
    tops_out: bool,
}

impl Line {
    pub fn new(before: &State, piece: Piece, next: Option<Piece>) -> Self {
        let mut board = before.board().clone();
        let play = |piece: Piece| {
            board.put(&piece);
            let clear = Clear { lines: board.clear_full_rows().count_ones(), ..Clear::default() };
            (LineMove { piece, clear, keys: Vec::new(), rise: Rise::default(), incoming: 0 }, board.clone())
        };
        let steps: Vec<_> = [piece].into_iter().chain(next).map(play).collect();
        let is_done =
            before.config().setup().goal.is_some_and(|goal| before.lines() + steps[0].0.clear.lines >= goal);
        Self { piece, steps, tops_out: next.is_none() && !is_done }
    }

    pub fn clear(&self) -> Clear {
        self.steps[0].0.clear
    }

    /// The stack after the first move.
    pub fn after(&self) -> &Board {
        &self.steps[0].1
    }

    /// The stack after the last move.
    pub fn end(&self) -> &Board {
        &self.steps[self.steps.len() - 1].1
    }

    pub fn holes(&self) -> usize {
        surface::holes(self.after())
    }

    pub fn clears(&self) -> impl Iterator<Item = u32> {
        self.steps.iter().map(|(step, _)| step.clear.lines)
    }

    pub fn burns(&self) -> u32 {
        self.clears().filter(|&lines| lines < 4).sum()
    }

    /// Returns the two lines with as many moves each.
    pub fn both(before: &State, lines: [&Self; 2]) -> [Continuation; 2] {
        let count = lines[0].steps.len().min(lines[1].steps.len());
        lines.map(|line| {
            let (clears, end) = (|| line.clears().take(count), &line.steps[count - 1].1);
            let in_classic = |count: u32| if before.classic().is_some() { count } else { 0 };
            let outcome = Outcome {
                lines: clears().sum(),
                burns: in_classic(clears().filter(|&lines| lines < 4).sum()),
                points: in_classic(clears().filter_map(|lines| POINTS.get(lines as usize)).sum()),
                holes: surface::distinct_holes(end),
                height: end.stack_height() as u32,
                bumps: surface::roughness(end) as u32,
                topped_out: line.tops_out,
                ..Outcome::default()
            };
            Continuation {
                moves: line.steps[..count].iter().map(|(step, _)| step.clone()).collect(),
                outcome,
            }
        })
    }
}

/// Lists the reasons that any of these games can have.
pub(super) fn reasons(before: &State, played: &Line, best: &Line) -> Vec<Reason> {
    let (board, holes) = (before.board(), surface::holes(before.board()));
    let (height, high) = (|line: &Line| line.after().stack_height(), board.height() * HIGH_FIFTHS / 5);
    let buries =
        |line: &Line| surface::columns_left(board, &line.piece) & surface::columns_over_holes(board, 1) != 0;
    let has_no_place = |line: &Line| surface::holes(line.end()) > line.holes();
    let facts = [
        (Reason::ToppedOut, played.tops_out && !best.tops_out),
        (Reason::MissedQuad, best.clear().lines == 4 && played.clears().all(|lines| lines < 4)),
        (Reason::CoveredHole, played.holes() > best.holes().max(holes)),
        (Reason::BuriedHole, buries(played) && !buries(best)),
        (Reason::NoPlaceForNext, has_no_place(played) && !has_no_place(best)),
        (Reason::TooHigh, height(played) > height(best).max(high)),
        (Reason::LeftHole, (best.holes() + 1..=holes).contains(&played.holes())),
        (
            Reason::MissedClear,
            (1..4).contains(&best.clear().lines) && played.clears().all(|lines| lines == 0),
        ),
        (
            Reason::NeedsAnI,
            surface::shafts(played.after())
                > surface::shafts(best.after()).max(surface::shafts(board)).max(1),
        ),
        (Reason::Rough, surface::roughness(played.after()) >= surface::roughness(best.after()) + ROUGHER),
        (
            Reason::BuiltUp,
            (height(best) + HIGHER..=high).contains(&height(played)) && height(played) > board.stack_height(),
        ),
    ];
    facts.into_iter().filter_map(|(reason, holds)| holds.then_some(reason)).collect()
}
