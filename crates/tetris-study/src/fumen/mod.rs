//! Fumen, the community's diagram format. Reads v115 and v110, and writes v115.
//!
//! ```
//! use tetris_study::fumen::{self, Diagram};
//!
//! let diagram = Diagram::read("https://example.org/?d=v115@bhF8NeAgH&page=1")?;
//! assert_eq!(diagram.first_page().board.rows(), ["XXXXXX...."]);
//! assert_eq!(fumen::write(diagram.pages())?, "v115@bhF8NeAgH");
//! # Ok::<(), tetris_study::Error>(())
//! ```

mod action;
mod comment;
mod convert;
mod digits;
mod field;
mod quiz;
mod reader;
mod writer;

use tetris_core::Board;

pub use self::convert::{Export, Loss, export, import};
use self::digits::Code;
use self::reader::Reader;
pub use self::writer::write;
use crate::{Error, Fault, PageFlags, Pieces, Pose};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    /// The field before the page's piece is put. It may have full rows.
    pub board: Board,
    pub piece: Option<Pose>,
    /// Anyone may have written this, so show it as text and never as markup.
    pub comment: String,
    pub flags: PageFlags,
}

impl Page {
    /// Returns the hold and the queue, if the comment is a quiz.
    pub fn quiz(&self) -> Option<Pieces> {
        quiz::pieces_in(&self.comment)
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
        let mut page = self.pages().nth(index)?;
        if let Some(pose) = page.piece.take_if(|_| !page.flags.is_unlocked) {
            page.board.put(&pose.to_piece());
        }
        Some(page)
    }

    pub fn first_page(&self) -> Page {
        self.pages().next().expect("`read` has read it once")
    }
}
