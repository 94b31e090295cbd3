//! The bot, as a seat's source of input. It plays through `key`, with the taps that it is given.

use std::collections::VecDeque;

use tetris_core::{Action, Game, Handling, Ms};

pub fn bot_handling() -> Handling {
    Handling { drop_guard: 0, ..Handling::default() }
}

pub struct Bot {
    pub(super) game: Game,
    pub(super) taps: VecDeque<(Ms, Action)>,
    /// Whether the bot has been given its first move, which shows that the engine is running.
    pub(super) is_ready: bool,
}

impl Bot {
    /// Takes over a game. It may have been a person's, so its keys are released and its handling is replaced.
    pub(super) fn new(mut game: Game) -> Bot {
        let time = game.state().time();
        Action::ALL.into_iter().for_each(|action| game.key(action, false, time));
        _ = game.set_handling(bot_handling());
        Bot { game, taps: VecDeque::new(), is_ready: false }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether the bot has finished its last move, and has a piece to play.
    pub fn needs_move(&self) -> bool {
        self.taps.is_empty() && self.game.state().is_playing()
    }

    /// Gives the bot a move, as taps with their game times.
    pub fn follow(&mut self, taps: VecDeque<(Ms, Action)>) {
        (self.taps, self.is_ready) = (taps, true);
    }
}
