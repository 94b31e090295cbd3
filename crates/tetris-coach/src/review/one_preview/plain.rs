//! Original and Pivot, graded by how tidy a move leaves the stack.

use tetris_bot::plain::{self, Choice, Position};
use tetris_core::{Game, Ms, Piece, State};

use super::{Engine, Verdict};
use crate::review::{Grade, Unit};

const PACE: Ms = 1000;

pub(in crate::review) struct Plain;

fn loss(best: &Choice, own: &Choice) -> u32 {
    Unit::Pieces.loss(-best.cost, -own.cost)
}

impl Engine for Plain {
    fn best(&self, state: &State) -> Option<Piece> {
        Some(Position::of(state)?.best().first()?.piece)
    }

    fn placements(&self, state: &State) -> Vec<Piece> {
        Position::of(state).map(|position| position.placements()).unwrap_or_default()
    }

    fn play_piece(&self, game: &mut Game) {
        plain::play_piece(game, PACE);
    }

    fn verdict(&self, before: &State, played: Piece) -> Option<Verdict> {
        let position = Position::of(before)?;
        let own = position.value(&played);
        let best = position.best().into_iter().next().unwrap_or_else(|| own.clone());
        let lines = [&own, &best].map(|choice| (choice.piece, choice.follow_up));
        Some(Verdict { loss: loss(&best, &own), lines, was_lost: best.follow_up.is_none() })
    }

    fn solutions(&self, before: &State, best: Piece) -> Vec<Piece> {
        let Some(position) = Position::of(before) else { return Vec::new() };
        let best = position.value(&best);
        let is_good = |piece: &Piece| Grade::of(loss(&best, &position.value(piece))) <= Grade::Good;
        position.placements().into_iter().filter(is_good).collect()
    }
}
