//! The console's board and pieces, as bits.

use std::sync::LazyLock;

use tetris_core::classic::SHAPES;
use tetris_core::{Board, Piece};

pub(crate) const WIDTH: usize = 10;
pub(crate) const HEIGHT: usize = 20;
pub(crate) const FULL_ROW: u16 = (1 << WIDTH) - 1;
pub(crate) const KINDS: usize = SHAPES.len();

/// A kind of piece, as its index in the core's [`SHAPES`].
pub(crate) type Kind = usize;

pub(super) const I: Kind = 5;

type Cells = [(i32, i32); 4];

/// Each kind's cells after 0 to 3 clockwise turns, from its centre.
pub(super) static CELLS: LazyLock<[[Cells; 4]; KINDS]> = LazyLock::new(|| {
    SHAPES.map(|shape| {
        [0, 1, 2, 3].map(|turns| {
            let cells = Piece::new(shape, turns, 0, 0).sorted_cells();
            [cells[0], cells[1], cells[2], cells[3]]
        })
    })
});

pub(super) fn kind_of(piece: &Piece) -> Option<Kind> {
    SHAPES.iter().position(|shape| shape.kind() == piece.kind())
}

/// Where a piece's centre is, and how it is turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pose {
    pub turns: u8,
    pub x: u8,
    pub y: u8,
}

impl Pose {
    /// The pose in which a piece of this kind covers the same cells as `piece`.
    pub fn of(kind: Kind, piece: &Piece) -> Option<Self> {
        let cells = piece.sorted_cells();
        (0..SHAPES[kind].orientations()).find_map(|turns| {
            let (dx, dy) = CELLS[kind][usize::from(turns)][0];
            let pose =
                Self { turns, x: (cells[0].0 - dx).try_into().ok()?, y: (cells[0].1 - dy).try_into().ok()? };
            (usize::from(pose.x) < WIDTH
                && usize::from(pose.y) < HEIGHT
                && pose.piece(kind).sorted_cells() == cells)
                .then_some(pose)
        })
    }

    pub fn piece(self, kind: Kind) -> Piece {
        Piece::new(SHAPES[kind], self.turns, self.x.into(), self.y.into())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stack {
    /// From the floor up. Bit x is set if that cell is taken.
    pub rows: [u16; HEIGHT],
    pub heights: [u8; WIDTH],
}

impl Stack {
    pub fn of(board: &Board) -> Self {
        let mut stack = Self { rows: std::array::from_fn(|y| board.masks()[y] as u16), ..Self::default() };
        stack.measure();
        stack
    }

    #[inline(always)]
    pub fn peak(&self) -> usize {
        self.heights.into_iter().max().unwrap_or(0).into()
    }

    /// Locks a piece, and returns the lines that it clears. Cells above the board are lost.
    #[inline(always)]
    pub fn place(&mut self, kind: Kind, pose: Pose) -> u32 {
        let mut clears = false;
        for (dx, dy) in CELLS[kind][usize::from(pose.turns % 4)] {
            let (x, y) = ((i32::from(pose.x) + dx) as usize, (i32::from(pose.y) + dy) as usize);
            if y < HEIGHT {
                self.rows[y] |= 1 << x;
                self.heights[x] = self.heights[x].max(y as u8 + 1);
                clears |= self.rows[y] == FULL_ROW;
            }
        }
        if clears { self.clear() } else { 0 }
    }

    fn clear(&mut self) -> u32 {
        let mut kept = 0;
        for row in std::mem::take(&mut self.rows).into_iter().filter(|&row| row != FULL_ROW) {
            self.rows[kept] = row;
            kept += 1;
        }
        self.measure();
        (HEIGHT - kept) as u32
    }

    fn measure(&mut self) {
        let height = |x| self.rows.iter().rposition(|row| row >> x & 1 == 1).map_or(0, |y| y as u8 + 1);
        self.heights = std::array::from_fn(height);
    }
}
