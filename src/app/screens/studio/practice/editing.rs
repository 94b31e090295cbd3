//! Practice's edits: each starts a new game from a new config.

use tetris_core::fumen::{self, Diagram, Quiz};
use tetris_core::modern::{self, Tetromino};
use tetris_core::{Board, Config, Error, Fault, Game, Mode, Setup};

use super::{Practice, brush};
use crate::app::context::Cx;
use crate::app::dom::{El, el};
use crate::app::{address, notice, text};

/// The config for a board as painted, and that board again if it has full rows, which clear as play starts.
pub fn start_from(setup: Setup, board: &Board) -> Result<(Config, Option<Board>), Error> {
    let mut cleared = board.clone();
    let draft = (cleared.clear_full_rows() != 0).then(|| board.clone());
    Ok((Setup { board: cleared.rows(), ..setup }.validate()?, draft))
}

/// A page's quiz gives the hold and the queue. With none, the page's own piece comes first.
pub fn page_setup(cx: &Cx, page: &fumen::Page) -> Setup {
    let own_piece = page.piece.and_then(|piece| Tetromino::from_kind(piece.kind()));
    let quiz = page.quiz().unwrap_or(Quiz { hold: None, queue: own_piece.into_iter().collect() });
    let queue = quiz.queue.iter().map(|piece| piece.letter()).collect();
    Setup { queue, hold: quiz.hold.map(Tetromino::letter), ..cx.setup(Mode::Practice) }
}

impl Practice {
    /// The board that the player sees.
    pub(super) fn board(&self) -> &Board {
        self.history.draft().filter(|_| self.shows_draft).unwrap_or(self.session.game.state().board())
    }

    fn position(&self, cx: &Cx) -> Setup {
        let (state, fresh) = (self.session.game.state(), cx.setup(Mode::Practice));
        // A piece that found no room is no longer in play, but is still the first to come.
        let is_untouched = state.piece().is_none() && state.pieces() == 0;
        if is_untouched { state.config().setup().clone() } else { state.practice_setup().unwrap_or(fresh) }
    }

    fn edit_to(&mut self, cx: &mut Cx, setup: Setup, board: &Board) {
        match start_from(setup, board) {
            Ok((config, draft)) => {
                let game = Game::new(config);
                self.history.add_edit(&game, draft);
                self.go_to(cx, game);
            }
            Err(error) => notice::warn(&text::explain(&error)),
        }
    }

    pub(super) fn wipe(&mut self, cx: &mut Cx) {
        self.edit_to(cx, self.position(cx), &modern::empty_board());
    }

    /// Starts a stroke, or goes on with one.
    pub(super) fn paint(&mut self, cx: &mut Cx, cell: (i32, i32), is_start: bool) {
        let mut board = self.board().clone();
        if is_start {
            self.brush.put_down(&board, cell);
        }
        self.brush.drag(&mut board, cell);
        if board != *self.board() {
            let setup = self.position(cx);
            if !is_start {
                self.history.drop_last();
            }
            self.edit_to(cx, setup, &board);
        }
    }

    pub(super) fn paint_at(&mut self, cx: &mut Cx, point: (f64, f64), is_start: bool) -> bool {
        let cell = brush::cell_under(point, &self.stage.cells).filter(|_| is_start || self.brush.is_down());
        cell.inspect(|&cell| self.paint(cx, cell, is_start)).is_some()
    }

    pub(super) fn edit_field(&mut self, cx: &mut Cx, field: &El) {
        let (value, board, mut setup) = (field.value(), self.board().clone(), self.position(cx));
        match (field.attr("name").as_str(), value.trim()) {
            ("queue", queue) => setup.queue = queue.to_owned(),
            ("hold", "") => setup.hold = None,
            ("hold", letter) if letter.chars().count() == 1 => setup.hold = letter.chars().next(),
            ("hold", _) => {
                return notice::warn(&text::explain(&Error::new(Fault::WrongCount, &[&"hold", &0, &1])));
            }
            ("diagram", "") => return,
            ("diagram", code) => return self.import(cx, code, field),
            _ => return el("#stage").focus(),
        }
        notice::clear();
        self.edit_to(cx, setup, &board);
        el("#stage").focus();
    }

    fn import(&mut self, cx: &mut Cx, code: &str, field: &El) {
        match Diagram::read(code) {
            Ok(diagram) => {
                notice::clear();
                field.set_value("");
                self.diagram = Some((diagram, 0));
                self.turn_page(cx, 0);
                el("#stage").focus();
            }
            Err(error) => notice::warn(&text::explain(&error)),
        }
    }

    pub(super) fn turn_page(&mut self, cx: &mut Cx, offset: isize) {
        let Some((diagram, index)) = &mut self.diagram else { return };
        *index = index.saturating_add_signed(offset).min(diagram.page_count() - 1);
        let Some(page) = diagram.pages().nth(*index) else { return };
        self.edit_to(cx, page_setup(cx, &page), &page.board);
        self.show_page();
    }

    pub(super) fn show_page(&self) {
        let (panel, diagram) = (el("#practice"), self.diagram.as_ref());
        let page = diagram.and_then(|(diagram, index)| diagram.pages().nth(*index));
        panel.find(".comment").text(&page.map(|page| page.comment).unwrap_or_default());
        panel.find(".pages").show(diagram.is_some_and(|(diagram, _)| diagram.page_count() > 1));
        if let Some((diagram, index)) = diagram {
            panel
                .find(".pages output")
                .text(&text::fill("practice.page", &[&(index + 1), &diagram.page_count()]));
        }
    }

    /// The pieces in view: the one in play, and the next ones.
    pub(super) fn pieces_in_view(&self) -> impl Iterator<Item = Tetromino> {
        let state = self.session.game.state();
        state
            .piece()
            .copied()
            .into_iter()
            .chain(state.next())
            .filter_map(|piece| Tetromino::from_kind(piece.kind()))
    }

    pub(super) fn held_piece(&self) -> Option<Tetromino> {
        Tetromino::from_kind(self.session.game.state().modern()?.hold()?.kind())
    }

    pub(super) fn copy_diagram(&self, cx: &Cx, as_link: bool) {
        match fumen::write(
            self.board(),
            &Quiz { hold: self.held_piece(), queue: self.pieces_in_view().collect() },
        ) {
            Ok(code) => cx.host.copy(&if as_link { address::link("f", &code) } else { code }),
            Err(error) => notice::warn(&text::explain(&error)),
        }
    }
}
