//! The chapters of a study, page by page.

use super::{Deck, Slide};
use crate::{Chapter, Cursor, Position, Step, Study};

pub(super) struct Chapters {
    pub study: Study,
    pub at: Cursor,
}

fn slide((step, position): (&Step, Position)) -> Slide {
    let mut pieces = position.pieces;
    step.played().inspect(|pose| _ = pieces.play(pose.piece));
    Slide {
        board: position.board,
        piece: step.piece.map(|pose| pose.to_piece()),
        marks: step.marks.clone(),
        pieces,
    }
}

impl Slide {
    pub fn of(chapter: &Chapter, index: usize) -> Slide {
        slide((chapter.step(index), chapter.position_at(index)))
    }
}

impl Chapters {
    fn chapter(&self) -> &Chapter {
        &self.study.chapters[self.at.chapter]
    }
}

impl Deck for Chapters {
    fn sections(&self) -> usize {
        self.study.chapters.len()
    }

    fn open(&mut self, chapter: usize) -> (usize, usize) {
        self.at = Cursor { chapter, step: 0 }.within(&self.study);
        (self.at.chapter, self.chapter().walk(0).map(|page| slide(page).height()).max().unwrap_or(0))
    }

    fn go(&mut self, step: usize) -> usize {
        self.at.step = Cursor { step, ..self.at }.within(&self.study).step.max(self.chapter().first_page());
        self.at.step
    }

    fn line(&self) -> Vec<usize> {
        self.chapter().line_through(self.at.step).split_off(self.chapter().first_page())
    }

    fn boards(&self) -> Vec<Slide> {
        vec![Slide::of(self.chapter(), self.at.step)]
    }

    fn study(&self) -> Option<&Study> {
        Some(&self.study)
    }
}
