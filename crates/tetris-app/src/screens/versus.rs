//! A series against the bot, or between two bots: one match for each round.

use std::convert::Infallible;

use tetris_core::{Config, MatchRecord, Ms, Replay, Round, Setup};
use tetris_play::cells::Mark;
use tetris_play::game::{Conditions, FIRST_BEATS, GameSpec, Match, Pausing, Seat, bot_handling};
use tetris_play::input::{Control, Focus};
use tetris_play::sound::Sound;
use tetris_play::words::{Message, Text, text};

use super::hint::GameHints;
use super::screen::{Commands, Screen};
use crate::context::Context;
use crate::context::effect::Effect;
use crate::context::route::{Navigation, Route, Verdict};
use crate::engine::{Answer, Query, Reply, Request};
use crate::store::filing;
use crate::store::matches::KeptMatch;
use crate::store::records::Record;
use crate::store::saved_game::Saver;
use crate::store::series::{Series, Standing};

/// How long a round's last boards stay in view.
const INTERVAL_MS: Ms = 1600;

pub struct Versus {
    pub round: Match,
    pub standing: Standing,
    /// What came of the round, once it has been counted.
    pub outcome: Option<Text>,
    /// The rounds that have been counted.
    played: Option<MatchRecord>,
    conditions: Conditions,
    saver: Saver,
    /// The move that is awaited for each seat, where a bot has it.
    queries: [Query; 2],
    has_engine_failed: bool,
    hints: GameHints,
}

/// The bot's game beside a player's: the same pieces, with its own handling.
fn bot_game(config: &Config) -> Replay {
    let own = (Setup { handling: bot_handling(), held: None, ..config.setup().clone() }).validate();
    Replay::new(own.unwrap_or_else(|_| config.clone()))
}

fn new_round(cx: &Context, spec: GameSpec, Series { standing, rival, .. }: Series, beats: u32) -> Match {
    let rival = Seat::bot(rival.unwrap_or_else(|| bot_game(spec.config())));
    let own = if standing.is_watched { Seat::bot(bot_game(spec.config())) } else { Seat::keys(spec) };
    Match::new(own, vec![rival], Pausing::Always, beats, cx.now)
}

impl Versus {
    pub(super) fn new(cx: &Context, spec: GameSpec, series: Series) -> Versus {
        let beats = if series.rival.is_some() { FIRST_BEATS } else { spec.countdown(FIRST_BEATS) };
        Versus {
            // Only a series that is beginning has the seed that was asked for.
            standing: Standing {
                seed: series.standing.seed.or(spec.kept_seed().filter(|_| series.rival.is_none())),
                ..series.standing
            },
            saver: cx.saver(&spec),
            conditions: Conditions { ranked: false, ..spec.conditions },
            played: series.played.clone(),
            round: new_round(cx, spec, series, beats),
            outcome: None,
            queries: Default::default(),
            has_engine_failed: false,
            hints: GameHints::default(),
        }
    }

    pub fn rival(&self) -> &Seat {
        &self.round.seats()[1]
    }

    pub fn marks(&self) -> Vec<Mark> {
        self.hints.marks(self.round.own().state())
    }

    /// A hinted piece counts as someone else's, and so the round is not recorded.
    fn ask_for_hint(&mut self, cx: &mut Context) {
        let counts = !self.is_taken_over();
        if self.hints.press(cx, self.round.own(), counts) {
            self.conditions.borrowed = self.conditions.borrowed.max(1);
        }
    }

    fn config(&self) -> &Config {
        self.round.own().state().config()
    }

    fn spec(&self) -> GameSpec {
        GameSpec::resumed(self.round.own().replay().clone(), self.conditions)
    }

    fn series(&self) -> Series {
        Series {
            standing: self.standing,
            rival: Some(self.rival().replay().clone()),
            played: self.played.clone(),
        }
    }

    fn next_spec(&self, cx: &Context, seed: Option<u32>) -> GameSpec {
        GameSpec {
            conditions: Conditions { borrowed: 0, ..self.conditions },
            ..cx.again(self.config(), self.conditions, seed)
        }
    }

    fn ask_for_moves(&mut self, cx: &mut Context) {
        if self.round.clock().is_paused() || self.round.ended().is_some() || self.has_engine_failed {
            return;
        }
        let bot_settings = self.standing.bot_settings();
        for ((seat, place), query) in (0..).zip(self.round.seats_mut()).zip(&mut self.queries) {
            if let Some(bot) = place.bot_mut().filter(|bot| bot.needs_move() && !query.is_waiting()) {
                *query = cx.ask(Request::Plan { game: bot.game().replay().clone(), bot_settings, seat });
            }
        }
    }

    /// Whether the round was begun by others, so that it says nothing of the player against this bot.
    fn is_taken_over(&self) -> bool {
        self.conditions.borrowed > 0 || self.config().setup().transcript.is_some()
    }

    fn count_round(&mut self, cx: &mut Context) {
        let survived = [self.round.own(), self.rival()].map(|seat| seat.state().is_playing());
        self.record_round(cx, survived.iter().position(|&survived| survived));
        for (wins, survived) in self.standing.wins.iter_mut().zip(survived) {
            *wins += u32::from(survived);
        }
        let outcome = match survived {
            _ if self.standing.is_watched => text::VERSUS_OVER,
            [true, _] => text::VERSUS_WON,
            [_, true] => text::VERSUS_LOST,
            _ => text::VERSUS_DRAWN,
        };
        self.outcome = Some(outcome);
        cx.request(Effect::Announce(Message::Joined(
            ", ",
            vec![outcome.into(), self.standing.score().into()],
        )));
        cx.play(if survived[0] { Sound::Win } else { Sound::Loss });
        if self.saver.is_touched() && !self.is_taken_over() {
            let own = self.round.own();
            let record = Record::new(own.state(), self.conditions, cx.device.date());
            let mut record =
                record.against(self.standing.bot.number(), self.standing.pace).with_replay(own.replay());
            record.done = survived[0];
            record.drawn = (survived == [false; 2]).then_some(true);
            cx.keep_record(&record);
        }
        if self.saver.is_touched() {
            self.saver.touch();
        }
        if self.standing.is_decided() {
            self.saver.forget(&mut cx.store);
        }
        self.keep(cx);
    }

    /// The match is stored after every round, since the player may leave it unfinished.
    fn record_round(&mut self, cx: &mut Context, winner: Option<usize>) {
        let games = self.round.seats().iter().map(|seat| seat.replay().clone()).collect();
        self.played = self.standing.record(self.played.as_ref(), Round::new(games, winner));
        if let Some(code) = self.series().code_of_played().filter(|_| self.saver.is_touched()) {
            let kept = KeptMatch { at: cx.device.date(), code, borrowed: Some(self.conditions.borrowed) };
            filing::keep(&mut cx.store, &kept);
        }
    }

    /// Returns what a resumed series would start with: this round or, once it is over, the next.
    fn as_it_stands(&self, cx: &Context) -> (GameSpec, Series) {
        if self.round.ended().is_none() {
            return (self.spec(), self.series());
        }
        let next = self.next_spec(cx, None);
        let rival = Some(bot_game(next.config()));
        (next, Series { rival, ..self.series() })
    }

    fn start_round(&mut self, cx: &mut Context, seed: Option<u32>) {
        let spec = self.next_spec(cx, seed);
        self.conditions = spec.conditions;
        self.round = new_round(cx, spec, Series::new(self.standing), FIRST_BEATS);
        (self.outcome, self.queries, self.hints) = Default::default();
        self.keep(cx);
    }
}

impl Screen for Versus {
    fn advance(&mut self, cx: &mut Context) {
        self.round.advance(cx.player_input());
        self.ask_for_moves(cx);
        let clock = self.round.clock();
        match self.round.ended() {
            _ if self.has_engine_failed => cx.back_with(text::ENGINE_FAILED),
            None => {}
            Some(_) if self.outcome.is_none() => self.count_round(cx),
            Some(ended) if clock.is_paused() || clock.time() < ended + INTERVAL_MS => {}
            Some(_) if self.standing.is_decided() => {
                cx.go(Navigation::Replace(Route::Result(self.spec(), Verdict::Decided(self.series()))));
            }
            Some(_) => self.start_round(cx, None),
        }
    }

    fn receive(&mut self, cx: &mut Context, reply: &Reply) {
        self.hints.receive(cx, reply, self.round.own().state());
        for (seat, query) in self.round.seats_mut().iter_mut().zip(&mut self.queries) {
            match (query.receive(reply), seat.bot_mut()) {
                (Some(Ok(Answer::Plan(planned))), Some(bot)) => {
                    bot.follow(planned.schedule(bot.game().state().time()))
                }
                (Some(_), _) => self.has_engine_failed = true,
                (None, _) => {}
            }
        }
    }

    fn takes(&self, _cx: &Context, control: Control, _focus: Focus) -> bool {
        match control {
            Control::Action(_) | Control::Hint => !self.standing.is_watched,
            _ => control.applies_to(self.config().mode()),
        }
    }

    fn control(&mut self, cx: &mut Context, control: Control, pressed: bool) {
        match control {
            Control::Action(action) => {
                if pressed && self.round.takes_presses() && !self.standing.is_watched {
                    self.saver.touch();
                }
                self.round.act(action, pressed);
            }
            Control::Hint if self.round.takes_presses() => self.ask_for_hint(cx),
            Control::Restart => {
                let (spec, series) = self.as_it_stands(cx);
                self.saver.give_up(&mut cx.store, &spec, Some(&series));
                (self.standing, self.saver) = (self.standing.afresh(), cx.saver(&spec));
                self.played = None;
                self.start_round(cx, self.standing.seed);
            }
            _ => {}
        }
    }

    fn stage(&self) -> Option<&Match> {
        Some(&self.round)
    }

    fn stage_mut(&mut self) -> Option<&mut Match> {
        Some(&mut self.round)
    }

    fn keep(&mut self, cx: &mut Context) {
        if self.saver.is_touched() {
            let (spec, series) = self.as_it_stands(cx);
            self.saver.save(&mut cx.store, &spec, Some(&series));
        }
    }
}

impl Commands for Versus {
    type Command = Infallible;

    fn command(&mut self, _cx: &mut Context, command: Infallible) {
        match command {}
    }
}
