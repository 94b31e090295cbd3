//! Where games from elsewhere are brought in, and where whole matches are kept.

use tetris_play::model::{Notice, Offer};
use tetris_play::words::{Message, Status, Tone, text};

use super::listing::Listing;
use super::screen::{Commands, Screen};
use crate::context::route::{Navigation, Route};
use crate::context::{Context, link};
use crate::engine::upload::Upload;
use crate::stats::lineup::Lineup;
use crate::store::filing;
use crate::store::library::{Entry, Reply};
use crate::store::matches::{KeptMatch, RemovedMatch};
use crate::store::ownership::Claims;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Bring(Vec<Upload>),
    /// This and `Remove` name a match by its index in [`Analysis::matches`].
    Open(usize),
    Remove(usize),
    /// This and `Delete` name a match by its index in [`Analysis::removed`].
    BringBack(usize),
    Delete(usize),
    /// Brings back the removed match with this id.
    UndoRemoval(String),
    ListMoreMatches,
    ListMoreRemoved,
    /// Sets the names that the player has elsewhere, from the text as it was typed.
    SetNames(String),
}

/// The latest entries of a table, each with its match.
pub type MatchList<E> = Listing<E, (E, Lineup)>;

#[derive(Default)]
pub struct Analysis {
    pub matches: MatchList<KeptMatch>,
    pub removed: MatchList<RemovedMatch>,
    pub names: Vec<String>,
    /// A counter that changes whenever the lists or the names may have changed.
    pub revision: u32,
    /// What is wrong with the link that was last pasted.
    bad_link: Option<Message>,
}

impl Analysis {
    pub(super) fn new(cx: &mut Context, uploads: Vec<Upload>) -> Analysis {
        let mut analysis = Analysis::default();
        if !uploads.is_empty() {
            analysis.bring(cx, uploads);
        }
        analysis
    }

    pub fn status(&self, cx: &Context) -> Option<Status> {
        self.bad_link.clone().map_or_else(|| cx.imports.status(), |why| Tone::Bad.of(why))
    }

    fn bring(&mut self, cx: &mut Context, uploads: Vec<Upload>) {
        self.bad_link = None;
        cx.imports.forget_if_done();
        match &uploads[..] {
            [Upload::Text(text)] if text.trim().is_empty() => {}
            [Upload::Text(text)]
                if link::holds_code(text) || text.find('#').is_some_and(|at| link::is_ours(&text[at..])) =>
            {
                match link::follow(text) {
                    Ok(route) => cx.go(Navigation::Open(route)),
                    Err(error) => self.bad_link = Some(error.into()),
                }
            }
            _ => cx.import(|imports, _| imports.add(uploads)),
        }
    }

    fn bring_back(&mut self, cx: &mut Context, index: usize) {
        if let Some((removed, _)) = self.removed.listed.get(index) {
            filing::keep(&mut cx.store, &removed.kept);
            cx.notify(Notice::Confirmation(text::BIN_BROUGHT_BACK));
            self.reread(cx);
        }
    }
}

impl Screen for Analysis {
    fn enter(&mut self, cx: &mut Context) {
        self.reread(cx);
    }

    fn reread(&mut self, cx: &mut Context) {
        self.names = cx.store.load::<Claims>().names;
        self.matches.read(cx);
        self.removed.read(cx);
    }

    fn receive_from_database(&mut self, cx: &mut Context, reply: &Reply) {
        let claims: Claims = cx.store.load();
        let lineup = |kept: &KeptMatch| Lineup::of_kept(kept, &claims);
        let has_changed = self.matches.receive(cx, reply, |kept| lineup(&kept).map(|lineup| (kept, lineup)))
            || self
                .removed
                .receive(cx, reply, |removed| lineup(&removed.kept).map(|lineup| (removed, lineup)));
        self.revision += u32::from(has_changed);
    }

    fn leave(&mut self, cx: &mut Context) {
        cx.imports.forget_if_done();
    }
}

impl Commands for Analysis {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, command: Command) {
        match command {
            Command::Bring(uploads) => self.bring(cx, uploads),
            Command::Open(index) => {
                if let Some((_, lineup)) = self.matches.listed.get(index) {
                    self.bad_link = None;
                    cx.go(Navigation::Open(Route::of_match(lineup.clone())));
                }
            }
            Command::Remove(index) => {
                if let Some((kept, _)) = self.matches.listed.get(index) {
                    filing::remove(&mut cx.store, kept);
                    cx.notify(Notice::Offer(text::ANALYSIS_WAS_REMOVED, Offer::BringBackMatch(kept.id())));
                    self.reread(cx);
                }
            }
            Command::BringBack(index) => self.bring_back(cx, index),
            Command::UndoRemoval(id) => {
                if let Some(index) = self.removed.listed.iter().position(|(removed, _)| removed.id() == id) {
                    self.bring_back(cx, index);
                }
            }
            Command::Delete(index) => {
                if let Some((removed, _)) = self.removed.listed.get(index) {
                    filing::delete(&mut cx.store, removed);
                    cx.notify(Notice::Confirmation(text::ANALYSIS_WAS_DELETED));
                    self.reread(cx);
                }
            }
            Command::ListMoreMatches => self.matches.read_more(cx),
            Command::ListMoreRemoved => self.removed.read_more(cx),
            Command::SetNames(typed) => {
                cx.store.update(|claims: &mut Claims| claims.set_names(&typed));
                self.reread(cx);
            }
        }
    }
}
