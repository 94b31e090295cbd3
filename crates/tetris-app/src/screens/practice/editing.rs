//! Practice's edits: each starts a new game from a new config.

use tetris_core::fumen::{self, Quiz};
use tetris_core::modern::{self, Batch, Tetromino};
use tetris_core::{Board, Error, Fault, Mode, Replay, Setup};
use tetris_play::words::{Message, text};

use super::Practice;
use super::diagram::OpenDiagram;
use super::pattern::QueuePattern;
use crate::context::effect::{Clip, Effect};
use crate::context::{Context, link};

const MOST_GARBAGE: u8 = 40;
/// Garbage that the player asks for has a new hole after every so many rows.
const ROWS_A_HOLE: u8 = 4;

/// Returns the game for a painted board. Full rows clear as play starts, so a board that has any is returned too.
pub fn start_from(setup: Setup, board: &Board) -> Result<(Replay, Option<Board>), Error> {
    let mut cleared = board.clone();
    let draft = (cleared.clear_full_rows() != 0).then(|| board.clone());
    Ok((Replay::new(Setup { board: cleared.rows(), ..setup }.validate()?), draft))
}

impl Practice {
    /// How many of the pieces that the player chose are still to be played.
    fn chosen_left(&self) -> usize {
        let state = self.state();
        let has_filled_hold = state.config().setup().hold.is_none()
            && state.modern().is_some_and(|modern| modern.hold().is_some());
        self.history.chosen().saturating_sub(state.pieces() as usize + usize::from(has_filled_hold))
    }

    /// Returns the held piece, and the queue: the piece in play, the previews and all that the player chose beyond them.
    pub fn known_pieces(&self) -> Quiz {
        let mut pieces = self.pieces_in_view();
        if let Some(setup) = self.state().practice_setup().filter(|_| self.chosen_left() > pieces.queue.len())
        {
            pieces.queue =
                setup.queue.chars().take(self.chosen_left()).filter_map(Tetromino::from_letter).collect();
        }
        pieces
    }

    fn pieces_in_view(&self) -> Quiz {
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

    /// Starts a new game on `board`, as one edit. With no `queue`, the pieces to come stay as they are. So does waiting garbage.
    fn edit_to(
        &mut self,
        cx: &mut Context,
        setup: Setup,
        queue: Option<String>,
        board: &Board,
    ) -> Result<(), Error> {
        let waiting = self.state().modern().map_or_else(Vec::new, |modern| modern.batches().collect());
        self.start_anew(cx, setup, queue, board, waiting)
    }

    fn start_anew(
        &mut self,
        cx: &mut Context,
        mut setup: Setup,
        queue: Option<String>,
        board: &Board,
        waiting: Vec<Batch>,
    ) -> Result<(), Error> {
        let is_chosen = queue.is_some();
        setup.queue = queue.unwrap_or(setup.queue);
        setup.scoring = self.state().config().setup().scoring;
        let (game, draft) = start_from(setup, board)?;
        let game = Replay::with_garbage(game.config().clone(), waiting);
        let chosen = if is_chosen { game.config().setup().queue.len() } else { self.chosen_left() };
        self.pattern.take_if(|pattern| !is_chosen && self.history.edits() < pattern.since);
        self.history.add_edit(&game, chosen, draft);
        self.go_to(cx, game);
        Ok(())
    }

    pub(super) fn wipe(&mut self, cx: &mut Context) -> Result<(), Error> {
        if self.board().stack_height() > 0 {
            self.put_aside(cx);
        }
        self.start_anew(cx, self.position(cx), None, &modern::empty_board(), Vec::new())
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
        self.edit_to(cx, self.position(cx), None, &board)
    }

    pub(super) fn set_queue(&mut self, cx: &mut Context, letters: &str) -> Result<(), Error> {
        cx.notices.current = None;
        if QueuePattern::is_meant(letters) {
            return match QueuePattern::read(letters, self.history.edits() + 1) {
                Ok(pattern) => {
                    let queue = self.pattern.insert(pattern).draw(cx.device.random());
                    self.edit_to(cx, self.position(cx), Some(queue), &self.board().clone())
                }
                Err(words) => {
                    cx.warn(words);
                    Ok(())
                }
            };
        }
        self.pattern = None;
        let known: String = self.known_pieces().queue.iter().map(|piece| piece.letter()).collect();
        if letters.trim().eq_ignore_ascii_case(&known) {
            return Ok(());
        }
        self.edit_to(cx, self.position(cx), Some(letters.trim().to_owned()), &self.board().clone())
    }

    /// Goes back to the latest edit, and deals other pieces.
    pub(super) fn shuffle(&mut self, cx: &mut Context) -> Result<(), Error> {
        self.restart(cx);
        let seed = cx.device.random();
        let queue = self.pattern_in_use().map_or_else(String::new, |pattern| pattern.draw(seed));
        self.edit_to(cx, Setup { seed, ..self.position(cx) }, Some(queue), &self.board().clone())
    }

    fn pattern_in_use(&self) -> Option<&QueuePattern> {
        self.pattern.as_ref().filter(|pattern| self.history.edits() >= pattern.since)
    }

    /// Returns the queue pattern in use, as it was typed.
    pub fn pattern(&self) -> Option<&str> {
        Some(&self.pattern_in_use()?.text)
    }

    pub(super) fn set_hold(&mut self, cx: &mut Context, letter: &str) -> Result<(), Error> {
        let mut letters = letter.trim().chars();
        let (hold, None) = (letters.next(), letters.next()) else {
            return Err(Error::new(Fault::WrongCount, &[&"hold", &0, &1]));
        };
        cx.notices.current = None;
        self.edit_to(cx, Setup { hold, ..self.position(cx) }, None, &self.board().clone())
    }

    /// Sets how many rows of garbage are waiting. They rise after the next piece that clears nothing.
    pub(super) fn set_garbage(&mut self, cx: &mut Context, typed: &str) -> Result<(), Error> {
        let rows = if typed.trim().is_empty() { Some(0) } else { typed.trim().parse().ok() };
        let Some(rows) = rows.filter(|&rows| rows <= MOST_GARBAGE) else {
            cx.warn(Message::about(
                text::PRACTICE_GARBAGE.into(),
                Error::new(Fault::OutOfRange, &[&"", &0, &MOST_GARBAGE]),
            ));
            return Ok(());
        };
        cx.notices.current = None;
        let batch = |done: u8| Batch {
            lines: (rows - done).min(ROWS_A_HOLE),
            hole: (cx.device.random() % modern::WIDTH as u32) as u8,
            received: 0,
        };
        let waiting = (0..rows).step_by(ROWS_A_HOLE.into()).map(batch).collect();
        self.start_anew(cx, self.position(cx), None, &self.board().clone(), waiting)
    }

    pub(super) fn import(&mut self, cx: &mut Context, code: &str) -> Result<(), Error> {
        self.diagram = Some(OpenDiagram::read(code)?);
        cx.notices.current = None;
        self.put_aside(cx);
        self.turn_page(cx, 0)
    }

    pub(super) fn turn_page(&mut self, cx: &mut Context, offset: isize) -> Result<(), Error> {
        let Some(diagram) = &mut self.diagram else { return Ok(()) };
        diagram.turn(offset);
        self.pattern = None;
        let (setup, board) = (diagram.setup(cx), diagram.page.board.clone());
        self.start_anew(cx, setup.clone(), Some(setup.queue), &board, Vec::new())
    }

    pub(super) fn copy_diagram(&self, cx: &mut Context, as_link: bool) -> Result<(), Error> {
        let code = fumen::write(self.board(), &self.pieces_in_view())?;
        cx.request(Effect::Copy(if as_link { link::to_diagram(&code) } else { Clip::Text(code) }));
        Ok(())
    }
}
