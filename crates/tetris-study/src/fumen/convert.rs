//! A diagram as a study, and a study as a diagram.

use super::{Diagram, Page, quiz, write};
use crate::{Chapter, Error, PageFlags, Position, Stack, Step, Study};

/// Something that a study has, and a diagram cannot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// Their pages are kept, one after another.
    Chapters,
    Variations,
    Titles,
    Marks,
    Tasks,
    Garbage,
}

impl Loss {
    /// The name under which it is translated.
    pub fn name(self) -> &'static str {
        ["chapters", "variations", "titles", "marks", "tasks", "garbage"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Export {
    pub code: String,
    pub losses: Vec<Loss>,
}

/// Makes a study of one line, from which [`export`] gives the same pages.
pub fn import(diagram: &Diagram) -> Result<Study, Error> {
    let (mut chapter, mut position, mut size) = (Chapter::default(), Position::default(), 0);
    for (index, page) in diagram.pages().enumerate() {
        let (pieces, comment) = quiz::split(page.comment);
        if index == 0 {
            position = Position { board: page.board.clone(), pieces: pieces.clone(), ..position };
            chapter = Chapter::new(&position);
            chapter.is_start_implied = page.piece.is_some();
        }
        let step = Step {
            piece: page.piece,
            comment,
            stack: (page.board != position.board).then(|| Stack::of(&page.board)),
            pieces: (pieces != position.pieces).then_some(pieces),
            flags: Some(page.flags).filter(|flags| *flags != PageFlags::default()),
            ..Step::default()
        };
        position.enter(&step);
        position.leave(&step);
        size += step.size();
        Study::check_size(size)?;
        match index {
            0 if step.piece.is_none() => {
                let start = chapter.step_mut(0);
                (start.comment, start.flags) = (step.comment, step.flags);
            }
            // An implied start clears its full rows, as any other does, but the first page still has them.
            0 if page.board.full_rows() != 0 => {
                _ = chapter.add(0, step.with_stack(Some(Stack::of(&page.board))))
            }
            _ => _ = chapter.add(chapter.steps().len() - 1, step),
        }
    }
    let study = Study::from(chapter);
    study.check().map(|()| study)
}

/// Writes every step of every chapter as a page, and says what else there was.
pub fn export(study: &Study) -> Result<Export, Error> {
    let page = |(step, position): (&Step, Position)| Page {
        comment: quiz::join(&position.pieces, &step.comment),
        board: position.board,
        piece: step.piece,
        flags: step.flags.clone().unwrap_or_default(),
    };
    let chapters = || study.chapters.iter();
    let code = write(chapters().flat_map(|chapter| chapter.walk(0).skip(chapter.first_page()).map(page)))?;
    let steps = || chapters().flat_map(|chapter| chapter.steps());
    let losses = [
        (Loss::Chapters, study.chapters.len() > 1),
        (Loss::Variations, chapters().any(|chapter| chapter.has_variations())),
        (Loss::Titles, !study.title.is_empty() || chapters().any(|chapter| !chapter.title.is_empty())),
        (Loss::Marks, steps().any(|step| !step.marks.is_empty())),
        (Loss::Tasks, chapters().any(|chapter| chapter.task.is_some())),
        (Loss::Garbage, steps().any(|step| step.garbage.as_ref().is_some_and(|garbage| !garbage.is_empty()))),
    ];
    Ok(Export {
        code,
        losses: losses.into_iter().filter_map(|(loss, is_there)| is_there.then_some(loss)).collect(),
    })
}
