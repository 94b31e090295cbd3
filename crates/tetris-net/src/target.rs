//! Whom a board attacks. The server aims by this, and a client marks the same board.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use tetris_core::{Side, State};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    /// The next opponent round the table. Teammates take one each.
    #[default]
    Next,
    /// The opponent who has made the most attack in this round.
    Strongest,
    /// The opponent with the highest stack.
    Weakest,
    /// This board while it stands, and then the next.
    Board(u8),
}

impl Target {
    /// Chooses for the board `from`, which is of this side. `standing` gives the game of each board that still stands.
    pub fn choose<'a>(
        self,
        (from, side): (usize, Side),
        boards: usize,
        standing: impl Fn(usize) -> Option<&'a State>,
    ) -> Option<usize> {
        let others = (side.first()..boards).chain(0..side.first()).filter(|&board| !side.has(board));
        let opponents: Vec<_> = others.filter_map(|board| Some((board, standing(board)?))).collect();
        let most = |measure: fn(&State) -> usize| {
            opponents.iter().min_by_key(|(_, state)| Reverse(measure(state))).map(|&(board, _)| board)
        };
        match self {
            Target::Strongest => most(|state| state.modern().map_or(0, |modern| modern.attack() as usize)),
            Target::Weakest => most(|state| state.board().stack_height()),
            Target::Board(chosen) if opponents.iter().any(|&(board, _)| board == chosen.into()) => {
                Some(chosen.into())
            }
            Target::Next | Target::Board(_) => {
                let earlier = side.seats().filter(|&mate| mate < from && standing(mate).is_some()).count();
                Some(opponents[earlier.checked_rem(opponents.len())?].0)
            }
        }
    }
}
