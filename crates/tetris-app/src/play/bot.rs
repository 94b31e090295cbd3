//! The bot, as a seat's source of input. It plays through `key`, with the taps that the engine sends.

use std::collections::VecDeque;

use tetris_core::{Action, Game, Ms};

use crate::context::Context;
use crate::engine::{Answer, Query, Reply, Request};
use crate::ticket::BotLevel;

pub(super) struct Bot {
    pub game: Game,
    pub taps: VecDeque<(Ms, Action)>,
    pub has_answered: bool,
    /// The engine could not be reached.
    pub has_failed: bool,
    level: BotLevel,
    query: Query,
}

impl Bot {
    pub fn new(game: Game, level: BotLevel) -> Bot {
        Bot {
            game,
            taps: VecDeque::new(),
            has_answered: false,
            has_failed: false,
            level,
            query: Query::default(),
        }
    }

    /// Asks for its next move, once it has made the last.
    pub fn think(&mut self, cx: &mut Context, seat: usize) {
        if self.taps.is_empty() && !self.query.is_waiting() && !self.has_failed {
            let game = self.game.replay().clone();
            self.query = cx.ask(Request::Plan { game, level: self.level, seat: seat as u32 });
        }
    }

    pub fn hear(&mut self, reply: &Reply) {
        match self.query.hear(reply) {
            Some(Ok(Answer::Plan(plan))) => {
                (self.taps, self.has_answered) = (plan.schedule(self.game.state().time()), true)
            }
            Some(_) => self.has_failed = true,
            None => {}
        }
    }
}
