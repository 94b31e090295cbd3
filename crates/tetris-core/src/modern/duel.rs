//! Two games that send each other garbage.

use oorandom::Rand32;

use super::WIDTH;
use crate::dealer::Stream;
use crate::{Config, Event, Game, Ms};

#[derive(Clone, Debug)]
pub struct Duel {
    games: [Game; 2],
    /// For the garbage that each side receives.
    holes: [Rand32; 2],
    /// How much of each side's `sent` has reached the other.
    delivered: [u32; 2],
}

impl Duel {
    /// Both configs should be `versus` with one seed; their handling may differ.
    pub fn new(configs: [Config; 2]) -> Duel {
        Duel::resume(configs.map(Game::new))
    }

    /// Goes on from two games that a duel left.
    pub fn resume(games: [Game; 2]) -> Duel {
        let seed = games[0].state().config().setup().seed;
        let mut holes = [Stream::FirstSideHoles.of(seed), Stream::SecondSideHoles.of(seed)];
        for (game, holes) in games.iter().zip(&mut holes) {
            let batches =
                game.replay().inputs().iter().filter(|input| matches!(input.event, Event::Garbage { .. }));
            batches.for_each(|_| _ = holes.rand_range(0..WIDTH as u32));
        }
        let delivered = games.each_ref().map(|game| game.state().modern().map_or(0, |modern| modern.sent()));
        Duel { games, holes, delivered }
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
        for (from, to) in [(0, 1), (1, 0)] {
            let state = self.games[from].state();
            let (sent, time) = (state.modern().map_or(0, |modern| modern.sent()), state.time());
            let lines = sent.saturating_sub(std::mem::replace(&mut self.delivered[from], sent));
            if lines > 0 {
                let hole = self.holes[to].rand_range(0..WIDTH as u32);
                // Refused only when thousands of rows are waiting already, and then a few more change nothing.
                _ = self.games[to].receive(lines, hole, time);
            }
        }
        outcome
    }
}
