//! Which opener of the book a game began with.

use tetris_bot::Placement;

use super::played::PlayedMove;
use crate::book::{Book, OpenerMatch};

/// No opener has more moves than this.
pub(super) const LONGEST: usize = 48;

/// The turns must begin with the game's first.
pub(super) fn identify(turns: &[PlayedMove], book: &Book) -> Option<OpenerMatch> {
    turns.first().filter(|first| first.position.board.is_empty())?;
    book.identify(&without_garbage(turns))
}

/// The moves as they would lie had no garbage risen, up to the first that goes into those rows.
fn without_garbage(turns: &[PlayedMove]) -> Vec<Placement> {
    let lower = |risen: &mut Option<usize>, turn: &PlayedMove| {
        let placement = turn.played.lowered((*risen)?)?;
        *risen = risen.zip(turn.risen).map(|(before, now)| before + now);
        Some(placement)
    };
    turns.iter().scan(Some(0), lower).collect()
}
