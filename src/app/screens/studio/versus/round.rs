//! One round of a match: two games, and the bots that play one or both.

use std::collections::VecDeque;

use tetris_core::modern::Duel;
use tetris_core::{Action, Config, Game, Handling, Ms, Playback, Replay, Setup};

use crate::app::clock::Clock;
use crate::app::context::Cx;
use crate::app::route::Terms;
use crate::app::screens::studio::query::{self, Query};
use crate::app::session;
use crate::app::tally::Tally;
use crate::engine::Ask;
use crate::engine::wire::Plan;
use crate::js::Js;

/// Plays one side through `key`, with the taps that the engine's worker sends.
#[derive(Default)]
struct Bot {
    query: Query,
    taps: VecDeque<(Ms, Action)>,
}

pub struct Round {
    pub duel: Duel,
    pub clock: Clock,
    pub tally: Tally,
    /// The player's side has one only in a match that is being watched.
    bots: [Option<Bot>; 2],
    has_begun: bool,
    /// When one side topped out.
    pub ended: Option<Ms>,
}

fn bot_config(config: &Config) -> Config {
    let handling = Handling { drop_guard: 0, ..Handling::default() };
    Setup { handling, held: None, ..config.setup().clone() }.validate().unwrap_or_else(|_| config.clone())
}

impl Round {
    pub fn new(cx: &Cx, config: &Config, is_watched: bool, countdown: Ms) -> Round {
        Round {
            duel: Duel::new([
                if is_watched { bot_config(config) } else { config.clone() },
                bot_config(config),
            ]),
            clock: Clock::new(0, countdown, cx.now),
            tally: Tally::default(),
            bots: [is_watched.then(Bot::default), Some(Bot::default())],
            has_begun: false,
            ended: None,
        }
    }

    /// The player's game and the bot's, as they were saved.
    pub fn resume(cx: &Cx, replays: [&Replay; 2], countdown: Ms) -> Round {
        let (mut playback, rival) = (Playback::new(replays[0].clone()), replays[1].game_at(replays[1].end()));
        Round {
            tally: Tally::of(&mut playback),
            duel: Duel::resume([playback.take_over(), rival]),
            clock: Clock::new(replays[0].end(), countdown, cx.now),
            ..Round::new(cx, replays[0].config(), false, countdown)
        }
    }

    pub fn is_watched(&self) -> bool {
        self.bots[0].is_some()
    }

    pub fn own(&self) -> &Game {
        &self.duel.games()[0]
    }

    /// When a bot next drops its piece. The taps before that need no frames of their own: the clock's show them.
    pub fn next_drop(&self) -> Option<Ms> {
        self.bots.iter().flatten().filter_map(|bot| Some(bot.taps.back()?.0)).min()
    }

    /// The earliest tap that a bot has planned, and its side.
    fn next_tap(&self) -> Option<(Ms, usize)> {
        (0..2).filter_map(|side| Some((self.bots[side].as_ref()?.taps.front()?.0, side))).min()
    }

    /// Catches up with the clock, unless it is still counting down.
    pub fn run(&mut self, cx: &Cx, terms: Terms) {
        if self.clock.countdown().is_some() {
            return;
        }
        let is_beginning = !std::mem::replace(&mut self.has_begun, true);
        if !self.is_watched() {
            self.duel.act(|[own, _]| {
                if is_beginning {
                    session::settle_config(cx, &self.clock, terms, own);
                }
                session::match_player(cx, terms, own, is_beginning);
            });
        }
        let now = self.clock.time();
        while let Some((time, side)) = self.next_tap().filter(|&(time, _)| time <= now) {
            self.duel.tick(time);
            let tap = self.bots[side].as_mut().and_then(|bot| bot.taps.pop_front());
            if let Some((_, action)) = tap.filter(|_| !self.duel.is_over()) {
                self.duel.act(|games| games[side].tap(action, time));
            }
        }
        self.duel.tick(now);
        self.tally.follow(&self.duel.games()[0]);
    }

    pub fn act(&mut self, action: Action, pressed: bool) {
        if self.has_begun && !self.duel.is_over() && !self.is_watched() {
            let time = self.clock.time();
            self.duel.act(|games| games[0].key(action, pressed, time));
            self.tally.follow(&self.duel.games()[0]);
        }
    }

    pub fn hear(&mut self, kind: &str, message: &Js) {
        let now = self.own().state().time();
        for bot in self.bots.iter_mut().flatten() {
            if let Some(answer) = bot.query.hear(kind, message) {
                bot.taps = Plan::read(&answer).map(|plan| plan.schedule(now)).unwrap_or_default();
            }
        }
    }

    /// An answer that came while another screen was on top is lost.
    pub fn ask_afresh(&mut self) {
        self.bots.iter_mut().flatten().for_each(|bot| bot.query.cancel());
    }

    pub fn ask_bots(&mut self, cx: &Cx, level: usize) {
        for (side, (bot, game)) in self.bots.iter_mut().zip(self.duel.games()).enumerate() {
            if let Some(bot) = bot.as_mut().filter(|bot| bot.taps.is_empty() && !bot.query.is_waiting()) {
                bot.query.ask(
                    cx,
                    Ask::Plan,
                    query::about(game.replay()).with("level", level as u32).with("side", side as u32),
                );
            }
        }
    }
}
