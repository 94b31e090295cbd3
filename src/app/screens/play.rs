//! One player's game, from the countdown to its end.

use tetris_core::{Action, Game, Mode, Ms};

use super::Screen;
use super::result::NEW_BEST;
use crate::app::clock::Clock;
use crate::app::context::Cx;
use crate::app::dom::El;
use crate::app::input::Control;
use crate::app::route::{Page, Route, Ticket};
use crate::app::session::Session;
use crate::app::sound::Phrase;
use crate::app::stage::{BEAT_MS, Stage, figures};
use crate::app::storage::records::{self, Record};
use crate::app::storage::saved_game;

pub const FIRST_BEATS: Ms = 3;
/// Long enough to read the queue and charge a direction, and no longer.
const RESTART_BEATS: Ms = 1;
/// In case the tab dies unannounced. A long game, which takes longer to write, is saved less often.
const AUTOSAVE_MS: Ms = 2000;

pub struct Play {
    session: Session,
    stage: Stage,
    next_save: Ms,
    has_ended: bool,
    #[cfg(feature = "full")]
    hint: super::studio::Hint,
}

impl Play {
    pub fn new(cx: &Cx, ticket: Ticket, beats: Ms) -> Play {
        let countdown =
            if ticket.terms.skips_countdown && ticket.replay.end() == 0 { 0 } else { beats * BEAT_MS };
        Play {
            session: Session::new(ticket, countdown, cx.now),
            stage: Stage::default(),
            next_save: 0,
            has_ended: false,
            #[cfg(feature = "full")]
            hint: Default::default(),
        }
    }

    fn end(&mut self, cx: &mut Cx) {
        self.has_ended = true;
        let game = &self.session.game;
        saved_game::forget(&cx.store, game);
        let record = Record::of(game, self.session.terms.ranked);
        let is_best = record.pieces > 0 && records::keep(&cx.store, &record);
        cx.sound.play(if is_best || record.reached_goal { Phrase::WIN } else { Phrase::LOSS });
        cx.replace(Route {
            page: Page::Result,
            ticket: Some(self.session.ticket()),
            text: if is_best { NEW_BEST } else { "" }.into(),
        });
    }

    fn follow_game(&mut self, cx: &mut Cx) {
        let state = self.session.game.state();
        if !state.is_playing() && !self.has_ended {
            self.end(cx);
        }
    }

    #[cfg(feature = "full")]
    pub fn ask_for_hint(&mut self, cx: &mut Cx) {
        self.session.terms.ranked = false;
        self.hint.ask(cx, &self.session.game);
    }

    /// The engine is in the full module, which takes the game over and then asks.
    #[cfg(not(feature = "full"))]
    fn ask_for_hint(&mut self, cx: &mut Cx) {
        cx.replace(Route::with_ticket(Page::Hint, self.session.ticket()));
    }
}

impl Screen for Play {
    fn show(&mut self, cx: &mut Cx) {
        let config = self.session.game.state().config();
        let parts =
            if self.takes(cx, Control::Hint) { "play player clock hint" } else { "play player clock" };
        self.stage = Stage::open(cx, config, parts, figures::live(config.mode()));
    }

    fn advance(&mut self, cx: &mut Cx) {
        self.session.advance(cx);
        self.follow_game(cx);
    }

    fn draw(&mut self, cx: &mut Cx) -> Option<f64> {
        #[cfg(feature = "full")]
        let marks = self.hint.marks(self.session.game.state());
        #[cfg(not(feature = "full"))]
        let marks = [];
        let wake = self.stage.play(cx, &mut self.session, &marks);
        let replay = self.session.game.replay();
        if replay.end() >= self.next_save && saved_game::is_touched(&self.session.game) {
            self.next_save = replay.end() + AUTOSAVE_MS + replay.inputs().len() as Ms;
            self.suspend(cx);
        }
        wake
    }

    fn clock(&mut self) -> Option<&mut Clock> {
        Some(&mut self.session.clock)
    }

    fn game(&self) -> Option<&Game> {
        Some(&self.session.game)
    }

    fn has_ended(&self) -> bool {
        self.has_ended
    }

    fn takes(&self, _cx: &Cx, control: Control) -> bool {
        match control {
            Control::Hint => self.session.game.state().config().mode() == Mode::Zen,
            Control::Undo | Control::Redo => false,
            _ => true,
        }
    }

    fn act(&mut self, cx: &mut Cx, action: Action, pressed: bool) {
        self.session.act(action, pressed);
        self.follow_game(cx);
    }

    fn command(&mut self, cx: &mut Cx, name: &str, _button: &El) {
        match name {
            "restart" if !self.has_ended => {
                saved_game::forget(&cx.store, &self.session.game);
                *self = Play::new(
                    cx,
                    cx.again(self.session.game.state().config(), self.session.terms),
                    RESTART_BEATS,
                );
                self.show(cx);
                self.advance(cx);
            }
            "finish" => self.end(cx),
            "hint" => self.ask_for_hint(cx),
            _ => {}
        }
    }

    #[cfg(feature = "full")]
    fn hear(&mut self, _cx: &mut Cx, kind: &str, value: crate::js::Js) {
        self.hint.hear(kind, &value, self.session.game.state());
    }

    fn suspend(&mut self, cx: &mut Cx) {
        if !self.has_ended && saved_game::is_touched(&self.session.game) {
            saved_game::save(&cx.store, &self.session.game, self.session.terms, "");
        }
    }

    fn route(&self) -> Option<Route> {
        Some(Route::with_ticket(Page::Play, self.session.ticket()))
    }
}
