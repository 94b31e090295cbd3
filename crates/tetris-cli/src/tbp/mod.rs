//! The Tetris Bot Protocol: JSON messages, one a line, between a frontend and a bot.

mod lines;
mod messages;

pub use lines::{Line, MAX_LINE_BYTES, lines_of};
pub use messages::{BotMessage, FrontendMessage, Letter, Move, Start};
