//! Another player's board, played from their input a little late.

use std::collections::VecDeque;

use tetris_core::{Game, Ms};

use crate::input::{BoardInput, Timed};

/// A board is shown as late as its input has been arriving, so that it moves evenly, but never later than
/// this.
const MAX_DELAY_MS: Ms = 1200;
/// Each batch that comes in time takes this much off the delay.
const CATCH_UP_MS: Ms = 10;

pub struct RemoteBoard {
    game: Game,
    waiting: VecDeque<(Ms, BoardInput)>,
    /// The game's time up to which the board's input has arrived.
    known_until: Ms,
    delay: Ms,
}

impl RemoteBoard {
    pub(super) fn new(game: Game) -> RemoteBoard {
        RemoteBoard { known_until: game.state().time(), game, waiting: VecDeque::new(), delay: 0 }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub(super) fn receive(&mut self, inputs: &Timed<BoardInput>, clock: Ms) {
        if let Some((first, _)) = inputs.iter().next() {
            self.delay =
                self.delay.saturating_sub(CATCH_UP_MS).max(clock.saturating_sub(first)).min(MAX_DELAY_MS);
        }
        self.waiting.extend(inputs.iter());
        self.known_until = inputs.until;
    }

    pub(super) fn follow(&mut self, clock: Ms) {
        self.play_to(clock.saturating_sub(self.delay));
    }

    pub(super) fn play_to(&mut self, time: Ms) {
        while let Some((at, next)) = self.waiting.pop_front_if(|&mut (at, _)| at <= time) {
            next.play(&mut self.game, at);
        }
        self.game.tick(time.min(self.known_until));
    }

    /// When the board next changes, on the round's clock.
    pub(super) fn next_change(&self) -> Option<Ms> {
        let due = self.game.state().next_due().filter(|&due| due <= self.known_until);
        Some(self.waiting.front().map(|&(at, _)| at).into_iter().chain(due).min()?.saturating_add(self.delay))
    }
}
