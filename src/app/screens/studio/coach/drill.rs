//! What the three trainers share: a position to play from, marks on its board, and a line of feedback.

use tetris_core::{Action, Game, Lock, Piece, Setup};

use crate::app::clock::Clock;
use crate::app::context::Cx;
use crate::app::dom::{El, el};
use crate::app::input::Control;
use crate::app::screens::Screen;
use crate::app::screens::studio::{Tone, explain, set_status};
use crate::app::session::Session;
use crate::app::stage::Stage;
use crate::app::text;
use crate::cells::Style;
use crate::js::Js;

const PANEL: &str = "#trainer";

pub struct Drill {
    session: Session,
    pub marks: Vec<(Piece, Style)>,
    /// Once set, the piece no longer moves, and a hard drop goes on instead.
    pub is_settled: bool,
}

impl Drill {
    pub fn new(cx: &Cx, setup: Setup) -> Result<Drill, String> {
        let mut session = Session::start(setup.validate().map_err(explain)?, cx.now);
        session.advance(cx);
        Ok(Drill { session, marks: Vec::new(), is_settled: false })
    }

    pub fn game(&self) -> &Game {
        &self.session.game
    }

    /// Back to its position, with its marks.
    pub fn reset(&mut self, cx: &Cx) {
        let setup = Setup { held: None, ..self.game().state().config().setup().clone() };
        if let Ok(fresh) = Drill::new(cx, setup) {
            *self = Drill { marks: std::mem::take(&mut self.marks), ..fresh };
        }
    }
}

pub fn say(message: &str, tone: Tone) {
    set_status(PANEL, message, tone);
}

pub fn set_task(task: &str) {
    el(PANEL).find(".task").text(task);
}

/// A trainer's own decisions.
pub trait Lesson {
    /// The name of its page.
    const NAME: &str;

    fn drill(&self) -> &Drill;
    fn drill_mut(&mut self) -> &mut Drill;

    /// Writes the task, and the feedback as it stands.
    fn introduce(&mut self, cx: &mut Cx);

    fn allows(&self, _action: Action) -> bool {
        true
    }

    fn judge(&mut self, cx: &mut Cx, lock: Lock);
    fn retry(&mut self, cx: &mut Cx);
    fn reveal(&mut self, cx: &mut Cx);
    fn next(&mut self, cx: &mut Cx);

    /// What a hard drop does once the drill is settled.
    fn go_on(&mut self, cx: &mut Cx) {
        self.next(cx);
    }

    fn hear(&mut self, _cx: &mut Cx, _kind: &str, _message: &Js) {}
}

pub struct Trainer<L> {
    lesson: L,
    stage: Stage,
}

impl<L: Lesson> From<L> for Trainer<L> {
    fn from(lesson: L) -> Trainer<L> {
        Trainer { lesson, stage: Stage::default() }
    }
}

impl<L: Lesson> Screen for Trainer<L> {
    fn show(&mut self, cx: &mut Cx) {
        self.stage =
            Stage::open(cx, self.lesson.drill().game().state().config(), "trainer player clock", &[]);
        el("#game h1").text(text::named("page", L::NAME));
        say("", Tone::Plain);
        self.lesson.introduce(cx);
    }

    fn advance(&mut self, cx: &mut Cx) {
        self.lesson.drill_mut().session.advance(cx);
    }

    fn draw(&mut self, cx: &mut Cx) -> Option<f64> {
        let Drill { session, marks, .. } = self.lesson.drill_mut();
        self.stage.play(cx, session, marks)
    }

    fn clock(&mut self) -> Option<&mut Clock> {
        Some(&mut self.lesson.drill_mut().session.clock)
    }

    fn game(&self) -> Option<&Game> {
        Some(self.lesson.drill().game())
    }

    fn takes(&self, _cx: &Cx, _control: Control) -> bool {
        true
    }

    fn act(&mut self, cx: &mut Cx, action: Action, pressed: bool) {
        if pressed && (self.lesson.drill().is_settled || !self.lesson.allows(action)) {
            return if action == Action::HardDrop {
                self.lesson.go_on(cx)
            };
        }
        let session = &mut self.lesson.drill_mut().session;
        let pieces = session.game.state().pieces();
        session.act(action, pressed);
        if let Some(&lock) =
            session.game.state().last_lock().filter(|_| session.game.state().pieces() > pieces)
        {
            self.lesson.judge(cx, lock);
        }
    }

    fn command(&mut self, cx: &mut Cx, name: &str, _button: &El) {
        match name {
            "undo" | "restart" => self.lesson.retry(cx),
            "hint" => self.lesson.reveal(cx),
            "next" | "redo" => self.lesson.next(cx),
            _ => {}
        }
    }

    fn hear(&mut self, cx: &mut Cx, kind: &str, value: Js) {
        self.lesson.hear(cx, kind, &value);
    }
}
