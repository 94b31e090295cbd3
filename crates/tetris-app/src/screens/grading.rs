//! A review that is under way in the engine, which is asked for one piece at a time.

use tetris_core::Replay;
use tetris_play::words::text;

use crate::context::Context;
use crate::engine::{Answer, Graded, Query, Reply, Request, RequestId};

#[derive(Default)]
pub struct Grading {
    /// The request by which the engine knows this review.
    started_by: Option<RequestId>,
    query: Query,
}

pub enum Received {
    Graded(Box<Graded>),
    /// The engine has failed, or has forgotten this review. The review can only start again from the first piece.
    Lost,
}

impl Grading {
    pub fn is_waiting(&self) -> bool {
        self.query.is_waiting()
    }

    pub fn has_started(&self) -> bool {
        self.started_by.is_some()
    }

    /// Asks for the next grade. `start` makes the request for the first one.
    pub fn ask(&mut self, cx: &mut Context, start: fn(Replay) -> Request, game: &Replay) {
        self.query = cx.ask(self.started_by.map_or_else(|| start(game.clone()), Request::ContinueReview));
        self.started_by = self.started_by.or(self.query.0);
    }

    pub fn receive(&mut self, cx: &mut Context, reply: &Reply) -> Option<Received> {
        match self.query.receive(reply)?.inspect_err(|_| cx.warn(text::ENGINE_FAILED)) {
            Ok(Answer::Graded(graded)) => Some(Received::Graded(graded.clone())),
            _ => {
                self.started_by = None;
                Some(Received::Lost)
            }
        }
    }
}
