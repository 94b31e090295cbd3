//! The plain facts about a stack that reasons are made of.

use tetris_bot::{Bitboard, Moves, Placement};
use tetris_core::modern::{Spin, Tetromino, WIDTH};

/// An open column is a well if it is all that keeps at least this many rows from clearing.
const WELL_DEPTH: usize = 2;

fn is_filled(board: &Bitboard, x: usize, y: usize) -> bool {
    board.rows()[y] >> x & 1 == 1
}

pub(super) fn heights(board: &Bitboard) -> [usize; WIDTH] {
    std::array::from_fn(|x| (0..board.height()).rfind(|&y| is_filled(board, x, y)).map_or(0, |y| y + 1))
}

/// Counts the empty cells with a filled one somewhere above them.
pub(super) fn holes(board: &Bitboard) -> usize {
    heights(board).iter().sum::<usize>() - cells(board) as usize
}

pub(super) fn cells(board: &Bitboard) -> u32 {
    board.rows().iter().map(|row| row.count_ones()).sum()
}

/// The holes that no path leads to from above, going down and sideways: their rows, from the top.
fn shut_rows(board: &Bitboard) -> impl Iterator<Item = u16> {
    board.rows()[..board.height()].iter().rev().scan(Bitboard::FULL_ROW, |open, row| {
        let empty = row ^ Bitboard::FULL_ROW;
        *open = (0..WIDTH).fold(*open & empty, |open, _| (open | open << 1 | open >> 1) & empty);
        Some(empty ^ *open)
    })
}

/// Counts the shut-in holes as a player would: a shaft, or a gap in one row, is one hole.
pub(super) fn distinct_holes(board: &Bitboard) -> u32 {
    let tops = shut_rows(board).scan(0, |above, row| Some(row & !std::mem::replace(above, row)));
    tops.map(|top| (top & !(top << 1)).count_ones()).sum()
}

/// The steps between neighbouring columns, added up, leaving out the lowest column as the well.
pub(super) fn roughness(board: &Bitboard) -> usize {
    let mut heights = heights(board).to_vec();
    heights.remove((0..WIDTH).min_by_key(|&x| heights[x]).unwrap_or(0));
    heights.windows(2).map(|pair| pair[0].abs_diff(pair[1])).sum()
}

/// The lowest column, and how many rows it alone keeps from clearing.
fn lowest_column(board: &Bitboard) -> (usize, usize) {
    let (x, floor) =
        heights(board).into_iter().enumerate().min_by_key(|&(_, floor)| floor).unwrap_or_default();
    (x, board.rows()[floor..].iter().take_while(|&&row| row | 1 << x == Bitboard::FULL_ROW).count())
}

/// The column of the stack's well, if it has one.
pub(super) fn well(board: &Bitboard) -> Option<usize> {
    let (x, ready) = lowest_column(board);
    (ready >= WELL_DEPTH).then_some(x)
}

/// Counts the columns that are so far below both of their neighbours that only an I can fill them.
pub(super) fn shafts(board: &Bitboard) -> usize {
    let heights = heights(board);
    let wall = |x: usize| heights.get(x).copied().unwrap_or(usize::MAX);
    (0..WIDTH).filter(|&x| wall(x.wrapping_sub(1)).min(wall(x + 1)) >= heights[x] + 3).count()
}

/// The most lines that a T could now clear with a spin.
pub(super) fn ready_spin(board: &Bitboard, moves: Moves) -> u32 {
    let spins = moves.placements(board, Tetromino::T).into_iter().filter(|way| way.spin() == Spin::Full);
    spins.map(|way| u32::from({ *board }.place(way))).max().unwrap_or(0)
}

/// The attack of the best T-spin or quad that only waits for its piece, before any bonus.
pub(super) fn ready_attack(board: &Bitboard, moves: Moves) -> u32 {
    (2 * ready_spin(board, moves)).max(if lowest_column(board).1 >= 4 { 4 } else { 0 })
}

/// The columns, as bits, in which a piece leaves cells once the rows that it fills have cleared.
pub(super) fn columns_left(board: &Bitboard, placement: Placement) -> u16 {
    let rows = board.rows()[placement.y()..].iter().zip(placement.rows());
    rows.filter(|&(row, cells)| row | cells != Bitboard::FULL_ROW)
        .fold(0, |columns, (_, cells)| columns | cells)
}

/// The columns, as bits, of the holes in the highest few rows that have a new one: those to dig out first.
pub(super) fn columns_over_holes(board: &Bitboard, rows: usize) -> u16 {
    let roofed = board.rows().windows(2).rev().map(|pair| pair[1] & !pair[0]);
    roofed.filter(|&columns| columns != 0).take(rows).fold(0, |any, columns| any | columns)
}
