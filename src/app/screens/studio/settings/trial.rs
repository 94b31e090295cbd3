//! The small board on which handling can be tried.

use tetris_core::{Action, Error, Mode, Setup};

use crate::app::context::Cx;
use crate::app::dom::{self, el};
use crate::app::input::Control;
use crate::app::session::Session;
use crate::app::stage;
use crate::cells::Cells;

/// A stack with something to kick against.
const STACK: [&str; 3] = ["XX......XX", "X...XXXXXX", "XX.XXXXXXX"];

pub struct Trial {
    session: Session,
    cells: Cells,
    is_started: bool,
}

impl Trial {
    pub fn new(cx: &Cx) -> Result<Trial, Error> {
        let config =
            Setup { board: STACK.map(String::from).into(), queue: "T".into(), ..cx.setup(Mode::Zen) }
                .validate()?;
        stage::dress(&el("#trial"), &config);
        Ok(Trial { session: Session::start(config, cx.now), cells: Cells::default(), is_started: false })
    }

    pub fn has_focus() -> bool {
        dom::focused() == el("#trial .slot")
    }

    /// Pause leaves the board, since a gamepad has no Tab.
    pub fn leave_by(cx: &Cx, code: &str) -> bool {
        let is_leaving =
            Trial::has_focus() && cx.settings.bindings.control(code, None) == Some(Control::Pause);
        if is_leaving {
            el("#bindings button").focus();
        }
        is_leaving
    }

    pub fn advance(&mut self, cx: &Cx) {
        self.session.clock.advance(cx.now);
        self.session.advance(cx);
    }

    pub fn act(&mut self, action: Action, pressed: bool) {
        self.is_started = true;
        self.session.act(action, pressed);
    }

    /// It runs only while it is being played.
    pub fn draw(&mut self, cx: &Cx) -> Option<f64> {
        let state = self.session.game.state();
        self.cells.draw_game(state, cx.settings.ghost);
        cx.host.paint(&el("#trial canvas"), &self.cells);
        let is_in_use = self.is_started && (Trial::has_focus() || !state.down().is_empty());
        self.session.clock.page_time(state.next_due().filter(|_| is_in_use)?.min(state.time() + 250))
    }
}
