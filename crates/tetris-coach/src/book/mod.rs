//! The opener book: named ways to play the first bags. `docs/contributors/formats.md` describes its text.
//!
//! ```
//! use tetris_coach::book::Book;
//! use tetris_core::modern::Tetromino::{I, J, L, O, S, T, Z};
//!
//! let book = Book::parse("opener TKI\n\nL..ZZ.S...\nLTTTZZSSOO\nLLTIIIISOO\n")?;
//! let tki = book.opener("TKI").unwrap();
//! let moves = tki.starts().find_map(|start| start.finish_stage(None, &[I, L, O, S, Z, J, T])).unwrap();
//! assert_eq!(moves.last().unwrap().piece(), T);
//! # Ok::<(), tetris_coach::book::ParseError>(())
//! ```

mod matching;
mod opener;
mod parse;
mod playout;
mod progress;
mod variation;

use std::sync::{Arc, LazyLock};

use tetris_bot::Placement;

pub use self::matching::OpenerMatch;
pub use self::opener::{Opener, bags_that_build};
pub use self::parse::{ParseError, ParseErrorKind};
pub use self::progress::Progress;

/// A list of openers. Cloning one is cheap. The default has none, so that a review judges every move by search.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Book(Arc<[Opener]>);

impl From<Opener> for Book {
    fn from(opener: Opener) -> Book {
        Book([opener].into())
    }
}

impl Book {
    /// Reads the text of `data/openers.txt`, or another in its format. A book that is read has at least one opener.
    pub fn parse(text: &str) -> Result<Book, ParseError> {
        parse::openers(text).map(|openers| Book(openers.into()))
    }

    /// The book in `data/openers.txt`. Calling this links that text into the program.
    pub fn bundled() -> &'static Book {
        static BUNDLED: LazyLock<Book> = LazyLock::new(|| {
            Book::parse(include_str!("../../data/openers.txt")).expect("a test reads the bundled book")
        });
        &BUNDLED
    }

    /// The openers, in the order of the text.
    pub fn openers(&self) -> &[Opener] {
        &self.0
    }

    pub fn opener(&self, name: &str) -> Option<&Opener> {
        self.openers().iter().find(|opener| opener.name() == name)
    }

    /// The opener that these moves, played from an empty board, keep to longest.
    pub fn identify(&self, moves: &[Placement]) -> Option<OpenerMatch> {
        OpenerMatch::longest(self.openers(), moves)
    }
}
