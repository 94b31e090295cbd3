//! All the stored documents as one file.

use super::coach::Coach;
use super::document::{Document, Fields, Flaw};
use super::records::{Bests, History, MAX_GAMES};
use super::saved_game::SavedGame;
use super::settings::Settings;
use super::shelf::Store;
use crate::data::{Object, Plain, Value};
use crate::words::{Message, text};

pub const FILE_NAME: &str = "fangkuai.json";
const APP: &str = "fangkuai";
/// In version 1 the documents had no versions of their own.
const VERSION: u64 = 2;
const MAX_MEGABYTES: u64 = 20;

/// Why a file was not imported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    TooLarge,
    NotJson,
    Foreign,
    Newer,
    /// In the part of this name.
    Damaged(&'static str),
}

impl From<Refusal> for Message {
    fn from(refusal: Refusal) -> Message {
        match refusal {
            Refusal::TooLarge => text::IMPORT_TOO_LARGE.with(&[Message::number(MAX_MEGABYTES)]),
            Refusal::NotJson => text::IMPORT_NOT_JSON.into(),
            Refusal::Foreign => text::IMPORT_FOREIGN.into(),
            Refusal::Newer => text::IMPORT_NEWER.into(),
            Refusal::Damaged(part) => text::IMPORT_DAMAGED.with(&[part.into()]),
        }
    }
}

fn add<D: Document>(archive: &mut Object, store: &mut Store) {
    let (document, fields) = store.open::<D>();
    archive.set(D::NAME, fields.close(document.write(), D::VERSION));
}

pub fn export(store: &mut Store) -> String {
    let mut archive = Object::default().with("app", APP.into()).with("version", VERSION.write());
    for add in [add::<Settings>, add::<Bests>, add::<History>, add::<Coach>, add::<SavedGame>] {
        add(&mut archive, store);
    }
    store.device().print_json(&Value::Object(archive))
}

pub fn check_size(bytes: u64) -> Result<(), Refusal> {
    if bytes > MAX_MEGABYTES * 1_000_000 { Err(Refusal::TooLarge) } else { Ok(()) }
}

/// One of a file's documents.
struct Part<D> {
    document: D,
    fields: Fields,
}

impl<D: Document> Part<D> {
    /// An entry from a newer build is kept aside. One that is damaged casts doubt on the whole file.
    fn take(archive: &mut Object) -> Result<Part<D>, Refusal> {
        let damaged = Refusal::Damaged(D::NAME);
        let Value::Object(mut part) = archive.take(D::NAME) else { return Err(damaged) };
        if part.0.iter().filter_map(|(_, value)| value.list()).any(|list| list.len() > MAX_GAMES) {
            return Err(damaged);
        }
        if part.get("version").is_null() {
            part.set("version", 1u32.write());
        }
        let mut fields =
            Fields::open(Value::Object(part), D::VERSION, D::MIGRATIONS).map_err(|flaw| match flaw {
                Flaw::Newer => Refusal::Newer,
                Flaw::Damaged => damaged,
            })?;
        let document = D::read(&mut fields);
        if fields.flaw == Some(Flaw::Damaged) { Err(damaged) } else { Ok(Part { document, fields }) }
    }

    fn merge_into(self, store: &mut Store, merge: fn(&mut D, D)) {
        let (mut own, mut fields) = store.open::<D>();
        merge(&mut own, self.document);
        fields.adopt_aside(self.fields);
        store.close(&own, fields);
    }
}

/// Takes the file's settings, and merges the rest. Nothing is written unless all of it can be read.
pub fn import(store: &mut Store, json: &str) -> Result<(), Refusal> {
    let archive = store.device().parse_json(json).ok_or(Refusal::NotJson)?;
    let Value::Object(mut archive) = archive else { return Err(Refusal::Foreign) };
    if archive.get("app").text() != Some(APP) {
        return Err(Refusal::Foreign);
    }
    match u64::read(archive.get("version")) {
        Some(1..=VERSION) => {}
        Some(0) | None => return Err(Refusal::Damaged("version")),
        Some(_) => return Err(Refusal::Newer),
    }
    let settings = Part::<Settings>::take(&mut archive)?;
    let bests = Part::<Bests>::take(&mut archive)?;
    let history = Part::<History>::take(&mut archive)?;
    let coach = Part::<Coach>::take(&mut archive)?;
    let game = Part::<SavedGame>::take(&mut archive)?;

    settings.merge_into(store, |own, theirs| *own = theirs);
    bests.merge_into(store, |own, theirs| theirs.0.iter().for_each(|best| own.add(best)));
    history.merge_into(store, |own, theirs| theirs.0.iter().for_each(|game| own.add(game)));
    coach.merge_into(store, Coach::merge);
    game.merge_into(store, |own, theirs| own.0 = own.0.take().or(theirs.0));
    Ok(())
}
