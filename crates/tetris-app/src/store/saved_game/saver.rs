//! Saving one screen's game. It writes to a document of its own, so it can never write over another game,
//! or over what another tab has done with this one.

use tetris_core::Ms;
use tetris_play::game::{GameSpec, Origin};

use super::entry::{SavedGame, Unfinished};
use super::finished::FinishedGames;
use super::{SavedGames, new_name};
use crate::store::documents::Store;
use crate::store::series::Series;

pub struct Saver {
    /// The document that the game was resumed from, until the game is safely stored in its own.
    source: Option<Origin>,
    own: Option<Origin>,
    id: u32,
    effort: u32,
    /// The game's time when it was last written.
    time: Ms,
    /// The queue pattern to save with a Practice board.
    pub pattern: Option<String>,
}

impl Saver {
    /// `id` is used only for a game that has not been saved before.
    pub fn new(source: Option<Origin>, id: u32) -> Saver {
        let (id, effort) = source.as_ref().map_or((id, 0), |source| (source.id, source.effort));
        Saver { source, own: None, id, effort, time: 0, pattern: None }
    }

    /// Notes that the player has done something to the game. A game that nobody has touched is never stored.
    pub fn touch(&mut self) {
        self.effort = self.effort.saturating_add(1);
    }

    pub fn is_touched(&self) -> bool {
        self.effort > 0
    }

    /// Where the game was last saved.
    pub fn origin(&self) -> Option<Origin> {
        self.own.clone().or_else(|| self.source.clone())
    }

    pub fn save(&mut self, store: &mut Store, spec: &GameSpec, series: Option<&Series>) {
        let has_new_work = self.effort > self.origin().map_or(0, |origin| origin.effort);
        let has_run_on = spec.replay.end() != self.time;
        // If the document is gone, another tab has resumed the game, and this is only an old copy.
        if has_new_work || has_run_on && self.own.as_ref().is_some_and(|own| store.has(&own.name)) {
            self.write(store, spec, series, false);
        }
    }

    /// Puts the game aside, for a fresh start.
    pub fn give_up(&mut self, store: &mut Store, spec: &GameSpec, series: Option<&Series>) {
        if self.is_touched() {
            self.write(store, spec, series, true);
            // Loading the saved games prunes them to their limits.
            SavedGames::load(store);
        }
    }

    /// Removes the saved copies of a game that has ended, but leaves them if its record could not be stored.
    pub fn forget(&mut self, store: &mut Store) {
        if self.origin().is_some() && store.is_working() {
            store.update(|finished: &mut FinishedGames| finished.add(self.id));
        }
        if let Some(own) = self.own.take() {
            store.abandon(&own.name);
            if store.is_working() {
                store.remove(&own.name);
            }
        }
        if store.is_working() {
            self.remove_source(store);
        }
        self.effort = 0;
    }

    fn write(&mut self, store: &mut Store, spec: &GameSpec, series: Option<&Series>, is_given_up: bool) {
        // If the game has outgrown the limits of a replay, its last save is left in place.
        let Ok(mut game) = Unfinished::pack(spec, series) else { return };
        (game.at, game.is_given_up, game.id, game.effort) =
            (store.device().date(), is_given_up, self.id, self.effort);
        (self.time, game.pattern) = (game.time, self.pattern.clone());
        let name = self.own.take().map_or_else(|| new_name(store), |own| own.name);
        if store.save(&name, &SavedGame(Some(game))).is_ok() {
            self.remove_source(store);
        }
        self.own = Some(Origin { name, id: self.id, effort: self.effort });
    }

    /// Removes the document that the game was resumed from, unless the tab that saved it has played on since.
    fn remove_source(&mut self, store: &mut Store) {
        if let Some(Origin { name, effort, .. }) = self.source.take()
            && store.load_from::<SavedGame>(&name).0.is_some_and(|game| game.effort == effort)
        {
            store.remove(&name);
        }
    }
}
