//! One way through an opener: where each of its pieces goes.

use tetris_bot::{Bitboard, Placement};
use tetris_core::modern::{HEIGHT, Spin, Tetromino, WIDTH};

/// A board whose full rows stay where they are, so that a piece has the same cells from first to last.
pub(super) struct FixedRows(pub [u16; HEIGHT]);

impl FixedRows {
    /// The rows that a game would still have, from the floor up.
    pub fn uncleared(&self) -> impl Iterator<Item = usize> {
        (0..HEIGHT).filter(|&y| self.0[y] != Bitboard::FULL_ROW)
    }

    pub fn board(&self) -> Bitboard {
        Bitboard::from_rows(self.uncleared().map(|y| self.0[y]))
    }
}

/// One piece of a variation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Part {
    pub piece: Tetromino,
    /// Each is a column, and one of the [`FixedRows`].
    pub cells: [(usize, usize); 4],
    /// Stages are counted from 0.
    pub stage: usize,
    /// The lines of its T-spin, or 0 if it makes none.
    pub spin_lines: usize,
}

impl Part {
    /// Where it goes on the board as that now is. There is no such place while a row that splits it has yet to clear.
    fn target(&self, rows: &FixedRows) -> Option<Placement> {
        let on_board = |(x, y)| (x as i32, rows.uncleared().take_while(|&row| row < y).count() as i32);
        Placement::on_cells(self.piece, self.cells.map(on_board))
    }
}

/// The parts of a variation that are on the board, as a bit for each.
pub(super) type PartSet = u64;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Variation {
    /// They are in order of stage, and few enough for a [`PartSet`].
    pub parts: Vec<Part>,
    pub is_mirrored: bool,
}

impl Variation {
    pub const MAX_PARTS: usize = PartSet::BITS as usize - 1;

    /// A stage ends where a piece comes a second time, since that must be from the next bag.
    pub fn of_line(moves: &[Placement]) -> Variation {
        let (mut line, mut stage) = (Variation::default(), 0);
        for &placement in moves.iter().take(Variation::MAX_PARTS) {
            let (rows, piece) = (line.rows(PartSet::MAX), placement.piece());
            let uncleared: Vec<_> = rows.uncleared().collect();
            if placement.top() > uncleared.len() {
                break;
            }
            stage += usize::from(line.parts.iter().any(|part| part.stage == stage && part.piece == piece));
            let cells = placement.cells().map(|(x, y)| (x as usize, uncleared[y as usize]));
            let spin_lines =
                if placement.spin() == Spin::None { 0 } else { rows.board().place(placement).into() };
            line.parts.push(Part { piece, cells, stage, spin_lines });
        }
        line.parts.sort_by_key(|part| (part.stage, part.piece));
        line
    }

    pub fn rows(&self, placed: PartSet) -> FixedRows {
        let mut rows = [0; HEIGHT];
        for (_, part) in self.parts_left(!placed) {
            part.cells.iter().for_each(|&(x, y)| rows[y] |= 1 << x);
        }
        FixedRows(rows)
    }

    pub fn parts_left(&self, placed: PartSet) -> impl Iterator<Item = (usize, &Part)> {
        self.parts.iter().enumerate().filter(move |(index, _)| placed >> index & 1 == 0)
    }

    pub fn first_stage(&self) -> &[Part] {
        &self.parts[..self.parts.partition_point(|part| part.stage == 0)]
    }

    pub fn stage(&self, placed: PartSet) -> Option<usize> {
        self.parts_left(placed).next().map(|(_, part)| part.stage)
    }

    pub fn remaining(&self, placed: PartSet) -> Vec<Placement> {
        let (rows, stage) = (self.rows(placed), self.stage(placed));
        let parts = self.parts_left(placed).filter(|(_, part)| Some(part.stage) == stage);
        parts.filter_map(|(_, part)| part.target(&rows)).collect()
    }

    pub fn after(&self, placed: PartSet, placement: Placement) -> Option<PartSet> {
        let (rows, stage) = (self.rows(placed), self.stage(placed)?);
        let is_made = |(_, part): &(usize, &Part)| {
            let spins = || {
                placement.spin() != Spin::None
                    && usize::from(rows.board().place(placement)) == part.spin_lines
            };
            part.piece == placement.piece()
                && part.stage <= stage + 1
                && part.target(&rows) == Some(placement.with_spin(Spin::None))
                && (part.spin_lines == 0 || spins())
        };
        self.parts_left(placed).find(is_made).map(|(index, _)| placed | 1 << index)
    }

    pub fn mirrored(&self) -> Variation {
        let flip = |part: &Part| Part {
            piece: part.piece.mirrored(),
            cells: part.cells.map(|(x, y)| (WIDTH - 1 - x, y)),
            ..*part
        };
        Variation { parts: self.parts.iter().map(flip).collect(), is_mirrored: true }
    }
}
