//! The `BOARD` argument.

use tetris_core::fumen::Diagram;
use tetris_core::modern::{HEIGHT, WIDTH, empty_board};
use tetris_core::{Board, Kind};

use crate::{failure::Failure, input};

/// For `#[command(flatten)]`.
#[derive(clap::Args)]
pub struct BoardArg {
    /// Rows from the top, joined by / (a letter or # is filled, . or _ empty); a fumen string; or - for standard input [default: empty]
    #[arg(long, value_name = "BOARD")]
    board: Option<String>,
}

impl BoardArg {
    /// A modern board, as it was written: it may have full rows.
    pub fn read(self) -> Result<Board, Failure> {
        parse(&input::text(self.board.unwrap_or_default())?)
    }
}

fn parse(text: &str) -> Result<Board, Failure> {
    if Diagram::is_in(text) {
        return Ok(Diagram::read(text)?.first_page().board);
    }
    let separates = |symbol: char| matches!(symbol, '/' | '\u{feff}') || symbol.is_whitespace();
    let rows: Vec<&str> = text.split(separates).filter(|row| !row.is_empty()).take(HEIGHT + 1).collect();
    if rows.len() > HEIGHT {
        return Err(Failure::bad_input(format!("board has more than {HEIGHT} rows")));
    }
    let mut board = empty_board();
    for (number, row) in (1..).zip(&rows) {
        let fault = |cause| Failure::bad_input(format!("board row {number} has {cause}"));
        let width = row.chars().count();
        if width != WIDTH {
            return Err(fault(format!("{width} cells, but must have {WIDTH}")));
        }
        for (x, symbol) in (0..).zip(row.chars()) {
            board.set(x, rows.len() as i32 - number, cell(symbol).map_err(fault)?);
        }
    }
    Ok(board)
}

fn cell(symbol: char) -> Result<Option<Kind>, String> {
    match (symbol, Kind::from_letter(symbol)) {
        ('.' | '_', _) => Ok(None),
        ('#', _) => Ok(Some(Kind::GREY)),
        (_, Some(kind)) => Ok(Some(kind)),
        _ => Err(format!("\"{symbol}\"; a cell is a letter or # if filled, . or _ if empty")),
    }
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn every_spelling_gives_the_same_board() {
        for text in [
            "X........./XXXXXX....",
            "#_________/xxxxxx____/",
            "\u{feff}X.........\r\nXXXXXX....\r\n",
            "v115@RhA8IeF8NeAgH",
        ] {
            assert_eq!(parse(text).unwrap().rows(), ["X.........", "XXXXXX...."], "{text}");
        }
        assert_eq!(parse("").unwrap().stack_height(), 0);
    }

    #[test]
    fn a_bad_board_is_named() {
        let message = |text: &str| parse(text).unwrap_err().to_string();
        assert_eq!(message("........../XX"), "board row 2 has 2 cells, but must have 10");
        assert!(message("....5.....").starts_with("board row 1 has \"5\""));
        assert_eq!(message(&"X........./".repeat(41)), "board has more than 40 rows");
        assert!(message("v115@Rh").contains("cut short"));
    }
}
