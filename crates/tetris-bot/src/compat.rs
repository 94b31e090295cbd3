//! Two names from an example in the first release's docs, which is promised to go on working:
//!
//! ```
//! # use tetris_bot::{Search, View, Weights};
//! # use tetris_core::{Game, Mode, Setup};
//! # fn example(game: &Game) -> Option<()> {
//! let view = View::of(game.state())?;
//! let line = Search::of(&view, &Weights::VERSUS, &view.placements()).think(50_000).best()?;
//! let taps = view.position.taps(game.state(), line.placements[0])?;
//! # Some(())
//! # }
//! # assert!(example(&Game::new(Setup::new(Mode::Versus, 7).validate().unwrap())).is_some());
//! ```
//!
//! New code uses [`Position::of`] and [`Search::new`].

use std::ops::Deref;

use tetris_core::State;

use crate::{Placement, Position, Search, Weights};

#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct View {
    pub position: Position,
}

impl View {
    pub fn of(state: &State) -> Option<Self> {
        Position::of(state).map(|position| Self { position })
    }
}

impl Deref for View {
    type Target = Position;

    fn deref(&self) -> &Position {
        &self.position
    }
}

impl Search<'_> {
    #[doc(hidden)]
    pub fn of(view: &View, weights: &Weights, first_moves: &[Placement]) -> Self {
        Self::new(view, weights).among(first_moves)
    }
}
