//! Fumen, the community's diagram format. Reads v115 and v110, and writes v115.
//!
//! ```
//! use tetris_core::fumen::{self, Diagram, Quiz};
//! use tetris_core::modern::Tetromino::{I, O, T};
//!
//! let diagram = Diagram::read("https://example.org/?d=v115@bhF8NeAgH&page=1")?;
//! let board = diagram.first_page().board;
//! assert_eq!(board.rows(), ["XXXXXX...."]);
//!
//! let quiz = Quiz { hold: Some(T), queue: vec![I, O] };
//! let page = Diagram::read(&fumen::write(&board, &quiz)?)?.first_page();
//! assert_eq!(page.comment, "#Q=[T](I)O");
//! assert_eq!(page.quiz(), Some(quiz));
//! # Ok::<(), tetris_core::Error>(())
//! ```

mod comment;
mod digits;
mod field;
mod quiz;
mod reader;
mod writer;

pub use quiz::Quiz;
pub use writer::write;

use crate::{Board, Error, Fault, Piece};
use digits::Code;
use reader::Reader;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    /// The field before the page's piece is put. It may have full rows.
    pub board: Board,
    pub piece: Option<Piece>,
    /// Anyone may have written this, so show it as text and never as markup.
    pub comment: String,
}

impl Page {
    /// Returns the hold and the queue, if the comment is a quiz.
    pub fn quiz(&self) -> Option<Quiz> {
        Quiz::of_comment(&self.comment)
    }
}

/// A diagram of one page or more, checked to its end. Pages are made as they are asked for, since
/// three characters can stand for one with a full field and a long comment.
#[derive(Clone, Debug)]
pub struct Diagram {
    code: Code,
    page_count: usize,
}

impl Diagram {
    pub const MAX_CHARS: usize = 2_000_000;
    pub const MAX_PAGES: usize = 10_000;

    /// Whether the text has a diagram's prefix, and so is meant as a diagram, even if it is damaged.
    pub fn is_in(text: &str) -> bool {
        digits::has_prefix(text)
    }

    /// Reads a diagram, with any white space in it and any address or message around it.
    pub fn read(text: &str) -> Result<Diagram, Error> {
        let code = Code::extract(text)?;
        let mut reader = Reader::new(&code);
        // This counts the pages before the latest gap, in case what follows the gap proves not to be code.
        let mut before_gap = None;
        for page_count in 1..=Diagram::MAX_PAGES {
            if let Err(error) = reader.page() {
                let stray = code.stray.map(|symbol| Error::new(Fault::DiagramCharacter, &[&symbol]));
                return Ok(Diagram { page_count: before_gap.ok_or(stray.unwrap_or(error))?, code });
            }
            let Some(at) = reader.digits_left().map(|left| code.digits.len() - left) else { continue };
            let may_end = code.may_end(at);
            if may_end && code.has_words(at) || at == code.digits.len() && code.stray.is_none() {
                return Ok(Diagram { code, page_count });
            }
            if may_end {
                before_gap = Some(page_count);
            }
        }
        Err(Error::new(Fault::DiagramTooManyPages, &[&Diagram::MAX_PAGES]))
    }

    pub fn page_count(&self) -> usize {
        self.page_count
    }

    pub fn pages(&self) -> impl Iterator<Item = Page> + '_ {
        let mut reader = Reader::new(&self.code);
        (0..self.page_count).map_while(move |_| reader.page().ok())
    }

    /// Returns the page at `index`, with its piece made part of its board if the page locks. No row is cleared.
    pub fn locked_page(&self, index: usize) -> Option<Page> {
        let mut reader = Reader::new(&self.code);
        let mut page = (0..self.page_count).map_while(|_| reader.page().ok()).nth(index)?;
        if let Some(piece) = page.piece.take_if(|_| reader.has_locked) {
            page.board.put(&piece);
        }
        Some(page)
    }

    pub fn first_page(&self) -> Page {
        self.pages().next().expect("`read` has read it once")
    }
}

fn damaged() -> Error {
    Error::new(Fault::DiagramDamaged, &[])
}
