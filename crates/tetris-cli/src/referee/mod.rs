//! The frontend's side of the Tetris Bot Protocol: running other programs, and checking their moves.

mod conditions;
mod forfeit;
mod process;
mod seat;

pub use conditions::{Conditions, MS_A_MOVE};
pub use forfeit::Forfeit;
pub use process::BotCommand;
pub use seat::{Choice, Seat};
