//! The Tetris Bot Protocol: JSON messages, one a line, between a frontend and a bot.

mod lines;
mod messages;
mod numbers;

pub use lines::{MAX_LINE_BYTES, TextLine, lines_of};
pub use messages::{BotMessage, FrontendMessage, Letter, Move, Start};
pub use numbers::count;
