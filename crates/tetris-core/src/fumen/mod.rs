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
use digits::{Code, Extent};
use reader::Reader;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    /// The field before the page's piece is put. It may have full rows.
    pub board: Board,
    pub piece: Option<Piece>,
    /// Anyone's text: never markup.
    pub comment: String,
}

impl Page {
    /// The hold and queue, if the comment is a quiz.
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

    /// Whether the text has a diagram's prefix, and so is meant as one, sound or not.
    pub fn is_in(text: &str) -> bool {
        digits::has_prefix(text)
    }

    /// Reads a diagram, with any white space in it and any address or message around it.
    pub fn read(text: &str) -> Result<Diagram, Error> {
        let read = |extent| Diagram::check(Code::extract(text, extent)?);
        read(Extent::WholeText).or_else(|error| read(Extent::FirstWord).or(Err(error)))
    }

    fn check(code: Code) -> Result<Diagram, Error> {
        let mut reader = Reader::new(&code);
        for page_count in 1..=Diagram::MAX_PAGES {
            reader.page()?;
            if reader.is_at_end() {
                return Ok(Diagram { code, page_count });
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

    pub fn first_page(&self) -> Page {
        self.pages().next().expect("`read` has read it once")
    }
}

fn damaged() -> Error {
    Error::new(Fault::DiagramDamaged, &[])
}
