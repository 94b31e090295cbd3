//! The modern rules: bags, hold, kicks, lock delay, spins and garbage.

mod attack;
mod duel;
mod exchange;
mod falling;
pub mod finesse;
mod garbage;
mod kicks;
mod points;
mod rules;
mod scoring;
mod tetromino;

pub use attack::{
    Attack, Chain, ComboBonus, LockResult, Multiplier, Overtime, Scoring, Spins, StreakBonus, Surge,
};
pub use duel::Duel;
pub use exchange::Exchange;
pub use falling::LockState;
pub use garbage::{Batch, DIG_ROWS_ON_BOARD, GARBAGE_DELAY, MAX_RISE};
pub use kicks::{Kicks, Turn};
pub use points::PointTable;
pub use rules::Modern;
pub use scoring::{Clear, Spin};
pub use tetromino::{SPAWN, Tetromino};

use crate::Board;
use crate::layout::{Layout, Randomiser};

pub const WIDTH: usize = 10;
pub const HEIGHT: usize = 40;
pub const VISIBLE_HEIGHT: usize = 20;

pub(crate) static LAYOUT: Layout = Layout {
    width: WIDTH,
    height: VISIBLE_HEIGHT,
    hidden_rows: HEIGHT - VISIBLE_HEIGHT,
    open_top: false,
    shapes: &tetromino::SHAPES,
    randomiser: Randomiser::Bag,
    previews: 5,
};

pub const fn empty_board() -> Board {
    Board::new(WIDTH, HEIGHT, false)
}
