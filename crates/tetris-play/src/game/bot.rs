//! The bot, as a seat's source of input. It plays through `key`, with the taps that it is given.

use std::collections::VecDeque;

use tetris_core::{Action, Game, Handling, Ms};

pub fn bot_handling() -> Handling {
    Handling { drop_guard: 0, ..Handling::default() }
}

pub struct Bot {
    pub(super) game: Game,
    pub(super) taps: VecDeque<(Ms, Action)>,
    /// It has been given its first move, so the engine is there.
    pub(super) is_ready: bool,
}

impl Bot {
    /// The game may be a person's, who had keys down and handling of their own.
    pub(super) fn new(mut game: Game) -> Bot {
        let time = game.state().time();
        Action::ALL.into_iter().for_each(|action| game.key(action, false, time));
        _ = game.set_handling(bot_handling());
        Bot { game, taps: VecDeque::new(), is_ready: false }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether it has made its last move, and has a piece to play.
    pub fn needs_move(&self) -> bool {
        self.taps.is_empty() && self.game.state().is_playing()
    }

    /// Gives it a move, as taps at times of its game.
    pub fn follow(&mut self, taps: VecDeque<(Ms, Action)>) {
        (self.taps, self.is_ready) = (taps, true);
    }
}
