//! Two games that send each other garbage.

use super::Exchange;
use crate::{Config, Game, Ms};

#[derive(Clone, Debug)]
pub struct Duel {
    games: [Game; 2],
    exchange: Exchange,
}

impl Duel {
    /// Both configs should be `versus` with one seed; their handling may differ.
    pub fn new(configs: [Config; 2]) -> Duel {
        Duel::resume(configs.map(Game::new))
    }

    /// Resumes from the two games of an earlier duel.
    pub fn resume(games: [Game; 2]) -> Duel {
        Duel { exchange: Exchange::new(&games), games }
    }

    pub fn games(&self) -> &[Game; 2] {
        &self.games
    }

    pub fn is_over(&self) -> bool {
        self.games.iter().any(|game| !game.state().is_playing())
    }

    /// Runs both games up to `time`, or until one is over.
    pub fn tick(&mut self, time: Ms) {
        while self.tick_until_change(time) {}
    }

    /// Like [`Duel::tick`], but stops short, returning true, after each moment at which something was due.
    pub fn tick_until_change(&mut self, time: Ms) -> bool {
        let due = self.games.iter().filter_map(|game| game.state().next_due()).min();
        let stop = due.filter(|&due| due <= time.min(crate::MAX_TIME));
        let is_running = !self.is_over();
        if is_running {
            self.act(|games| games.iter_mut().for_each(|game| game.tick(stop.unwrap_or(time))));
        }
        is_running && stop.is_some()
    }

    /// Lets either or both sides act, then delivers what they sent. Call [`Duel::tick`] first.
    /// Pieces that lock in one call lock together: neither cancels what the other has just sent.
    pub fn act<T>(&mut self, play: impl FnOnce(&mut [Game; 2]) -> T) -> T {
        let outcome = play(&mut self.games);
        self.exchange.deliver(&mut self.games.each_mut());
        outcome
    }
}
