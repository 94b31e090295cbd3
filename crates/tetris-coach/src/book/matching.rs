//! Which opener a game began with, and how far it kept to it.

use tetris_bot::{Bitboard, Placement};

use super::opener::Opener;
use super::progress::Progress;

/// Fewer pieces than this may be in an opener's places by chance.
const MIN_MOVES: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenerMatch {
    pub opener: Opener,
    /// How many of the game's first moves are the opener's.
    pub moves: usize,
    /// Where those moves leave each variation that has them all.
    pub ends: Vec<Progress>,
}

impl OpenerMatch {
    /// Of openers that match equally far, the first wins.
    pub(super) fn longest(openers: &[Opener], moves: &[Placement]) -> Option<OpenerMatch> {
        let compare = |opener: &Opener| {
            let reached: Vec<_> = opener.starts().map(|start| follow(start, moves)).collect();
            let most = reached.iter().map(|&(count, _)| count).max().unwrap_or(0);
            let ends = reached.into_iter().filter(|&(count, _)| count == most).map(|(_, end)| end).collect();
            OpenerMatch { opener: opener.clone(), moves: most, ends }
        };
        let longest = openers.iter().rev().map(compare).max_by_key(|found| found.moves);
        longest.filter(|found| found.moves >= MIN_MOVES)
    }

    /// Whether the game left the opener before the book's moves ran out.
    pub fn is_unfinished(&self) -> bool {
        self.ends.iter().all(|end| end.stage().is_some())
    }
}

/// How many of the moves keep to one variation, and where they leave it.
fn follow(start: Progress, moves: &[Placement]) -> (usize, Progress) {
    // A first stage counts by its outline, whichever pieces fill it.
    let (built, pieces) = start.past_first_stage();
    let mut board = Bitboard::EMPTY;
    let lines: u8 = moves.iter().take(pieces).map(|&placement| board.place(placement)).sum();
    let has_outline = moves.len() >= pieces && lines == 0 && board == built.board();
    let mut path = vec![if has_outline { (pieces, built) } else { (0, start.clone()) }];
    while let Some((count, at)) = path.last()
        && let Some(next) = moves.get(*count).and_then(|&placement| at.after(placement))
    {
        path.push((count + 1, next));
    }
    // A piece that is in its place too soon, and shuts another out, has left the book.
    path.into_iter().rfind(|(count, at)| *count < MIN_MOVES || at.can_be_finished()).unwrap_or((0, start))
}
