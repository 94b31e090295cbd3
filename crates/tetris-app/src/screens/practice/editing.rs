//! Practice's edits: each starts a new game from a new config.

use tetris_core::fumen::{self, Quiz};
use tetris_core::modern::{self, Tetromino};
use tetris_core::{Board, Error, Fault, Mode, Replay, Setup};

use super::Practice;
use super::diagram::OpenDiagram;
use crate::context::Context;
use crate::effect::{Clip, Effect};
use crate::link;

/// The game for a board as painted, and that board again if it has full rows, which clear as play starts.
pub fn start_from(setup: Setup, board: &Board) -> Result<(Replay, Option<Board>), Error> {
    let mut cleared = board.clone();
    let draft = (cleared.clear_full_rows() != 0).then(|| board.clone());
    Ok((Replay::new(Setup { board: cleared.rows(), ..setup }.validate()?), draft))
}

impl Practice {
    /// The piece in play and the next ones, and the one that is held.
    pub fn pieces_in_view(&self) -> Quiz {
        let state = self.state();
        let queue = state.piece().copied().into_iter().chain(state.next());
        Quiz {
            queue: queue.filter_map(|piece| Tetromino::from_kind(piece.kind())).collect(),
            hold: state.modern().and_then(|modern| Tetromino::from_kind(modern.hold()?.kind())),
        }
    }

    fn position(&self, cx: &Context) -> Setup {
        let state = self.state();
        // A piece that found no room is no longer in play, but is still the first to come.
        if state.piece().is_none() && state.pieces() == 0 {
            return state.config().setup().clone();
        }
        state.practice_setup().unwrap_or_else(|| cx.setup(Mode::Practice))
    }

    fn edit_to(&mut self, cx: &mut Context, setup: Setup, board: &Board) -> Result<(), Error> {
        let (game, draft) = start_from(setup, board)?;
        self.history.add_edit(&game, draft);
        self.go_to(cx, game);
        Ok(())
    }

    pub(super) fn wipe(&mut self, cx: &mut Context) -> Result<(), Error> {
        self.edit_to(cx, self.position(cx), &modern::empty_board())
    }

    /// Starts a stroke, or goes on with one.
    pub(super) fn paint(&mut self, cx: &mut Context, cell: (i32, i32), is_start: bool) -> Result<(), Error> {
        let mut board = self.board().clone();
        if is_start {
            self.brush.put_down(&board, cell);
        }
        self.brush.drag(&mut board, cell);
        if board == *self.board() {
            return Ok(());
        }
        if !is_start {
            self.history.drop_last();
        }
        self.edit_to(cx, self.position(cx), &board)
    }

    pub(super) fn set_queue(&mut self, cx: &mut Context, letters: &str) -> Result<(), Error> {
        cx.notice = None;
        self.edit_to(
            cx,
            Setup { queue: letters.trim().to_owned(), ..self.position(cx) },
            &self.board().clone(),
        )
    }

    pub(super) fn set_hold(&mut self, cx: &mut Context, letter: &str) -> Result<(), Error> {
        let mut letters = letter.trim().chars();
        let (hold, None) = (letters.next(), letters.next()) else {
            return Err(Error::new(Fault::WrongCount, &[&"hold", &0, &1]));
        };
        cx.notice = None;
        self.edit_to(cx, Setup { hold, ..self.position(cx) }, &self.board().clone())
    }

    pub(super) fn import(&mut self, cx: &mut Context, code: &str) -> Result<(), Error> {
        self.diagram = Some(OpenDiagram::read(code)?);
        cx.notice = None;
        self.turn_page(cx, 0)
    }

    pub(super) fn turn_page(&mut self, cx: &mut Context, offset: isize) -> Result<(), Error> {
        let Some(diagram) = &mut self.diagram else { return Ok(()) };
        diagram.turn(offset);
        let (setup, board) = (diagram.setup(cx), diagram.page.board.clone());
        self.edit_to(cx, setup, &board)
    }

    pub(super) fn copy_diagram(&self, cx: &mut Context, as_link: bool) -> Result<(), Error> {
        let code = fumen::write(self.board(), &self.pieces_in_view())?;
        cx.request(Effect::Copy(if as_link { link::to_diagram(&code) } else { Clip::Text(code) }));
        Ok(())
    }
}
