//! Practice: no gravity, undo without limit, and a board that can be edited.

mod brush;
mod editing;
mod history;

use tetris_core::fumen::Diagram;
use tetris_core::{Action, Board, Game, Mode, Setup, State};

use self::brush::Brush;
use self::history::History;
use super::{Hint, Tone, explain, set_status};
use crate::app::clock::Clock;
use crate::app::context::Cx;
use crate::app::dom::{El, el};
use crate::app::input::Control;
use crate::app::route::{Page, Route, Terms, Ticket};
use crate::app::screens::Screen;
use crate::app::session::Session;
use crate::app::stage::{Stage, figures};
use crate::app::storage::saved_game::{self, SavedGame};
use crate::app::text;
use crate::cells::Style;
use crate::js::Js;

const PANEL: &str = "#practice";

pub struct Practice {
    session: Session,
    stage: Stage,
    history: History,
    /// Painted full rows stay in view until the first press.
    shows_draft: bool,
    brush: Brush,
    /// The imported diagram, and its page.
    diagram: Option<(Diagram, usize)>,
    hint: Hint,
}

/// Opens a moment of a modern game in Practice, with the player's own handling.
pub fn open_position(cx: &mut Cx, state: &State) {
    if let Some(setup) = state.practice_setup() {
        let config = Setup { handling: cx.settings.handling, ..setup }.validate();
        cx.follow(
            config.map(|config| Route::with_ticket(Page::Practice, Ticket::new(config, Terms::default()))),
        );
    }
}

impl Practice {
    pub fn new(cx: &Cx, ticket: Ticket) -> Practice {
        Practice::with_draft(cx, ticket, None)
    }

    pub fn from_diagram(cx: &Cx, code: &str) -> Result<Practice, String> {
        let diagram = Diagram::read(code).map_err(explain)?;
        let page = diagram.first_page();
        let (config, draft) =
            editing::start_from(editing::page_setup(cx, &page), &page.board).map_err(explain)?;
        Ok(Practice {
            diagram: Some((diagram, 0)),
            ..Practice::with_draft(cx, Ticket::new(config, Terms::default()), draft)
        })
    }

    fn with_draft(cx: &Cx, ticket: Ticket, draft: Option<Board>) -> Practice {
        Practice {
            history: History::new(&ticket.replay, draft),
            session: Session::with_config_kept(ticket, cx.now),
            stage: Stage::default(),
            shows_draft: true,
            brush: Brush::default(),
            diagram: None,
            hint: Hint::default(),
        }
    }

    /// After an undo, a redo or an edit.
    fn go_to(&mut self, cx: &mut Cx, game: Game) {
        self.session = Session::with_config_kept(
            Ticket { replay: game.replay().clone(), terms: self.session.terms },
            cx.now,
        );
        self.session.advance(cx);
        self.stage.forget_locks();
        self.shows_draft = true;
        self.hint = Hint::default();
        self.refresh();
    }

    fn refresh(&self) {
        let panel = el(PANEL);
        panel
            .find("[name=queue]")
            .set_value(&self.pieces_in_view().map(|piece| piece.letter()).collect::<String>());
        panel
            .find("[name=hold]")
            .set_value(&self.held_piece().map(|piece| piece.letter().to_string()).unwrap_or_default());
        panel.find("[data-do=undo]").set("aria-disabled", &(!self.history.can_go(-1)).to_string());
        panel.find("[data-do=redo]").set("aria-disabled", &(!self.history.can_go(1)).to_string());
        panel.find("[data-do=paint]").set("aria-pressed", &self.brush.cursor.is_some().to_string());
        match self.session.game.state().is_playing() {
            _ if self.brush.cursor.is_some() => set_status(PANEL, text::t("practice.painting"), Tone::Plain),
            true => set_status(PANEL, "", Tone::Plain),
            false => set_status(PANEL, text::t("practice.over"), Tone::Bad),
        }
    }

    fn step(&mut self, cx: &mut Cx, offset: isize) {
        let game = self.history.go(offset);
        self.go_to(cx, game);
    }

    fn paint_by_key(&mut self, cx: &mut Cx, cursor: (i32, i32), action: Action) {
        if action == Action::HardDrop {
            self.paint(cx, cursor, true);
            self.brush.lift();
        }
        self.brush.move_cursor(action);
    }
}

impl Screen for Practice {
    fn show(&mut self, cx: &mut Cx) {
        let config = self.session.game.state().config();
        self.stage = Stage::open(cx, config, "editor player clock", figures::live(config.mode()));
        self.show_page();
        self.refresh();
    }

    fn advance(&mut self, cx: &mut Cx) {
        self.session.advance(cx);
    }

    fn draw(&mut self, cx: &mut Cx) -> Option<f64> {
        let state = self.session.game.state();
        let is_editing = self.brush.cursor.is_some() || self.shows_draft && self.history.draft().is_some();
        if !is_editing {
            let marks = self.hint.marks(state);
            return self.stage.play(cx, &mut self.session, &marks);
        }
        let board = self.board().clone();
        self.stage.cells.draw_stack(state.config(), &board);
        state.piece().into_iter().for_each(|piece| self.stage.cells.add_piece(piece, Style::Falling));
        self.brush.draw_cursor(&mut self.stage.cells, &board);
        self.stage.draw_cells(cx, state, &self.session.tally);
        self.stage.pace(cx, &self.session.clock, None)
    }

    fn clock(&mut self) -> Option<&mut Clock> {
        Some(&mut self.session.clock)
    }

    fn game(&self) -> Option<&Game> {
        Some(&self.session.game)
    }

    fn takes(&self, _cx: &Cx, _control: Control) -> bool {
        true
    }

    fn act(&mut self, cx: &mut Cx, action: Action, pressed: bool) {
        if let Some(cursor) = self.brush.cursor.filter(|_| pressed) {
            return self.paint_by_key(cx, cursor, action);
        }
        self.shows_draft &= !pressed;
        let pieces = self.session.game.state().pieces();
        self.session.act(action, pressed);
        if self.session.game.state().pieces() > pieces {
            self.history.add_move(&self.session.game);
        }
        if pressed && matches!(action, Action::HardDrop | Action::Hold) {
            self.refresh();
            self.hint.follow(cx, &self.session.game);
        }
    }

    fn point(&mut self, cx: &mut Cx, at: (f64, f64), is_start: bool, is_finger: bool) -> bool {
        (!is_finger || self.brush.cursor.is_some()) && self.paint_at(cx, at, is_start)
    }

    fn command(&mut self, cx: &mut Cx, name: &str, _button: &El) {
        match name {
            "undo" => self.step(cx, -1),
            "redo" => self.step(cx, 1),
            "restart" => {
                let game = self.history.go_to_start_of_replay();
                self.go_to(cx, game);
            }
            "paint" => {
                self.brush.cursor = self.brush.cursor.xor(Some((4, 0)));
                self.refresh();
            }
            "lift" => self.brush.lift(),
            "wipe" => self.wipe(cx),
            "hint" => self.hint.ask(cx, &self.session.game),
            "perfect" => self.hint.ask_for_perfect_clear(cx, &self.session.game),
            "earlier-page" => self.turn_page(cx, -1),
            "later-page" => self.turn_page(cx, 1),
            "copy" | "copy-diagram" => self.copy_diagram(cx, name == "copy"),
            _ => {}
        }
    }

    fn edit(&mut self, cx: &mut Cx, field: &El, is_final: bool) {
        if is_final {
            self.edit_field(cx, field);
        }
    }

    fn hear(&mut self, _cx: &mut Cx, kind: &str, value: Js) {
        self.hint.hear(kind, &value, self.session.game.state());
    }

    fn suspend(&mut self, cx: &mut Cx) {
        // A glance at a diagram must not cost the player a real game.
        let has_room =
            cx.store.load::<SavedGame>().ticket().is_none_or(|saved| saved.mode() == Mode::Practice);
        if has_room
            && (self.history.can_go(-1)
                || self.history.can_go(1)
                || saved_game::is_touched(&self.session.game))
        {
            saved_game::save(&cx.store, &self.session.game, self.session.terms, "");
        }
    }
}
