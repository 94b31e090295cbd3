//! The model, played as a player would play it, on a device that is only a map.

mod classic;
mod club;
mod clubs;
mod coaching;
mod course;
mod daily;
mod device;
mod events;
mod feel;
mod figures;
mod first_visit;
mod goals;
mod keeping;
mod keys;
mod library;
mod matches;
mod matchmaking;
mod medals;
mod navigation;
mod nothing_lost;
mod race;
mod random_use;
mod ratings;
mod reach;
mod records;
mod reports;
mod rooms;
mod settings;
mod starter;
mod stored;
mod studies;
mod study_tasks;
mod tab;
mod training;
mod truth;
mod two_tabs;
mod versus;
mod watching;
mod whole_matches;
mod words;

use std::rc::Rc;

use tetris_play::words::{Catalog, JsonCatalog, Language};

pub fn catalog(language: Language) -> Rc<dyn Catalog> {
    let json = std::fs::read_to_string(format!("../../lang/{}.json", language.code())).unwrap();
    Rc::new(JsonCatalog::parse(language, &json).unwrap())
}

pub fn english() -> Rc<dyn Catalog> {
    thread_local!(static ENGLISH: Rc<dyn Catalog> = catalog(Language::default()));
    ENGLISH.with(Rc::clone)
}
