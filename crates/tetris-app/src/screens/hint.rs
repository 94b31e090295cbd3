//! The engine's advice, on the board of a game in play.

use tetris_core::{Board, Piece, State};
use tetris_play::cells::{Mark, mark_line};
use tetris_play::game::Seat;
use tetris_play::words::text;

use crate::context::Context;
use crate::context::effect::Effect;
use crate::engine::{Answer, PerfectClear, Query, Reply, Request};

/// A second press confirms the first within this time.
const CONFIRM_MS: f64 = 5000.0;

#[derive(Default)]
pub struct Hint {
    query: Query,
    /// How many pieces had locked when the hint was asked for. The hint disappears at the next lock.
    pieces: u32,
    line: Vec<Piece>,
}

/// Whether a line of moves begins with another piece than the one in play.
pub fn needs_hold(line: &[Piece], state: &State) -> bool {
    line.first().zip(state.piece()).is_some_and(|(first, own)| first.kind() != own.kind())
}

impl Hint {
    pub fn ask(cx: &mut Context, request: Request, state: &State) -> Hint {
        Hint { query: cx.ask(request), pieces: state.pieces(), line: Vec::new() }
    }

    /// Whether the piece that it was asked for has locked.
    pub fn is_spent(&self, state: &State) -> bool {
        self.pieces != state.pieces()
    }

    pub fn is_awaited(&self) -> bool {
        self.query.is_waiting()
    }

    /// Whether the hint is awaited, or has moves to show.
    pub fn is_under_way(&self) -> bool {
        self.query.is_waiting() || !self.line.is_empty()
    }

    /// Returns the engine's answer, if this reply is the awaited one.
    pub fn receive<'a>(&mut self, cx: &mut Context, reply: &'a Reply, state: &State) -> Option<&'a Answer> {
        let answer = self.query.receive(reply)?.inspect_err(|_| cx.warn(text::ENGINE_FAILED)).ok()?;
        self.line = match answer {
            Answer::Hint(piece) => vec![*piece],
            Answer::PerfectClear(PerfectClear::Found(line)) => line.clone(),
            _ => Vec::new(),
        };
        if !self.is_spent(state) && needs_hold(&self.line, state) {
            cx.request(Effect::CallOut(text::HINT_HOLD.into()));
        }
        Some(answer)
    }

    /// Returns the marks that show the hint. `board` is the one on view, which may still have full rows that were painted.
    pub fn marks(&self, state: &State, board: &Board) -> Vec<Mark> {
        let is_current = !self.line.is_empty() && !self.is_spent(state);
        if is_current { mark_line(board, &self.line) } else { Vec::new() }
    }
}

/// The hints of a game that could count for something.
#[derive(Default)]
pub struct GameHints {
    hint: Hint,
    /// The page time of a press that was only warned of what a hint costs.
    warned: Option<f64>,
    /// Classic leaves no time to ask for each piece, so its hints stay on until the next press.
    is_on: bool,
}

impl GameHints {
    /// Takes a press of Hint, and returns whether it is followed. If that costs the game its record, it takes two presses,
    /// since one may be a slip.
    pub fn press(&mut self, cx: &mut Context, seat: &Seat, is_costly: bool) -> bool {
        if is_costly && self.warned.replace(cx.now).is_none_or(|warned| cx.now - warned > CONFIRM_MS) {
            cx.warn(text::HINT_CONFIRM);
            return false;
        }
        if is_costly {
            cx.warn(text::HINT_UNRANKED);
        }
        if self.is_on {
            *self = GameHints::default();
        } else {
            self.is_on = seat.state().classic().is_some();
            self.ask(cx, seat);
        }
        true
    }

    fn ask(&mut self, cx: &mut Context, seat: &Seat) {
        self.hint = Hint::ask(cx, Request::Hint(seat.replay().clone()), seat.state());
    }

    pub fn advance(&mut self, cx: &mut Context, seat: &Seat) {
        if self.is_on && self.hint.is_spent(seat.state()) && !self.hint.is_awaited() {
            self.ask(cx, seat);
        }
    }

    pub fn receive(&mut self, cx: &mut Context, reply: &Reply, state: &State) {
        self.is_on &= *reply != Reply::Failed;
        self.hint.receive(cx, reply, state);
    }

    pub fn marks(&self, state: &State) -> Vec<Mark> {
        let is_erasing = state.classic().is_some_and(|classic| classic.erasing(state.time()).is_some());
        if is_erasing { Vec::new() } else { self.hint.marks(state, state.board()) }
    }
}
