//! The list of the player's studies. It is also where a moment is added to one, and where a short link is fetched.

use tetris_play::model::Notice;
use tetris_play::words::{Message, text};
use tetris_study::{Chapter, Cursor, ShortId, Study};

use super::listing::Listing;
use super::screen::{Commands, Screen};
use crate::context::Context;
use crate::context::effect::{Effect, Fetched};
use crate::context::route::{Navigation, Route};
use crate::context::study::{Home, OpenStudy, describe_fault, describe_fetch_failure, route_of_link};
use crate::store::editing::Editing;
use crate::store::library::{Entry, Reply};
use crate::store::studies::{self, KeptStudy, RemovedStudy};

/// The lesson that an empty list offers.
pub const EXAMPLE: &str = include_str!("../../../../examples/lesson.txt");

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    New,
    OpenExample,
    /// Opens a file's text.
    OpenFile(String),
    /// This and `Remove` name a study by its index in [`Studies::kept`].
    Open(usize),
    Remove(usize),
    /// This and `Delete` name one by its index in [`Studies::removed`].
    BringBack(usize),
    Delete(usize),
    ListMore,
    ListMoreRemoved,
}

#[derive(Default)]
pub struct Studies {
    pub kept: Listing<KeptStudy>,
    pub removed: Listing<RemovedStudy>,
    /// A counter that changes whenever the lists may have.
    pub revision: u32,
    /// The chapter to add to whichever study is chosen.
    pub moment: Option<Chapter>,
    /// The study that is being fetched, and the link that names it.
    fetching: Option<(ShortId, String)>,
}

impl Studies {
    pub(super) fn new(moment: Option<Chapter>) -> Studies {
        Studies { moment, ..Studies::default() }
    }

    pub(super) fn fetching(cx: &mut Context, id: ShortId, link: String) -> Result<Studies, Message> {
        if !cx.has_server() {
            return Err(text::SHORT_LINK_NO_SERVER.into());
        }
        cx.request(Effect::Fetch { path: id.path(), body: None });
        Ok(Studies { fetching: Some((id, link)), ..Studies::new(None) })
    }

    pub fn is_fetching(&self) -> bool {
        self.fetching.is_some()
    }

    fn open(&self, cx: &mut Context, kept: Option<&KeptStudy>) -> Result<(), tetris_study::Error> {
        let mut study = match kept {
            Some(kept) => Study::decode(&kept.code)?,
            None if self.moment.is_some() => Study { title: String::new(), chapters: Vec::new() },
            None => Study::default(),
        };
        let mut id = kept.map(Entry::id);
        let Some(moment) = &self.moment else {
            cx.go(Navigation::Open(OpenStudy { study, at: Cursor::default(), home: Home::Kept(id) }.into()));
            return Ok(());
        };
        study.chapters.push(moment.clone().into());
        study.check()?;
        id = Some(studies::save(&mut cx.store, &study, id));
        let at = Cursor { chapter: study.chapters.len() - 1, step: 0 };
        cx.go(Navigation::Replace(OpenStudy { study, at, home: Home::Kept(id) }.into()));
        Ok(())
    }
}

impl Screen for Studies {
    fn enter(&mut self, cx: &mut Context) {
        self.reread(cx);
    }

    fn reread(&mut self, cx: &mut Context) {
        self.kept.read(cx);
        self.removed.read(cx);
    }

    fn receive_from_database(&mut self, cx: &mut Context, reply: &Reply) {
        self.revision +=
            u32::from(self.kept.receive(cx, reply, Some) || self.removed.receive(cx, reply, Some));
    }

    fn receive_from_server(&mut self, cx: &mut Context, fetched: &Fetched) {
        let Some((_, link)) = self.fetching.take_if(|(id, _)| id.path() == fetched.path) else { return };
        let code = fetched.answer.as_ref().map_err(describe_fetch_failure);
        match code.and_then(|code| Study::decode(code).map_err(describe_fault)) {
            Ok(study) => cx.go(Navigation::Replace(route_of_link(study, &link))),
            Err(words) => cx.warn(words),
        }
    }
}

impl Commands for Studies {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, command: Command) {
        let mut outcome = Ok(());
        match command {
            Command::New => outcome = self.open(cx, None),
            Command::OpenExample => cx.go(Navigation::Open(Route::StudyLink(EXAMPLE.into()))),
            Command::OpenFile(text) => cx.go(Navigation::Open(Route::StudyLink(text))),
            Command::Open(index) if let Some(kept) = self.kept.listed.get(index) => {
                outcome = self.open(cx, Some(kept))
            }
            Command::Remove(index) if let Some(kept) = self.kept.listed.get(index) => {
                studies::remove(&mut cx.store, kept);
                Editing::forget(&mut cx.store);
                cx.notify(Notice::Confirmation(text::STUDIES_WAS_REMOVED));
            }
            Command::BringBack(index) if let Some(removed) = self.removed.listed.get(index) => {
                studies::bring_back(&mut cx.store, removed);
                cx.notify(Notice::Confirmation(text::BIN_BROUGHT_BACK));
            }
            Command::Delete(index) if let Some(removed) = self.removed.listed.get(index) => {
                cx.store.library.write(vec![removed.delete()]);
            }
            Command::ListMore => return self.kept.read_more(cx),
            Command::ListMoreRemoved => return self.removed.read_more(cx),
            _ => {}
        }
        self.reread(cx);
        outcome.unwrap_or_else(|error| cx.warn(describe_fault(error)));
    }
}
