//! Playing the end of a lost round again, with the garbage coming just as it came.

use std::collections::VecDeque;

use tetris_coach::report::{Figures, Timeline};
use tetris_core::modern::Batch;
use tetris_core::{Playback, Replay, State};
use tetris_play::game::{Conditions, FIRST_BEATS, GameSpec, Match, Pausing, Seat};
use tetris_play::input::{Control, Focus};
use tetris_play::sound::Sound;
use tetris_play::words::{Message, Status, Tone, text};

use super::screen::{Commands, Screen};
use crate::context::Context;
use crate::context::effect::Effect;
use crate::context::route::{Navigation, Route};
use crate::engine::{BotLevel, BotSettings};
use crate::stats::causes;
use crate::store::coach::Coach;
use crate::store::lost_round::LostRound;
use crate::store::ownership::Owner;
use crate::store::series::{Series, Standing};

/// The attack a piece, in hundredths, from which the bot of each level from 3 up is a fair stand-in.
const ATTACK_OF_LEVELS: [u64; 3] = [30, 55, 77];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Next,
    /// Goes on against the bot, from the board that has survived.
    PlayOn,
    Discard,
}

/// One try at a moment.
pub struct Attempt {
    pub game: Match,
    garbage: VecDeque<Batch>,
    /// The winner's game, as it really went.
    rival: Playback,
    /// Whether the player has survived, once that is decided.
    pub has_survived: Option<bool>,
}

impl Attempt {
    fn new(cx: &Context, LostRound { moment, rival, .. }: &LostRound) -> Attempt {
        let position = moment.first_position();
        let conditions = Conditions { borrowed: position.state().pieces(), ..Conditions::default() };
        let seat = Seat::keys(GameSpec::resumed(position.replay().clone(), conditions));
        let mut rival = Playback::new(rival.clone());
        rival.seek(moment.start);
        Attempt {
            game: Match::solo(seat, Pausing::Always, FIRST_BEATS, cx.now),
            garbage: moment.garbage().collect(),
            rival,
            has_survived: None,
        }
    }

    pub fn rival(&self) -> &State {
        self.rival.state()
    }

    fn advance(&mut self, cx: &Context) {
        self.game.advance(cx.player_input());
        let now = self.game.own().state().time();
        self.rival.seek(now);
        while let Some((batch, game)) =
            self.garbage.pop_front_if(|batch| batch.received <= now).zip(self.game.own_game_mut())
        {
            _ = game.receive(batch.lines.into(), batch.hole.into(), now);
        }
    }
}

pub struct MomentScreen {
    round: LostRound,
    to_come: VecDeque<LostRound>,
    pub attempt: Attempt,
    /// Counts the tries at every moment so far.
    pub attempts: u32,
    is_first_try: bool,
    /// Only the player's own moments are kept to come back.
    pub is_own: bool,
    /// Whether the player's waiting puzzles come after the last moment.
    leads_to_puzzles: bool,
}

/// Returns the bot that plays most as the winner did: at their pace, and with about their attack a piece.
fn stand_in(rival: &Replay) -> BotSettings {
    let figures = Figures::of(&Timeline::of(rival));
    let level = 2 + ATTACK_OF_LEVELS.partition_point(|&least| figures.attack_a_piece() >= Some(least));
    BotSettings::new(
        BotLevel::from(level as u32),
        figures.ms.checked_div(figures.pieces).map(|pace| pace as u32),
    )
}

impl MomentScreen {
    pub(super) fn new(cx: &Context, rounds: Vec<LostRound>, owner: Owner) -> Result<MomentScreen, Message> {
        let mut to_come = VecDeque::from(rounds);
        let round = to_come.pop_front().ok_or(text::PUZZLES_NONE)?;
        let (attempt, is_own) = (Attempt::new(cx, &round), owner != Owner::Other);
        Ok(MomentScreen {
            round,
            to_come,
            attempt,
            attempts: 0,
            is_first_try: true,
            is_own,
            leads_to_puzzles: false,
        })
    }

    pub(super) fn before_puzzles(self) -> MomentScreen {
        MomentScreen { leads_to_puzzles: true, ..self }
    }

    pub fn has_next(&self) -> bool {
        !self.to_come.is_empty() || self.leads_to_puzzles
    }

    pub fn task(&self) -> Message {
        Message::Joined(" ", vec![causes::describe(&self.round.cause), causes::advice(self.round.cause.kind)])
    }

    pub fn status(&self) -> Option<Status> {
        let left = self.round.moment.end().saturating_sub(self.attempt.game.own().state().time());
        match self.attempt.has_survived {
            Some(true) => Tone::Good.of(text::MOMENT_SURVIVED),
            Some(false) => Tone::Bad.of(text::MOMENT_LOST),
            None if left == 0 => Tone::Plain.of(text::MOMENT_WAITING),
            None => Tone::Plain.of(text::MOMENT_LEFT.with([Message::number(left.div_ceil(1000))])),
        }
    }

    fn start(&mut self, cx: &Context) {
        (self.attempt, self.attempts) = (Attempt::new(cx, &self.round), self.attempts + 1);
    }

    fn conclude(&mut self, cx: &mut Context, has_survived: bool) {
        self.attempt.has_survived = Some(has_survived);
        self.attempt.game.finish();
        cx.play(if has_survived { Sound::Win } else { Sound::Loss });
        cx.guard.raise(cx.now);
        let outcome = self.status().map(|status| Effect::Announce(status.message));
        outcome.into_iter().for_each(|effect| cx.request(effect));
        if self.is_own && has_survived && self.is_first_try {
            cx.store.update(|coach: &mut Coach| coach.close_lost_round(&self.round));
        }
    }

    fn next(&mut self, cx: &mut Context) {
        if self.is_own {
            cx.store.update(|coach: &mut Coach| coach.put_off_lost_round(&self.round));
        }
        if let Some(round) = self.to_come.pop_front() {
            (self.round, self.is_first_try) = (round, true);
            return self.start(cx);
        }
        let puzzles = cx.store.load::<Coach>().waiting(&cx.store.load());
        if self.leads_to_puzzles && !puzzles.is_empty() {
            cx.go(Navigation::Replace(Route::Retry(puzzles, Owner::Player { borrowed: 0 })));
        } else {
            cx.go(Navigation::Back);
        }
    }

    fn play_on(&self) -> Route {
        let (rival, now) = (&self.round.rival, self.attempt.game.own().state().time());
        let series = Series {
            rival: Some(rival.game_at(rival.end().min(now)).replay().clone()),
            ..Series::new(Standing::new(stand_in(rival), 1))
        };
        let mut spec = self.attempt.game.own().spec();
        spec.conditions.borrowed = self.attempt.game.own().state().pieces();
        Route::Versus(spec, series)
    }
}

impl Screen for MomentScreen {
    fn advance(&mut self, cx: &mut Context) {
        self.attempt.advance(cx);
        let state = self.attempt.game.own().state();
        if self.attempt.has_survived.is_none()
            && (!state.is_playing() || self.round.moment.is_survived(state))
        {
            self.conclude(cx, state.is_playing());
        }
    }

    fn next_wake(&self) -> Option<f64> {
        let next = self.attempt.garbage.front().filter(|_| self.attempt.has_survived.is_none())?;
        self.attempt.game.clock().page_time(next.received)
    }

    fn takes(&self, _cx: &Context, control: Control, _focus: Focus) -> bool {
        matches!(control, Control::Action(_) | Control::Restart | Control::Undo | Control::Pause)
    }

    fn control(&mut self, cx: &mut Context, control: Control, pressed: bool) {
        match control {
            Control::Action(action) => _ = self.attempt.game.act(action, pressed),
            Control::Restart | Control::Undo => {
                self.is_first_try = false;
                self.start(cx);
            }
            _ => {}
        }
    }

    fn stage(&self) -> Option<&Match> {
        Some(&self.attempt.game)
    }

    fn stage_mut(&mut self) -> Option<&mut Match> {
        Some(&mut self.attempt.game)
    }
}

impl Commands for MomentScreen {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, command: Command) {
        if cx.guard.blocks_button(cx.now) {
            return;
        }
        cx.guard.raise(cx.now);
        match command {
            Command::Next => self.next(cx),
            Command::PlayOn if self.attempt.has_survived == Some(true) => {
                cx.go(Navigation::Open(self.play_on()))
            }
            Command::PlayOn => {}
            Command::Discard => {
                cx.store.update(|coach: &mut Coach| coach.close_lost_round(&self.round));
                self.next(cx);
            }
        }
    }
}
