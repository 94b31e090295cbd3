//! The one unfinished game that the menu offers to go on with.

use tetris_core::Game;

use super::{Document, Store};
use crate::app::route::{Terms, Ticket};
use crate::js::Js;

#[derive(Default)]
pub struct SavedGame(pub Option<Ticket>);

impl Document for SavedGame {
    const NAME: &str = "game";

    fn read(document: &Js) -> Option<SavedGame> {
        match document.get("game").present() {
            Some(ticket) => Ticket::read(&ticket).map(|ticket| SavedGame(Some(ticket))),
            None => Some(SavedGame(None)),
        }
    }

    fn write(&self) -> Js {
        Js::object().with("game", Js::nullable(self.0.as_ref().and_then(Ticket::write)))
    }
}

/// A game that nobody has touched does not take the place of one that somebody has.
pub fn save(store: &Store, game: &Game, terms: Terms) {
    if game.state().is_playing() && !game.replay().inputs().is_empty() {
        store.save(&SavedGame(Some(Ticket { replay: game.replay().clone(), terms })));
    }
}

/// Leaves alone a game that another tab has saved since.
pub fn forget(store: &Store, game: &Game) {
    let SavedGame(saved) = store.load();
    if saved.is_some_and(|saved| saved.replay.config() == game.replay().config()) {
        store.save(&SavedGame(None));
    }
}
