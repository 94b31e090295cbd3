//! Saving Practice. A board is saved as an unfinished game, and a study in the database, after every change.

use tetris_play::game::GameSpec;
use tetris_play::model::Notice;
use tetris_play::words::text;

use super::Practice;
use crate::context::Context;
use crate::context::effect::Effect;
use crate::context::study::Home;
use crate::store::editing::Editing;
use crate::store::studies;

impl Practice {
    pub fn is_kept(&self) -> bool {
        matches!(self.home, Home::Kept(_))
    }

    /// Whether it is someone else's study, and not just a board from them.
    pub fn is_being_read(&self) -> bool {
        self.home == Home::Link && self.study().has_words()
    }

    /// Notes that the board is now the player's own work, and no longer just what a link opened. A reader who tries a move
    /// keeps the link, since that is their only way back to its words.
    pub(super) fn touch(&mut self, cx: &mut Context) {
        self.saver.touch();
        if !self.is_being_read() {
            cx.link_depth = None;
        }
    }

    pub(super) fn note_change(&mut self, cx: &mut Context) {
        self.touch(cx);
        self.is_unsaved = true;
        if self.home == Home::Board && self.chapter().has_variations() {
            self.adopt(cx);
        }
    }

    /// Makes the study one of the player's own, and notes that it has changed.
    pub(super) fn adopt(&mut self, cx: &mut Context) {
        self.touch(cx);
        self.is_unsaved = true;
        if !self.is_kept() {
            (self.home, cx.link_depth) = (Home::Kept(None), None);
            self.saver.forget(&mut cx.store);
            cx.notify(Notice::Confirmation(text::STUDY_KEPT));
        }
    }

    pub(super) fn save_study(&mut self, cx: &mut Context) {
        if let Home::Kept(id) = &mut self.home
            && std::mem::take(&mut self.is_unsaved)
        {
            cx.request(Effect::AskToPersist);
            *id = Some(studies::save(&mut cx.store, &self.history.present().study, id.take()));
        }
    }

    fn spec(&mut self) -> GameSpec {
        self.saver.pattern = self.pattern().map(str::to_owned);
        let mut spec = self.game.own().spec();
        spec.conditions.chosen = self.history.present().run.chosen as u32;
        spec
    }

    pub(super) fn save(&mut self, cx: &mut Context) {
        self.save_study(cx);
        if let Home::Kept(id) = &self.home {
            return id.iter().for_each(|id| Editing::note(&mut cx.store, id, self.study(), self.at()));
        }
        let spec = self.spec();
        self.saver.save(&mut cx.store, &spec, None);
    }

    /// Saves a board aside before all of it is replaced, since Undo lasts only as long as this screen.
    pub(super) fn put_aside(&mut self, cx: &mut Context) {
        if !self.is_kept() {
            let spec = self.spec();
            self.saver.give_up(&mut cx.store, &spec, None);
            self.saver = cx.saver(&spec);
        }
    }
}
