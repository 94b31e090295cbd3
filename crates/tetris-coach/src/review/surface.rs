//! The plain facts about a stack that reasons are made of, on a board of any size.

use tetris_bot::Bitboard;
use tetris_core::modern::WIDTH;
use tetris_core::{Board, Piece};

/// An open column is a well if it is all that keeps at least this many rows from clearing.
const WELL_DEPTH: usize = 2;

pub(super) trait Stack {
    fn columns(&self) -> usize;
    fn top(&self) -> usize;
    /// Bit x is set if that cell is taken. The rows above the board are empty.
    fn mask(&self, y: usize) -> u32;

    fn full_row(&self) -> u32 {
        u32::MAX >> (32 - self.columns())
    }
}

impl Stack for Bitboard {
    fn columns(&self) -> usize {
        WIDTH
    }

    fn top(&self) -> usize {
        self.height()
    }

    fn mask(&self, y: usize) -> u32 {
        self.rows().get(y).map_or(0, |&row| row.into())
    }
}

impl Stack for Board {
    fn columns(&self) -> usize {
        self.width()
    }

    fn top(&self) -> usize {
        self.stack_height()
    }

    fn mask(&self, y: usize) -> u32 {
        self.masks().get(y).copied().unwrap_or(0)
    }
}

pub(super) fn heights(stack: &impl Stack) -> Vec<usize> {
    let top = stack.top();
    (0..stack.columns())
        .map(|x| (0..top).rfind(|&y| stack.mask(y) >> x & 1 == 1).map_or(0, |y| y + 1))
        .collect()
}

/// Counts the empty cells with a filled one somewhere above them.
pub(super) fn holes(stack: &impl Stack) -> usize {
    heights(stack).iter().sum::<usize>() - cells(stack) as usize
}

pub(super) fn cells(stack: &impl Stack) -> u32 {
    (0..stack.top()).map(|y| stack.mask(y).count_ones()).sum()
}

/// The holes that no path leads to from above, going down and sideways: their rows, from the top.
fn shut_rows(stack: &impl Stack) -> impl Iterator<Item = u32> {
    (0..stack.top()).rev().scan(stack.full_row(), |open, y| {
        let empty = stack.mask(y) ^ stack.full_row();
        *open = (0..stack.columns()).fold(*open & empty, |open, _| (open | open << 1 | open >> 1) & empty);
        Some(empty ^ *open)
    })
}

/// Counts the shut-in holes as a player would: a shaft, or a gap in one row, is one hole.
pub(super) fn distinct_holes(stack: &impl Stack) -> u32 {
    let tops = shut_rows(stack).scan(0, |above, row| Some(row & !std::mem::replace(above, row)));
    tops.map(|top| (top & !(top << 1)).count_ones()).sum()
}

/// The steps between neighbouring columns, added up, leaving out the lowest column as the well.
pub(super) fn roughness(stack: &impl Stack) -> usize {
    let mut heights = heights(stack);
    heights.remove(lowest_column(stack).0);
    heights.windows(2).map(|pair| pair[0].abs_diff(pair[1])).sum()
}

/// The lowest column, and how many rows it alone keeps from clearing.
pub(super) fn lowest_column(stack: &impl Stack) -> (usize, usize) {
    let (x, floor) =
        heights(stack).into_iter().enumerate().min_by_key(|&(_, floor)| floor).unwrap_or_default();
    (x, (floor..).take_while(|&y| stack.mask(y) | 1 << x == stack.full_row()).count())
}

/// Whether an upright I would clear four rows.
pub(super) fn is_ready(stack: &impl Stack) -> bool {
    lowest_column(stack).1 >= 4
}

/// The column of the stack's well, if it has one.
pub(super) fn well(stack: &impl Stack) -> Option<usize> {
    let (x, ready) = lowest_column(stack);
    (ready >= WELL_DEPTH).then_some(x)
}

/// Counts the columns that are so far below both of their neighbours that only an I can fill them.
pub(super) fn shafts(stack: &impl Stack) -> usize {
    let heights = heights(stack);
    let wall = |x: usize| heights.get(x).copied().unwrap_or(usize::MAX);
    (0..heights.len()).filter(|&x| wall(x.wrapping_sub(1)).min(wall(x + 1)) >= heights[x] + 3).count()
}

/// The columns, as bits, in which a piece leaves cells once the rows that it fills have cleared.
pub(super) fn columns_left(stack: &impl Stack, piece: &Piece) -> u32 {
    let cells_in = |row| piece.cells().filter(|&(_, y)| y == row).fold(0, |cells, (x, _)| cells | 1 << x);
    let stays = |&(_, y): &(i32, i32)| stack.mask(y as usize) | cells_in(y) != stack.full_row();
    piece.cells().filter(stays).fold(0, |columns, (x, _)| columns | 1 << x)
}

/// The columns, as bits, of the holes in the highest few rows that have a new one: those to dig out first.
pub(super) fn columns_over_holes(stack: &impl Stack, rows: usize) -> u32 {
    let roofed = (1..stack.top()).rev().map(|y| stack.mask(y) & !stack.mask(y - 1));
    roofed.filter(|&columns| columns != 0).take(rows).fold(0, |any, columns| any | columns)
}
