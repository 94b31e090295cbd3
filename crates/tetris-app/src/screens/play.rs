//! One player's game, from the countdown to its end.

use tetris_core::Action;

use super::daily;
use super::hint::Hint;
use super::screen::{Commands, Screen};
use crate::cells::Mark;
use crate::context::Context;
use crate::effect::Sound;
use crate::engine::{Reply, Request};
use crate::input::{Control, Focus, Prompt};
use crate::play::{FIRST_BEATS, Lead, Match, Pausing, Race, Seat};
use crate::route::{Move, Route, Verdict};
use crate::store::records::Record;
use crate::store::saved_game::Saver;
use crate::ticket::Ticket;
use crate::words::text;

/// Long enough to read the queue and charge a direction, and no longer.
const RESTART_BEATS: u32 = 1;
/// Whoever clears this many needs no more prompts.
const LINES_OF_A_BEGINNER: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Finish,
}

pub struct Play {
    pub game: Match,
    /// Against the second seat.
    race: Option<Race>,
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
        let raced = ticket.raced.as_deref();
        let race = raced.map(|rival| Race::new(&ticket.replay, rival));
        let others = raced.cloned().map(Seat::recorded).into_iter().collect();
        let game = Match::new(Seat::keys(ticket), others, Pausing::Always, beats, cx.now);
        Play { game, race, hint: Hint::default(), saver, verdict: None }
    }

    fn ticket(&self) -> Ticket {
        Ticket {
            raced: self.rival().map(|rival| Box::new(rival.replay().clone())),
            ..self.game.own().ticket()
        }
    }

    /// The past game that is being raced.
    pub fn rival(&self) -> Option<&Seat> {
        self.game.seats().get(1)
    }

    pub fn lead(&self) -> Option<Lead> {
        let rival = self.rival()?;
        Some(self.race.as_ref()?.lead(self.game.own().state(), rival.state()))
    }

    /// The first that the player has yet to obey.
    pub fn prompt(&self, cx: &Context) -> Option<Prompt> {
        let mode = self.game.own().state().config().mode();
        cx.settings
            .prompts
            .iter()
            .copied()
            .find(|prompt| prompt.applies_to(mode) && self.game.takes_presses())
    }

    /// Takes away the prompts that this action, or the lines cleared, have answered.
    fn note_obedience(&self, cx: &mut Context, action: Option<Action>) {
        let state = self.game.own().state();
        let is_obeyed = |prompt: &Prompt| match prompt {
            _ if state.lines() >= LINES_OF_A_BEGINNER => true,
            Prompt::FillRow => state.lines() > 0,
            _ => action.is_some_and(|action| {
                prompt.actions().contains(&action) && state.config().mode().has(action)
            }),
        };
        if cx.settings.prompts.iter().any(is_obeyed) {
            cx.change_settings(|settings| settings.prompts.retain(|prompt| !is_obeyed(prompt)));
        }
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
        if self.saver.is_touched() {
            daily::keep(cx, ticket, &record);
        }
        self.saver.forget(&mut cx.store);
        cx.play(if is_best || record.done { Sound::Win } else { Sound::Loss });
        if is_best { Verdict::NewBest } else { Verdict::Ended }
    }

    fn restart(&mut self, cx: &mut Context) {
        let ticket = self.ticket();
        if daily::leads_to_today(cx, ticket.terms) {
            return;
        }
        self.saver.give_up(&mut cx.store, &ticket, None);
        let fresh = cx.again(ticket.config(), ticket.terms, ticket.kept_seed());
        *self = Play::after_countdown(cx, Ticket { raced: ticket.raced, ..fresh }, RESTART_BEATS);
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
        self.note_obedience(cx, None);
        if let Some(race) = &mut self.race {
            race.note(self.game.own().state());
        }
        if self.game.ended().is_some() {
            let mut ticket = self.ticket();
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
                    self.note_obedience(cx, Some(action));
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
            self.saver.save(&mut cx.store, &self.ticket(), None);
        }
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
