//! A board written as rows, in which `#` may be a filled cell or start a comment.

use tetris_core::modern::{HEIGHT, WIDTH, empty_board};
use tetris_core::{Board, Kind};

use crate::failure::Failure;

/// Parses rows into a board. After a height line the text is solution-finder's, so every `#` starts a comment.
pub fn parse(lines: &[&str], has_height: bool) -> Result<Board, Failure> {
    let (mut rows, mut has_comments) = (Vec::new(), false);
    for line in lines {
        for word in line.split(|symbol: char| symbol == '/' || symbol.is_whitespace()) {
            let comment = word.find('#').filter(|&at| has_height || starts_comment(word, at));
            rows.extend(Some(&word[..comment.unwrap_or(word.len())]).filter(|row| !row.is_empty()));
            if comment.is_some() {
                has_comments = true;
                break;
            }
        }
    }
    if has_comments {
        // Among comments, a line of nothing but `#` is decoration, and not a full row.
        rows.retain(|row| row.bytes().any(|symbol| symbol != b'#'));
        if rows.is_empty() && !has_height {
            return Err(Failure::bad_input("board has only comments"));
        }
    }
    if rows.len() > HEIGHT {
        return Err(Failure::bad_input(format!("board has more than {HEIGHT} rows")));
    }
    fill(&rows)
}

/// Whether a word's first `#`, which is `at` this byte, is something other than a cell.
fn starts_comment(word: &str, at: usize) -> bool {
    let rest = &word[at + 1..];
    if at > 0 {
        return at == WIDTH;
    }
    let is_row_left_out = rest.len() == WIDTH && !rest.contains('#');
    let has_gap = rest.contains(['.', '_']);
    let is_cell = |symbol: char| {
        "#._XIOTSZJLG".contains(symbol.to_ascii_uppercase()) || has_gap && symbol.is_ascii_uppercase()
    };
    is_row_left_out || !rest.chars().all(is_cell) || !has_gap && word.len() != WIDTH
}

fn fill(rows: &[&str]) -> Result<Board, Failure> {
    let mut board = empty_board();
    for (number, row) in (1..).zip(rows) {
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
