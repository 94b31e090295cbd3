//! A board's cells, in little room.

use serde::{Deserialize, Serialize};
use tetris_core::modern::{HEIGHT, Tetromino, WIDTH, empty_board};
use tetris_core::{Board, Kind};

/// What each number stands for. These are the numbers of a fumen diagram too.
pub(crate) const COLOURS: [Option<Kind>; 9] = {
    let mut colours = [None; 9];
    let mut index = 0;
    while index < colours.len() {
        colours[index] = Kind::from_letter(b".ILOZTJSX"[index] as char);
        index += 1;
    }
    colours
};

/// Returns the number that stands for a cell. Any other letter counts as grey.
pub(crate) fn colour_number(cell: Option<Kind>) -> u8 {
    COLOURS.iter().position(|&colour| colour == cell).unwrap_or(COLOURS.len() - 1) as u8
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row(pub(crate) [u8; WIDTH]);

impl Row {
    pub(crate) fn of(board: &Board, y: i32) -> Row {
        Row(std::array::from_fn(|x| colour_number(board.cell(x as i32, y))))
    }

    pub(crate) fn put(self, board: &mut Board, y: i32) {
        (0..).zip(self.0).for_each(|(x, colour)| board.set(x, y, COLOURS[usize::from(colour)]));
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.0.iter().all(|&colour| usize::from(colour) < COLOURS.len())
    }

    /// Each cell also takes the colour of its piece's mirror image.
    pub(crate) fn mirrored(self) -> Row {
        let mirror = |colour: u8| match COLOURS[usize::from(colour)].and_then(Tetromino::from_kind) {
            Some(piece) => colour_number(Some(piece.mirrored().kind())),
            None => colour,
        };
        Row(std::array::from_fn(|x| mirror(self.0[WIDTH - 1 - x])))
    }
}

/// The rows from the floor up to the highest cell. Some may be full.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stack(Vec<Row>);

impl Stack {
    pub fn of(board: &Board) -> Stack {
        Stack((0..board.stack_height() as i32).map(|y| Row::of(board, y)).collect())
    }

    pub fn to_board(&self) -> Board {
        let mut board = empty_board();
        (0..).zip(&self.0).for_each(|(y, row)| row.put(&mut board, y));
        board
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.0.len() * WIDTH
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.0.len() <= HEIGHT && self.0.iter().all(Row::is_sound)
    }

    pub(crate) fn mirrored(&self) -> Stack {
        Stack(self.0.iter().map(|row| row.mirrored()).collect())
    }
}
