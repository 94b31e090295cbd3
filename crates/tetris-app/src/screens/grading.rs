//! A review that is under way in the engine, which is asked for one piece at a time.

use tetris_core::Replay;
use tetris_play::words::text;

use super::insights::games::PIECES;
use crate::context::Context;
use crate::engine::{Answer, Graded, Query, Reply, Request, RequestId};
use crate::store::library::Entry;
use crate::store::ownership::Source;
use crate::store::review_summaries::ReviewSummary;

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
    pub fn ask(&mut self, cx: &mut Context, start: impl FnOnce(Replay) -> Request, game: &Replay) {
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

/// The review of a whole game, for its accuracy and its habits alone.
pub struct QuickReview {
    game: Replay,
    pieces: usize,
    moves: Vec<Graded>,
    grading: Grading,
}

pub enum Progress {
    Waiting,
    Complete,
    Lost,
}

impl QuickReview {
    /// The game must have a piece.
    pub fn start(cx: &mut Context, game: Replay) -> QuickReview {
        let (pieces, mut grading) = (game.game_at(game.end()).state().pieces() as usize, Grading::default());
        grading.ask(cx, Request::StartQuickReview, &game);
        QuickReview { game, pieces, moves: Vec::new(), grading }
    }

    pub fn receive(&mut self, cx: &mut Context, reply: &Reply) -> Progress {
        match self.grading.receive(cx, reply) {
            Some(Received::Graded(graded)) => self.moves.push(*graded),
            Some(Received::Lost) => return Progress::Lost,
            None => return Progress::Waiting,
        }
        if self.moves.len() >= self.pieces {
            return Progress::Complete;
        }
        self.grading.ask(cx, Request::StartQuickReview, &self.game);
        Progress::Waiting
    }

    /// Returns the accuracy so far, in tenths of a percent.
    pub fn accuracy(&self) -> Option<u32> {
        Some(self.moves.last()?.accuracy)
    }

    pub fn keep_summary(&self, cx: &mut Context, at: u64, source: Option<Source>) -> Option<ReviewSummary> {
        keep_summary(cx, &self.game, at, source, &self.moves)
    }
}

/// Stores what the complete review of one of the player's games came to, unless the game is too short to say much.
pub fn keep_summary(
    cx: &mut Context,
    game: &Replay,
    at: u64,
    source: Option<Source>,
    moves: &[Graded],
) -> Option<ReviewSummary> {
    let summary =
        ReviewSummary::new(game, at, source, moves).filter(|summary| summary.pieces >= *PIECES.start())?;
    cx.store.library.write(vec![summary.put()]);
    Some(summary)
}
