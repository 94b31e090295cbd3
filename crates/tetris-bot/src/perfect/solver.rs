//! The depth-first search for a perfect clear with one queue. What it learns serves later queues.

use rustc_hash::FxHashSet;
use tetris_core::Kind;
use tetris_core::modern::{Tetromino, WIDTH, empty_board};

use super::tiling::{PieceCounts, Tiler};
use super::{Area, HoldRule, MAX_LINES};
use crate::placement::pack;
use crate::{Bitboard, Moves, Placement};

/// The most dead ends that are remembered: a table of 26 MB.
const MAX_DEAD_ENDS: usize = 450_000;

const STEPS_A_LISTING: u64 = 4;

/// Pieces to come, three bits each. The held piece is simply at the front: with hold, either of the first
/// two can be played, and the other is then first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Queue(u128);

impl Queue {
    /// Keeps only as many pieces as the highest box can use.
    pub fn new(pieces: impl Iterator<Item = Tetromino>) -> Self {
        let pieces = pieces.take(MAX_LINES * 10 / 4 + 1);
        Self(pieces.zip(0..).fold(0, |bits, (piece, index)| bits | (piece as u128 + 1) << (3 * index)))
    }

    pub fn split_first(self) -> Option<(Tetromino, Self)> {
        let index = (self.0 as usize % 8).checked_sub(1)?;
        Some((Tetromino::ALL[index], Self(self.0 >> 3)))
    }

    /// The queue with its first two pieces exchanged, unless they are alike or there is only one.
    pub fn swapped(self) -> Option<Self> {
        let (first, second) = (self.0 & 7, self.0 >> 3 & 7);
        (second != 0 && first != second).then_some(Self(self.0 & !63 | first << 3 | second))
    }

    pub fn pieces(mut self) -> impl Iterator<Item = Tetromino> {
        std::iter::from_fn(move || {
            self.split_first().inspect(|&(_, rest)| self = rest).map(|(piece, _)| piece)
        })
    }

    fn counts(self) -> PieceCounts {
        self.pieces().fold(PieceCounts::default(), PieceCounts::with)
    }
}

pub(super) enum SearchResult {
    /// The placements in order, with no spins.
    Found(Vec<Placement>),
    Impossible,
    OutOfBudget,
}

struct OutOfBudget;

#[derive(PartialEq, Eq, Hash)]
struct DeadEnd {
    rows: [u16; MAX_LINES],
    lines: u8,
    queue: [u8; 16],
}

pub(super) struct Solver {
    moves: Moves,
    /// How many more positions may be looked at.
    budget: u64,
    /// A second budget, which also pays for tiling and for listing placements.
    pub steps_left: u64,
    /// A piece cannot be stopped part of the way down.
    pub drops_instantly: bool,
    hold: bool,
    dead_ends: FxHashSet<DeadEnd>,
    tiler: Tiler,
    placements: Vec<Placement>,
    /// The placements still to be tried, at every depth, each with its [`untidiness`].
    candidates: Vec<(u32, Placement)>,
    /// The solution so far, last piece first.
    solution: Vec<Placement>,
}

impl Solver {
    pub fn new(moves: Moves, budget: u64) -> Self {
        let (dead_ends, tiler, placements, candidates, solution) = Default::default();
        Self {
            moves,
            budget,
            steps_left: u64::MAX,
            drops_instantly: false,
            hold: true,
            dead_ends,
            tiler,
            placements,
            candidates,
            solution,
        }
    }

    /// `queue` has the pieces that `area` needs, and at most one more. All runs share one `hold` rule.
    pub fn run(&mut self, area: &Area, queue: Queue, hold: HoldRule) -> SearchResult {
        self.hold = hold != HoldRule::Never;
        let result = match hold {
            HoldRule::NotThisPiece => self.play_first(area, queue, queue.counts()),
            _ => self.visit(area, queue, queue.counts()),
        };
        match result {
            Ok(true) => SearchResult::Found(self.solution.drain(..).rev().collect()),
            Ok(false) => SearchResult::Impossible,
            Err(OutOfBudget) => SearchResult::OutOfBudget,
        }
    }

    fn visit(&mut self, area: &Area, queue: Queue, counts: PieceCounts) -> Result<bool, OutOfBudget> {
        if area.lines == 0 {
            return Ok(true);
        }
        self.budget = self.budget.checked_sub(1).ok_or(OutOfBudget)?;
        let may_fill = self.tiler.may_fill(area, counts);
        self.steps_left = self.steps_left.checked_sub(1 + self.tiler.take_work()).ok_or(OutOfBudget)?;
        if !may_fill {
            return Ok(false);
        }
        let swapped = queue.swapped().filter(|_| self.hold);
        let key = DeadEnd {
            rows: std::array::from_fn(|y| area.board.rows()[y]),
            lines: area.lines as u8,
            queue: queue.0.min(swapped.unwrap_or(queue).0).to_le_bytes(),
        };
        if self.dead_ends.contains(&key) {
            return Ok(false);
        }
        for queue in std::iter::once(queue).chain(swapped) {
            if self.play_first(area, queue, counts)? {
                return Ok(true);
            }
        }
        if self.dead_ends.len() == MAX_DEAD_ENDS {
            self.dead_ends.clear();
        }
        self.dead_ends.insert(key);
        Ok(false)
    }

    fn play_first(&mut self, area: &Area, queue: Queue, counts: PieceCounts) -> Result<bool, OutOfBudget> {
        let Some((piece, rest)) = queue.split_first() else { return Ok(false) };
        let start = self.candidates.len();
        self.steps_left = self.steps_left.saturating_sub(STEPS_A_LISTING);
        self.placements.clear();
        self.moves.generate_without_spins(&area.board, piece, &mut self.placements);
        if self.drops_instantly {
            keep_instant_drops(self.moves, area, &mut self.placements);
        }
        let generated = self.placements.iter().filter(|placement| placement.top() <= area.lines);
        self.candidates.extend(generated.map(|&placement| (untidiness(&area.board, placement), placement)));
        self.candidates[start..].sort_by_key(|&(untidiness, _)| untidiness);
        let mut found = false;
        for index in start..self.candidates.len() {
            let (_, placement) = self.candidates[index];
            let mut next = *area;
            next.lines -= usize::from(next.board.place(placement));
            found = self.visit(&next, rest, counts.without(piece))?;
            if found {
                self.solution.push(placement);
                break;
            }
        }
        self.candidates.truncate(start);
        Ok(found)
    }
}

/// Keeps those of one piece's placements that it can reach when a soft drop takes it all the way down.
fn keep_instant_drops(moves: Moves, area: &Area, placements: &mut Vec<Placement>) {
    let is_filled = |x: i32, y: i32| area.board.rows()[y as usize] >> x & 1 == 1;
    let walk = |piece| {
        let mut board = empty_board();
        for (x, y) in (0..area.lines as i32).flat_map(|y| (0..WIDTH as i32).map(move |x| (x, y))) {
            board.set(x, y, is_filled(x, y).then_some(Kind::GREY));
        }
        area.board
            .spawn(piece)
            .map_or_else(Vec::new, |start| moves.placements_with_instant_drop(&board, &start.to_piece()))
    };
    // Searching by keys is slow, and only a placement under a roof needs it.
    let mut reached = None;
    placements.retain(|&placement| {
        let is_open = |(x, y)| !(y..area.lines as i32).any(|y| is_filled(x, y));
        placement.cells().into_iter().all(is_open)
            || reached
                .get_or_insert_with(|| walk(placement.piece()))
                .iter()
                .any(|way| way.with_spin(placement.spin()) == placement)
    });
}

/// Solutions are mostly made of low placements that cover no empty cell, so those are tried first.
pub(crate) fn untidiness(board: &Bitboard, placement: Placement) -> u32 {
    let (y, rows) = (placement.y(), board.rows());
    let beneath = std::array::from_fn(|row| rows.get((y + row).wrapping_sub(1)).copied().unwrap_or(u16::MAX));
    let cells = pack(placement.rows());
    let covered = cells & !(cells << 16) & !pack(beneath);
    (y + placement.top()) as u32 + 4 * covered.count_ones()
}
