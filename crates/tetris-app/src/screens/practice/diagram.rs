//! A fumen diagram that is open in Practice, at one of its pages.

use tetris_core::fumen::{Diagram, Page, Quiz};
use tetris_core::modern::Tetromino;
use tetris_core::{Error, Mode, Setup};

use crate::context::Context;

pub struct OpenDiagram {
    diagram: Diagram,
    pub index: usize,
    pub page: Page,
}

impl OpenDiagram {
    pub(super) fn read(code: &str) -> Result<OpenDiagram, Error> {
        let diagram = Diagram::read(code)?;
        Ok(OpenDiagram { page: diagram.first_page(), diagram, index: 0 })
    }

    pub fn page_count(&self) -> usize {
        self.diagram.page_count()
    }

    /// Turns `offset` pages, and stops at either end.
    pub(super) fn turn(&mut self, offset: isize) {
        self.index = self.index.saturating_add_signed(offset).min(self.page_count() - 1);
        if let Some(page) = self.diagram.pages().nth(self.index) {
            self.page = page;
        }
    }

    /// The page's quiz gives the hold and the queue. If there is no quiz, the page's own piece comes first.
    pub(super) fn setup(&self, cx: &Context) -> Setup {
        let own_piece = self.page.piece.and_then(|piece| Tetromino::from_kind(piece.kind()));
        let quiz = self.page.quiz().unwrap_or(Quiz { hold: None, queue: own_piece.into_iter().collect() });
        let queue = quiz.queue.iter().map(|piece| piece.letter()).collect();
        Setup { queue, hold: quiz.hold.map(Tetromino::letter), ..cx.setup(Mode::Practice) }
    }
}
