//! The plain facts about a stack that reasons are made of.

use tetris_bot::{Bitboard, Placement};
use tetris_core::modern::WIDTH;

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

/// Where the holes are.
pub(super) fn covered(board: &Bitboard) -> Bitboard {
    let above = |y: usize| board.rows()[y..board.height()].iter().fold(0, |any, row| any | row);
    Bitboard::from_rows((0..board.height()).map(|y| above(y) & !board.rows()[y]))
}

/// The holes that no path leads to from above, going down and sideways: their rows, from the top.
fn shut_rows(board: &Bitboard) -> impl Iterator<Item = u16> {
    board.rows()[..board.height()].iter().rev().scan(Bitboard::FULL_ROW, |open, row| {
        let empty = row ^ Bitboard::FULL_ROW;
        *open = (0..WIDTH).fold(*open & empty, |open, _| (open | open << 1 | open >> 1) & empty);
        Some(empty ^ *open)
    })
}

pub(super) fn shut_in(board: &Bitboard) -> u32 {
    shut_rows(board).map(u16::count_ones).sum()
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

/// The column of the stack's well, if it has one.
pub(super) fn well(board: &Bitboard) -> Option<usize> {
    let is_well = |&(x, floor): &(usize, usize)| {
        let ready = board.rows()[floor..].iter().take_while(|&&row| row | 1 << x == Bitboard::FULL_ROW);
        ready.count() >= WELL_DEPTH
    };
    heights(board).into_iter().enumerate().find(is_well).map(|(x, _)| x)
}

/// The columns, as bits, in which a piece leaves cells once the rows that it fills have cleared.
pub(super) fn columns_left(board: &Bitboard, placement: Placement) -> u16 {
    let rows = board.rows()[placement.y()..].iter().zip(placement.rows());
    rows.filter(|&(row, cells)| row | cells != Bitboard::FULL_ROW)
        .fold(0, |columns, (_, cells)| columns | cells)
}

/// The columns, as bits, of the highest holes: those to dig out first.
pub(super) fn columns_over_top_hole(board: &Bitboard) -> u16 {
    let mut above = 0;
    for &row in board.rows().iter().rev() {
        if above & !row != 0 {
            return above & !row;
        }
        above |= row;
    }
    0
}
