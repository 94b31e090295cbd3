//! The `BOARD` argument.

mod options;
mod rows;

use std::path::PathBuf;

pub use options::Options;
use tetris_core::Board;
use tetris_study::fumen::Diagram;

use crate::{failure::Failure, input};

/// The flags that give a board. A command takes them in with `#[command(flatten)]`.
#[derive(clap::Args)]
pub struct BoardArg {
    /// Rows from the top, joined by / (a letter or # is filled, . or _ empty); a fumen string; a field file's text; or - for standard input [default: empty]
    #[arg(long, value_name = "BOARD")]
    board: Option<String>,
    /// Read BOARD from a file, such as solution-finder's field.txt
    #[arg(long, value_name = "FILE", visible_alias = "field-path", conflicts_with = "board")]
    board_file: Option<PathBuf>,
}

impl BoardArg {
    pub fn is_on_standard_input(&self) -> bool {
        input::is_standard(self.board.as_deref(), self.board_file.as_deref())
    }

    pub fn field(self) -> Result<Field, Failure> {
        Field::parse(&input::text_or_file(self.board, self.board_file)?.unwrap_or_default())
    }

    /// Reads a modern board as it was written, so it may have full rows.
    pub fn read(self) -> Result<Board, Failure> {
        Ok(self.field()?.board())
    }
}

/// Everything that the `BOARD` argument can hold.
pub struct Field {
    /// The height that a field file's first line gives.
    lines: Option<usize>,
    picture: Picture,
}

enum Picture {
    Rows(Box<Board>),
    Diagram(Diagram),
}

impl Field {
    pub fn parse(text: &str) -> Result<Self, Failure> {
        let mut lines: Vec<&str> =
            text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).collect();
        let height = take_height(&mut lines)?;
        let picture = match lines.iter().position(|line| has_diagram(line)) {
            Some(first) => {
                let rest: Vec<_> =
                    lines[first..].iter().copied().filter(|line| !line.starts_with('#')).collect();
                Picture::Diagram(Diagram::read(&rest.join("\n"))?)
            }
            // This is the end of an address, such as `#f=v115@…`, and not a comment.
            None if height.is_none() && lines.len() == 1 && Diagram::is_in(lines[0]) => {
                Picture::Diagram(Diagram::read(lines[0])?)
            }
            None => Picture::Rows(rows::parse(&lines, height.is_some())?.into()),
        };
        Ok(Self { lines: height, picture })
    }

    /// Returns the board. For a diagram, that is the first page without its piece.
    pub fn board(self) -> Board {
        match self.picture {
            Picture::Rows(board) => *board,
            Picture::Diagram(diagram) => diagram.first_page().board,
        }
    }

    /// Returns the board and the options as solution-finder reads them: a piece that the page locks is on the board, and the
    /// page's comment has the options.
    pub fn question(self, page: usize) -> Result<(Board, Options), Failure> {
        let no_page = |pages| Failure::bad_input(format!("page is {page}, but must be from 1 to {pages}"));
        let (board, options) = match self.picture {
            Picture::Rows(board) if page == 1 => (*board, Options::default()),
            Picture::Rows(_) => return Err(no_page(1)),
            Picture::Diagram(diagram) => {
                let page = page.checked_sub(1).and_then(|index| diagram.locked_page(index));
                let page = page.ok_or_else(|| no_page(diagram.page_count()))?;
                (page.board, Options::of_comment(&page.comment)?)
            }
        };
        Ok((board, Options { lines: self.lines.or(options.lines), ..options }))
    }
}

/// Removes a field file's height line, which is the first that is not a comment, and all before it.
fn take_height(lines: &mut Vec<&str>) -> Result<Option<usize>, Failure> {
    let Some(index) = lines.iter().position(|line| !line.starts_with('#')) else { return Ok(None) };
    let rest = lines[index].trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let digits = &lines[index][..lines[index].len() - rest.len()];
    let stands_alone =
        rest.chars().next().is_none_or(|next| next.is_whitespace() || matches!(next, '#' | '/'));
    // A number may also begin a message that has a diagram.
    if digits.is_empty() || !stands_alone || has_diagram(rest) {
        return Ok(None);
    }
    let height = digits
        .parse()
        .map_err(|_| Failure::bad_input(format!("board has a height of {digits}, which is too great")))?;
    lines.splice(..=index, [rest.trim_start()]);
    Ok(Some(height))
}

/// Whether a line has a diagram outside any comment. A `#` within an address does not start a comment.
fn has_diagram(line: &str) -> bool {
    for word in line.split_whitespace() {
        match word.split_once('#') {
            Some((before, _)) if !before.contains([':', '?', '%']) && !before.contains(".htm") => {
                return Diagram::is_in(before);
            }
            _ if Diagram::is_in(word) => return true,
            _ => {}
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Board, Failure> {
        Field::parse(text).map(Field::board)
    }

    #[test]
    fn every_spelling_gives_the_same_board() {
        for text in [
            "X........./XXXXXX....",
            "#_________/xxxxxx____/",
            "X.........\r\nXXXXXX....\r\n",
            "v115@RhA8IeF8NeAgH",
            "#f=v115@RhA8IeF8NeAgH",
            "https://example.org/#f=v115@RhA8IeF8NeAgH",
            "# v115@vhAAgH\r\nv115@RhA8Ie\r\nF8NeAgH # mine\r\nv115@vhAAgH\r\n",
            "##########\r\n2 # lines\r\n#XXX______\r\nX_________#v115@vhAAgH\r\nXXXXXX____",
            "##########\n# a comment\n#pco_setup\n#XXXX______\n#_________ # top\n######____",
            "#PCOopener\nX_________#top\nXXXXXX____",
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
        assert_eq!(message("#####...."), "board row 1 has 9 cells, but must have 10");
        assert!(message("# nothing else").contains("only comments"));
        assert!(message("v115@Rh").contains("cut short"));
    }
}
