//! The opener book, with how well the player knows each opener.

use tetris_coach::book::{Book, Opener};
use tetris_core::modern::empty_board;

use super::screen::{Commands, Screen};
use crate::context::Context;
use crate::context::effect::Effect;
use crate::context::route::{Navigation, Route};
use crate::store::training::Training;

/// Trains the opener of this name, or any that a bag allows.
#[derive(Clone, Debug, PartialEq)]
pub struct Command(pub Option<String>);

#[derive(Default)]
pub struct Openers {
    /// The book is empty until it has been fetched.
    pub book: Book,
    /// How well the player knows each of the book's openers.
    pub levels: Vec<u32>,
}

/// Draws the opener's usual first bag, as rows joined by `/`.
pub fn picture(opener: &Opener) -> String {
    let mut board = empty_board();
    opener.starts().take(1).flat_map(|start| start.remaining()).for_each(|part| board.put(&part.to_piece()));
    board.rows().join("/")
}

impl Screen for Openers {
    fn enter(&mut self, cx: &mut Context) {
        if cx.book.is_none() {
            cx.request(Effect::FetchBook);
        }
        self.reread(cx);
    }

    fn reread(&mut self, cx: &mut Context) {
        let training: Training = cx.store.load();
        self.book = cx.book.clone().unwrap_or_default();
        self.levels = self.book.openers().iter().map(|opener| training.level(opener.name())).collect();
    }
}

impl Commands for Openers {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, Command(name): Command) {
        cx.go(Navigation::Open(Route::Opener(name)));
    }
}
