//! Parses a config's `board`.

use super::letters;
use crate::{Board, Error, Fault, Kind, Shape};

pub(super) fn fill(board: &mut Board, rows: &[String], shapes: &[Shape]) -> Result<(), Error> {
    if rows.len() > board.height() {
        return Err(Error::new(Fault::WrongCount, &[&"board", &0, &board.height()]));
    }
    for (index, row) in rows.iter().enumerate() {
        let (row, y) = (row.trim(), rows.len() - 1 - index);
        if row.chars().count() != board.width() {
            return Err(Error::new(Fault::WrongRowWidth, &[&(index + 1), &board.width()]));
        }
        for (x, symbol) in row.chars().enumerate() {
            board.set(x as i32, y as i32, cell(symbol, shapes)?);
        }
        if board.full_rows() != 0 {
            return Err(Error::new(Fault::FullRow, &[&(index + 1)]));
        }
    }
    Ok(())
}

fn cell(symbol: char, shapes: &[Shape]) -> Result<Option<Kind>, Error> {
    let is_known = |kind| kind == Kind::GREY || shapes.iter().any(|shape| shape.kind() == kind);
    match (symbol, Kind::from_letter(symbol)) {
        ('.' | '_', _) => Ok(None),
        ('#', _) => Ok(Some(Kind::GREY)),
        (_, Some(kind)) if is_known(kind) => Ok(Some(kind)),
        _ => Err(Error::new(Fault::UnknownLetter, &[&"board", &symbol, &(letters(shapes) + "X.")])),
    }
}
