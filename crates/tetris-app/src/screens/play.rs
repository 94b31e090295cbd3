//! One player's game, from the countdown to its end.

use tetris_core::Action;
use tetris_play::cells::Mark;
use tetris_play::game::{FIRST_BEATS, GameSpec, Lead, Match, Pausing, RESTART_BEATS, Race, Seat};
use tetris_play::input::{Control, Focus, Prompt};

use super::daily;
use super::hint::GameHints;
use super::screen::{Commands, Screen};
use crate::context::Context;
use crate::context::route::{Navigation, Route, Verdict};
use crate::engine::Reply;
use crate::store::records::Record;
use crate::store::saved_game::Saver;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Finish,
}

pub struct Play {
    pub game: Match,
    /// The race against the past game in the second seat, if there is one.
    race: Option<Race>,
    hints: GameHints,
    saver: Saver,
    /// Set once the game has ended and been recorded.
    verdict: Option<Verdict>,
}

impl Play {
    pub(super) fn new(cx: &Context, spec: GameSpec) -> Play {
        let beats = spec.countdown(FIRST_BEATS);
        Play::after_countdown(cx, spec, beats)
    }

    pub(crate) fn after_countdown(cx: &Context, mut spec: GameSpec, beats: u32) -> Play {
        spec.conditions.daily = spec.conditions.daily.or_else(|| daily::day_of(cx, &spec));
        let saver = cx.saver(&spec);
        let raced = spec.raced.as_deref();
        let race = raced.map(|rival| Race::new(&spec.replay, rival));
        let others = raced.cloned().map(Seat::recorded).into_iter().collect();
        let game = Match::new(Seat::keys(spec), others, Pausing::Always, beats, cx.now);
        Play { game, race, hints: GameHints::default(), saver, verdict: None }
    }

    fn spec(&self) -> GameSpec {
        GameSpec {
            raced: self.rival().map(|rival| Box::new(rival.replay().clone())),
            ..self.game.own().spec()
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

    /// Takes away the prompts that this action, or the lines cleared, have answered.
    fn dismiss_followed_prompts(&self, cx: &mut Context, action: Option<Action>) {
        let state = self.game.own().state();
        let is_followed = |prompt: &Prompt| prompt.is_followed(state, action);
        if cx.settings.prompts.iter().any(is_followed) {
            cx.change_settings(|settings| settings.prompts.retain(|prompt| !is_followed(prompt)));
        }
    }

    pub fn marks(&self) -> Vec<Mark> {
        self.hints.marks(self.game.own().state())
    }

    /// The Daily is the same test for everyone, so it has none.
    pub fn has_hints(&self) -> bool {
        self.game.own().conditions().is_some_and(|conditions| conditions.daily.is_none())
    }

    fn record(&mut self, cx: &mut Context, spec: &GameSpec) -> Verdict {
        let state = self.game.own().state();
        let record = Record::new(state, spec.conditions, cx.device.date()).with_replay(&spec.replay);
        let is_best = record.pieces > 0 && self.saver.is_touched() && cx.keep_record(&record);
        if self.saver.is_touched() {
            daily::keep(cx, spec, &record);
        }
        self.saver.forget(&mut cx.store);
        let verdict = Verdict::of(&record, is_best);
        cx.play(record.sound(verdict == Verdict::NewBest));
        verdict
    }

    fn restart(&mut self, cx: &mut Context) {
        let spec = self.spec();
        if daily::leads_to_today(cx, spec.conditions) {
            return;
        }
        self.saver.give_up(&mut cx.store, &spec, None);
        let fresh = cx.again(spec.config(), spec.conditions, spec.kept_seed());
        let beats = fresh.countdown(RESTART_BEATS);
        *self = Play::after_countdown(cx, GameSpec { raced: spec.raced, ..fresh }, beats);
    }

    fn ask_for_hint(&mut self, cx: &mut Context) {
        let is_ranked = self.game.own().conditions().is_some_and(|conditions| conditions.ranked);
        if self.hints.press(cx, self.game.own(), is_ranked) && is_ranked {
            self.game.own_mut().conditions_mut().into_iter().for_each(|conditions| conditions.ranked = false);
            self.saver.touch();
        }
    }
}

impl Screen for Play {
    fn advance(&mut self, cx: &mut Context) {
        self.game.advance(cx.player_input());
        self.dismiss_followed_prompts(cx, None);
        self.hints.advance(cx, self.game.own());
        if let Some(race) = &mut self.race {
            race.note(self.game.own().state());
        }
        if self.game.ended().is_some() {
            let mut spec = self.spec();
            // A game that nobody touched is not kept, and so sets no record.
            spec.conditions.ranked &= self.saver.is_touched() || self.verdict.is_some();
            let verdict = self.verdict.take().unwrap_or_else(|| self.record(cx, &spec));
            self.verdict = Some(verdict.clone());
            cx.go(Navigation::Replace(Route::Result(spec, verdict)));
        }
    }

    fn receive(&mut self, cx: &mut Context, reply: &Reply) {
        self.hints.receive(cx, reply, self.game.own().state());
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
                    self.dismiss_followed_prompts(cx, Some(action));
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
            self.saver.save(&mut cx.store, &self.spec(), None);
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
