//! The ways in which a piece can have come to rest on a stack.

use tetris_core::Piece;
use tetris_core::classic::SHAPES;

use super::frames::{HEIGHT, Rows, WIDTH};

pub(super) const FULL_ROW: u16 = (1 << WIDTH) - 1;

fn has(rows: &Rows, (x, y): (i32, i32)) -> bool {
    (x as usize) < WIDTH && rows.get(y as usize).is_some_and(|row| row >> x & 1 == 1)
}

pub(super) fn with_piece(stack: &Rows, piece: &Piece) -> Rows {
    let mut rows = *stack;
    piece.cells().for_each(|(x, y)| rows[y as usize] |= 1 << x);
    rows
}

pub(super) fn without_full_rows(rows: &Rows) -> Rows {
    let mut kept = rows.iter().copied().filter(|&row| row != FULL_ROW);
    std::array::from_fn(|_| kept.next().unwrap_or(0))
}

/// Lists the pieces that rest on the stack, lie within `room`, and have a cell in `anchors`.
fn resting(stack: &Rows, room: &Rows, anchors: &Rows) -> Vec<Piece> {
    let cells = (0..HEIGHT as i32).flat_map(|y| (0..WIDTH as i32).map(move |x| (x, y)));
    let mut found = Vec::new();
    for (x, y) in cells.filter(|&cell| has(anchors, cell)) {
        for shape in (0..4).flat_map(|turns| {
            SHAPES
                .iter()
                .filter(move |shape| turns < shape.orientations())
                .map(move |&shape| Piece::new(shape, turns, 0, 0))
        }) {
            let rests = |piece: &Piece| piece.cells().any(|(x, y)| y == 0 || has(stack, (x, y - 1)));
            let pieces = shape.cells().map(|(dx, dy)| shape.moved(x - dx, y - dy));
            for piece in pieces.filter(|piece| piece.cells().all(|cell| has(room, cell)) && rests(piece)) {
                if !found.contains(&piece) {
                    found.push(piece);
                }
            }
        }
    }
    found
}

/// Lists the pieces that are to be seen at rest among these cells, which the stack does not have.
pub(super) fn seen(stack: &Rows, extra: &Rows) -> Vec<Piece> {
    let touches = |y: usize| extra[y] & if y == 0 { FULL_ROW } else { stack[y - 1] };
    resting(stack, extra, &std::array::from_fn(touches))
}

/// Lists the pieces that would clear a row. The clear may begin before any picture has shown them at rest.
pub(super) fn clearing(stack: &Rows) -> Vec<Piece> {
    let room = stack.map(|row| !row & FULL_ROW);
    let is_one_gap =
        |gaps: u16| gaps.count_ones() <= 4 && ((gaps >> gaps.trailing_zeros()) + 1).is_power_of_two();
    let anchors = room.map(|gaps| if gaps != 0 && is_one_gap(gaps) { gaps & gaps.wrapping_neg() } else { 0 });
    let mut pieces = resting(stack, &room, &anchors);
    pieces.retain(|piece| with_piece(stack, piece).contains(&FULL_ROW));
    pieces
}
