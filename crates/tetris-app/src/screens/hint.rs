//! The engine's advice, on the board of a game in play.

use tetris_core::{Board, Piece, State};
use tetris_play::cells::{Mark, mark_line};
use tetris_play::words::text;

use crate::context::Context;
use crate::context::effect::Effect;
use crate::engine::{Answer, PerfectClear, Query, Reply, Request};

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
        if needs_hold(&self.line, state) {
            cx.request(Effect::CallOut(text::HINT_HOLD.into()));
        }
        Some(answer)
    }

    /// Returns the marks that show the hint. `board` is the one on view, which may still have full rows that were painted.
    pub fn marks(&self, state: &State, board: &Board) -> Vec<Mark> {
        let is_current = !self.line.is_empty() && self.pieces == state.pieces();
        if is_current { mark_line(board, &self.line) } else { Vec::new() }
    }
}
