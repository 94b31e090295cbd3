//! An author's changes to the study: its words, the shape of its trees, and its chapters.

use tetris_play::model::Notice;
use tetris_play::words::{Message, text};
use tetris_study::{Chapter, Cursor, Pieces, ShortId, Step, Study};

use super::{Practice, Words, moves};
use crate::context::Context;
use crate::context::route::{Navigation, Route};
use crate::context::study::{Home, describe_fault};
use crate::store::studies;

impl Practice {
    /// Makes a change that leaves the position, and so the game, as it is. With `amends`, it joins the change before.
    pub(super) fn annotate(
        &mut self,
        cx: &mut Context,
        amends: bool,
        change: impl FnOnce(&mut Study, Cursor),
    ) -> Result<(), Message> {
        let mut entry = self.history.present().clone();
        change(&mut entry.study, entry.at);
        entry.study.check().map_err(describe_fault)?;
        if amends {
            self.history.drop_last();
        }
        self.history.push(entry);
        (self.typing, self.revision) = (None, self.revision + 1);
        self.adopt(cx);
        Ok(())
    }

    /// Makes a change that may lead to another place, or change the position.
    pub(super) fn rearrange(
        &mut self,
        cx: &mut Context,
        change: impl FnOnce(&mut Study, &mut Cursor),
    ) -> Result<(), Message> {
        let (mut study, mut at) = (self.study().clone(), self.at());
        change(&mut study, &mut at);
        study.check().map_err(describe_fault)?;
        if study == *self.study() {
            return self.visit(cx, at);
        }
        let entry = moves::entry_at(at.within(&study), study, self.own_setup(), moves::dealt(self.state()))?;
        self.push(cx, entry);
        self.adopt(cx);
        Ok(())
    }

    pub fn words(&self, words: Words) -> &str {
        match words {
            Words::StudyTitle => &self.study().title,
            Words::ChapterTitle => &self.chapter().title,
            Words::Comment => &self.shown_step().comment,
        }
    }

    pub(super) fn write(&mut self, cx: &mut Context, words: Words, typed: String) -> Result<(), Message> {
        if typed == self.words(words) {
            return Ok(());
        }
        let index = self.shown_index();
        self.annotate(cx, self.typing == Some(words), |study, at| match words {
            Words::StudyTitle => study.title = typed,
            Words::ChapterTitle => study.chapter_mut(at.chapter).title = typed,
            Words::Comment => study.chapter_mut(at.chapter).step_mut(index).comment = typed,
        })?;
        self.typing = Some(words);
        Ok(())
    }

    /// Undo lasts only as long as this screen, so the study as it was is kept among the removed ones.
    fn delete(
        &mut self,
        cx: &mut Context,
        change: impl FnOnce(&mut Study, &mut Cursor),
    ) -> Result<(), Message> {
        let before = self.study().clone();
        self.rearrange(cx, change)?;
        if before != *self.study() {
            studies::keep_backup(&mut cx.store, &before);
            cx.notify(Notice::Confirmation(text::STUDY_DELETED));
        }
        Ok(())
    }

    pub(super) fn delete_step(&mut self, cx: &mut Context) -> Result<(), Message> {
        self.delete(cx, |study, at| at.step = study.chapter_mut(at.chapter).remove(at.step))
    }

    pub(super) fn delete_chapter(&mut self, cx: &mut Context) -> Result<(), Message> {
        self.delete(cx, |study, at| {
            study.chapters.remove(at.chapter);
            study.chapters.extend(study.chapters.is_empty().then(Default::default));
            at.step = 0;
        })
    }

    /// A board that is only played on is not made a study by this.
    pub(super) fn mirror(&mut self, cx: &mut Context) -> Result<(), Message> {
        let (mut study, at) = (self.study().clone(), self.at());
        study.chapter_mut(at.chapter).mirror();
        let entry = moves::entry_at(at, study, self.own_setup(), moves::dealt(self.state()).mirrored())?;
        self.push(cx, entry);
        Ok(())
    }

    pub(super) fn add_page(&mut self, cx: &mut Context) -> Result<(), Message> {
        let parent = self.shown_index();
        self.rearrange(cx, |study, at| at.step = study.chapter_mut(at.chapter).add(parent, Step::default()))
    }

    pub(super) fn add_chapter(&mut self, cx: &mut Context) -> Result<(), Message> {
        let chapter = Chapter::new(&self.chapter().position_after(self.at().step));
        self.rearrange(cx, |study, at| {
            *at = Cursor { chapter: study.chapters.len(), step: 0 };
            study.chapters.push(chapter.into());
        })
    }

    pub(super) fn move_chapter(&mut self, cx: &mut Context, offset: isize) -> Result<(), Message> {
        self.rearrange(cx, |study, at| {
            let other = at.chapter.saturating_add_signed(offset).min(study.chapters.len() - 1);
            study.chapters.swap(std::mem::replace(&mut at.chapter, other), other);
        })
    }

    /// A study of the player's own gains the chapters. Any other is replaced by them.
    pub(super) fn import(&mut self, cx: &mut Context, text: &str) -> Result<(), Message> {
        if let Some(id) = ShortId::in_link(text) {
            cx.go(Navigation::Open(Route::ShortLink(id, text.to_owned())));
            return Ok(());
        }
        let (other, at) = (Study::read(text).map_err(describe_fault)?, Cursor::in_link(text));
        cx.notices.current = None;
        if self.is_kept() && *self.study() != Study::default() {
            return self.rearrange(cx, |study, at| {
                *at = Cursor { chapter: study.chapters.len(), step: 0 };
                study.chapters.extend(other.chapters);
            });
        }
        let entry = moves::entry_at(at.within(&other), other, self.own_setup(), Pieces::default())?.pasted();
        self.put_aside(cx);
        if self.home == Home::Board {
            self.home = Home::Link;
        }
        self.push(cx, entry);
        self.is_unsaved = self.is_kept();
        Ok(())
    }
}
