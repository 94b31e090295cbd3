//! The one unfinished game that the menu offers to go on with.

use tetris_core::{Config, Event, Game};

use super::{Document, Store};
use crate::app::route::{Page, Route, Terms, Ticket};
use crate::js::Js;

/// The route that opens it. It always has a ticket.
#[derive(Default)]
pub struct SavedGame(pub Option<Route>);

impl SavedGame {
    pub fn ticket(&self) -> Option<&Ticket> {
        self.0.as_ref()?.ticket.as_ref()
    }
}

impl Document for SavedGame {
    const NAME: &str = "game";

    fn read(document: &Js) -> Option<SavedGame> {
        let Some(game) = document.get("game").present() else { return Some(SavedGame(None)) };
        let route = Route::play(Ticket::read(&game)?);
        Some(SavedGame(Some(match document.get("match").string() {
            Some(text) => Route { page: Page::Versus, text, ..route },
            None => route,
        })))
    }

    fn write(&self) -> Js {
        let of_match = self.0.as_ref().map(|route| route.text.as_str()).filter(|text| !text.is_empty());
        Js::object().with("game", Js::nullable(self.ticket().and_then(Ticket::write))).with("match", of_match)
    }
}

/// A game that nobody has touched should not take the place of one that somebody has.
pub fn is_touched(game: &Game) -> bool {
    game.replay().inputs().iter().any(|input| !matches!(input.event, Event::Handling(_)))
}

/// `of_match` is the rest of a match, as its screen writes it, or else empty.
pub fn save(store: &Store, game: &Game, terms: Terms, of_match: &str) {
    let replay = game.replay();
    let mark = Some((replay.config().clone(), replay.end(), replay.inputs().len()));
    // A tab that has stood paused must not undo what another tab has done with the game since.
    if game.state().is_playing() && store.last_game_saved.replace(mark.clone()) != mark {
        let route = Route::play(Ticket { replay: replay.clone(), terms });
        store.save(&SavedGame(Some(Route { text: of_match.to_owned(), ..route })));
    }
}

/// Leaves alone a game that another tab has saved since.
pub fn forget(store: &Store, game: &Game) {
    let identity = |config: &Config| (config.mode(), config.setup().seed);
    let saved = store.load::<SavedGame>().ticket().map(|saved| identity(saved.replay.config()));
    if saved == Some(identity(game.replay().config())) {
        store.save(&SavedGame(None));
    }
}
