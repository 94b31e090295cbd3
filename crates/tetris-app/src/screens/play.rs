//! One player's game, from the countdown to its end.

use super::hint::Hint;
use super::screen::{Commands, Screen};
use crate::cells::Mark;
use crate::context::Context;
use crate::effect::Sound;
use crate::engine::{Reply, Request};
use crate::input::{Control, Focus};
use crate::play::{FIRST_BEATS, Match, Pausing, Seat};
use crate::route::{Move, Route, Verdict};
use crate::store::records::Record;
use crate::store::saved_game::Saver;
use crate::ticket::Ticket;
use crate::words::text;

/// Long enough to read the queue and charge a direction, and no longer.
const RESTART_BEATS: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Finish,
}

pub struct Play {
    pub game: Match,
    hint: Hint,
    saver: Saver,
    /// Set once the game has ended and been recorded.
    verdict: Option<Verdict>,
}

impl Play {
    pub(super) fn new(cx: &Context, ticket: Ticket) -> Play {
        Play::after_countdown(cx, ticket, FIRST_BEATS)
    }

    fn after_countdown(cx: &Context, ticket: Ticket, beats: u32) -> Play {
        let beats = ticket.countdown(beats);
        let saver = cx.saver(&ticket);
        let game = Match::solo(Seat::keys(ticket), Pausing::Always, beats, cx.now);
        Play { game, hint: Hint::default(), saver, verdict: None }
    }

    pub fn marks(&self) -> Vec<Mark> {
        let state = self.game.own().state();
        self.hint.marks(state, state.board())
    }

    pub fn has_hints(&self) -> bool {
        Control::Hint.applies_to(self.game.own().state().config().mode())
    }

    fn record(&mut self, cx: &mut Context, ticket: &Ticket) -> Verdict {
        let state = self.game.own().state();
        let record = Record::new(state, ticket.terms, cx.device.date()).with_replay(&ticket.replay);
        let is_best = record.pieces > 0 && self.saver.is_touched() && cx.keep_record(&record);
        self.saver.forget(&mut cx.store);
        cx.play(if is_best || record.done { Sound::Win } else { Sound::Loss });
        if is_best { Verdict::NewBest } else { Verdict::Ended }
    }

    fn restart(&mut self, cx: &mut Context) {
        let ticket = self.game.own().ticket();
        self.saver.give_up(&mut cx.store, &ticket, None);
        *self = Play::after_countdown(
            cx,
            cx.again(ticket.config(), ticket.terms, ticket.kept_seed()),
            RESTART_BEATS,
        );
    }

    fn ask_for_hint(&mut self, cx: &mut Context) {
        if let Some(terms) = self.game.own_mut().terms_mut().filter(|terms| terms.ranked) {
            terms.ranked = false;
            self.saver.touch();
            cx.warn(text::HINT_UNRANKED);
        }
        let seat = self.game.own();
        self.hint = Hint::ask(cx, Request::Hint(seat.replay().clone()), seat.state());
    }
}

impl Screen for Play {
    fn advance(&mut self, cx: &mut Context) {
        self.game.advance(cx);
        if self.game.ended().is_some() {
            let mut ticket = self.game.own().ticket();
            // A game that nobody touched is not kept, and so sets no record.
            ticket.terms.ranked &= self.saver.is_touched() || self.verdict.is_some();
            let verdict = self.verdict.take().unwrap_or_else(|| self.record(cx, &ticket));
            self.verdict = Some(verdict.clone());
            cx.go(Move::Replace(Route::Result(ticket, verdict)));
        }
    }

    fn hear(&mut self, cx: &mut Context, reply: &Reply) {
        self.hint.hear(cx, reply, self.game.own().state());
    }

    fn takes(&self, _cx: &Context, control: Control, _focus: Focus) -> bool {
        matches!(control, Control::Action(_)) || control.applies_to(self.game.own().state().config().mode())
    }

    fn control(&mut self, cx: &mut Context, control: Control, pressed: bool) {
        match control {
            _ if self.game.ended().is_some() => {}
            Control::Action(action) => {
                if pressed && self.game.takes_presses() {
                    self.saver.touch();
                }
                self.game.act(action, pressed);
            }
            Control::Restart => self.restart(cx),
            Control::Hint if self.has_hints() => self.ask_for_hint(cx),
            _ => {}
        }
    }

    fn stage(&self) -> Option<&Match> {
        Some(&self.game)
    }

    fn stage_mut(&mut self) -> Option<&mut Match> {
        Some(&mut self.game)
    }

    fn keep(&mut self, cx: &mut Context) {
        if self.game.ended().is_none() {
            self.saver.save(&mut cx.store, &self.game.own().ticket(), None);
        }
    }

    fn route(&self) -> Option<Route> {
        Some(Route::Play(Ticket { origin: self.saver.origin(), ..self.game.own().ticket() }))
    }
}

impl Commands for Play {
    type Command = Command;

    fn command(&mut self, _cx: &mut Context, command: Command) {
        match command {
            Command::Finish => self.game.finish(),
        }
    }
}
