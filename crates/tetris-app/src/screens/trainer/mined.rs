//! What the rated puzzles and the timed run share: one mined puzzle on the board, and how it is judged.

use tetris_coach::puzzles::{Puzzle, PuzzleState, Theme};
use tetris_core::modern::Clear;
use tetris_core::{Board, Error, Lock, Mode};
use tetris_play::sound::Sound;
use tetris_play::words::{Message, Tone, text};

use super::drill::Drill;
use crate::context::Context;
use crate::engine::{Answer, Query, Reply, Request};
use crate::store::training::Training;

#[derive(Default)]
pub struct MinedPuzzle {
    /// It is `None` until the engine has sent the first puzzle.
    pub puzzle: Option<Puzzle>,
    pub query: Query,
    pub has_failed: bool,
}

fn tally(board: &Board, last: Clear) -> PuzzleState {
    PuzzleState::new(last, board.grey_rows(), board.stack_height())
}

/// Returns the empty board that is in view until the first puzzle has come.
pub fn waiting_drill(cx: &Context) -> Result<Drill, Error> {
    let drill = Drill::new(cx, cx.setup(Mode::Practice).validate()?);
    Ok(Drill { status: Tone::Plain.of(text::ENGINE_THINKING), ..drill })
}

/// Ends the try, with the sound of how it went.
pub fn settle(cx: &mut Context, drill: &mut Drill, is_solved: bool) {
    cx.play(if is_solved { Sound::BigClear { combo: 0 } } else { Sound::Garbage });
    drill.marks.clear();
    drill.is_settled = true;
}

impl MinedPuzzle {
    pub fn ask(&mut self, cx: &mut Context, drill: &mut Drill, theme: Option<Theme>, rating: u32) {
        let skipped = cx.store.load::<Training>().recent;
        self.query = cx.ask(Request::Puzzle { theme, rating, skipped, roll: cx.device.random() });
        drill.is_settled = true;
    }

    /// Returns whether the reply has put a new puzzle on the board.
    pub fn receive(&mut self, cx: &mut Context, drill: &mut Drill, reply: &Reply) -> bool {
        let Some(answer) = self.query.receive(reply) else { return false };
        if let Ok(Answer::Puzzle(puzzle)) = answer
            && let Ok(fresh) =
                puzzle.setup().validate().and_then(|position| Drill::with_stepped_drop(cx, &position))
        {
            cx.store.update(|training: &mut Training| training.see_puzzle(puzzle.id()));
            (*drill, self.puzzle) = (fresh, Some(puzzle.clone()));
            return true;
        }
        self.has_failed = true;
        false
    }

    pub fn goal_height(&self) -> Option<u32> {
        let puzzle = self.puzzle.as_ref().filter(|puzzle| puzzle.theme == Theme::Survive)?;
        Some((puzzle.rows.len() as u32).saturating_sub(puzzle.target))
    }

    pub fn task(&self) -> Message {
        let describe = |puzzle: &Puzzle| {
            let target = Message::number(self.goal_height().unwrap_or(puzzle.target));
            let goal = text::AIM_GROUP.find(puzzle.theme.key()).map(|goal| goal.with([target]));
            goal.into_iter()
                .chain([text::SOLVING_PIECES.with([Message::number(puzzle.solution.len())])])
                .collect()
        };
        Message::Joined(" ", self.puzzle.as_ref().map(describe).unwrap_or_default())
    }

    pub fn pieces_to_come(&self, drill: &Drill) -> usize {
        let pieces = self.puzzle.as_ref().map_or(0, |puzzle| puzzle.solution.len());
        pieces.saturating_sub(drill.state().pieces() as usize + 1)
    }

    /// Returns whether the puzzle is solved, or `None` while it is still open.
    pub fn verdict(&self, drill: &Drill, lock: &Lock) -> Option<bool> {
        let (puzzle, state) = (self.puzzle.as_ref()?, drill.state());
        let start = tally(state.config().board(), Clear::default());
        let is_solved = puzzle.theme.measure(start, tally(state.board(), lock.clear)) >= puzzle.target;
        let is_lost = state.pieces() as usize >= puzzle.solution.len()
            || !state.is_playing()
            || puzzle.theme == Theme::Combo && lock.clear.lines == 0;
        (is_solved || is_lost).then_some(is_solved)
    }
}
