//! The engine's opinion: a hint, a way to a perfect clear, or the grade of the move that has been made.

use tetris_coach::review::Placed;
use tetris_core::{Action, Board, Piece, State};
use tetris_play::cells::{Mark, Style};
use tetris_play::game::Seat;
use tetris_play::words::{Message, Status, Tone, text};

use super::{Practice, moves};
use crate::context::Context;
use crate::engine::{Answer, PerfectClear, Query, Reply, Request};
use crate::screens::hint::Hint;
use crate::screens::review::comments::{self, CoachStyle};

#[derive(Default)]
pub struct Advice {
    hint: Hint,
    /// The grade that is awaited, and the game before the move.
    grading: Option<(Query, State)>,
    /// A better move than the one that was graded, on the board before it.
    better: Option<Piece>,
    pub status: Option<Status>,
}

impl Advice {
    pub fn hint(cx: &mut Context, seat: &Seat) -> Advice {
        Advice {
            hint: Hint::ask(cx, Request::Hint(seat.replay().clone()), seat.state()),
            ..Advice::default()
        }
    }

    pub fn seek_perfect_clear(cx: &mut Context, seat: &Seat) -> Advice {
        let hint =
            Hint::ask(cx, Request::PerfectClear { game: seat.replay().clone(), lines: None }, seat.state());
        Advice { hint, status: Tone::Plain.of(text::ENGINE_THINKING), ..Advice::default() }
    }

    pub fn marks(&self, state: &State, board: &Board) -> Vec<Mark> {
        self.better.map_or_else(|| self.hint.marks(state, board), |piece| vec![(piece, Style::Suggested)])
    }

    /// Forgets a grade, since the board that it is drawn on has gone.
    pub fn leave_page(&mut self) {
        if self.grading.is_some() {
            *self = Advice::default();
        }
    }

    /// Forgets what was said of the piece that has been put down or held. Returns whether that was a way to a perfect clear.
    pub fn end_turn(&mut self) -> bool {
        self.status.take().is_some() && self.hint.is_under_way()
    }

    pub fn receive(&mut self, cx: &mut Context, reply: &Reply, state: &State) {
        if self.hint.is_awaited() && *reply == Reply::Failed {
            self.status = None;
        }
        if let Some(Answer::PerfectClear(answer)) = self.hint.receive(cx, reply, state) {
            self.status = match answer {
                PerfectClear::Found(line) => {
                    Tone::Good.of(text::PERFECT_FOUND.with([Message::number(line.len())]))
                }
                PerfectClear::Impossible => Tone::Bad.of(text::PERFECT_NONE),
                PerfectClear::Unknown => Tone::Plain.of(text::PERFECT_UNKNOWN),
            };
        }
        let Some((query, before)) = &mut self.grading else { return };
        match query.receive(reply) {
            Some(Ok(Answer::Graded(graded))) => {
                self.status = comments::verdict(graded, before, CoachStyle::Frank);
                self.better = comments::has_better(graded).then_some(graded.best);
            }
            Some(Ok(_)) => self.status = Tone::Bad.of(text::TRIAL_UNGRADED),
            Some(Err(_)) => self.status = Tone::Bad.of(text::ENGINE_FAILED),
            None => {}
        }
    }
}

impl Practice {
    pub(super) fn grade_move(&mut self, cx: &mut Context) -> Result<(), Message> {
        let (index, step) = (self.shown_index(), self.shown_step());
        let piece = step.piece.ok_or(text::STUDY_NO_MOVE)?.to_piece();
        let mut position = self.chapter().position_at(index);
        moves::deal_line(&mut position, self.chapter(), index);
        let start = position.to_game(self.own_setup())?;
        let tried = Placed { piece, spin: position.leave(step).spin };
        // The engine grades a move in place of one that a game has, so the game is given one.
        let mut game = start.game_at(start.end());
        let before = game.state().clone();
        game.tap(Action::HardDrop, start.end());
        let query = cx.ask(Request::Try { game: game.replay().clone(), index: 0, tried, hands: None });
        self.advice = Advice {
            grading: Some((query, before)),
            status: Tone::Plain.of(text::ENGINE_THINKING),
            ..Advice::default()
        };
        self.show_page();
        Ok(())
    }
}
