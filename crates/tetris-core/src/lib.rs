//! The rules of Fangkuai, with no browser, clock, I/O or floats.
//!
//! A game is its [`Config`] plus timed input, and nothing else:
//!
//! ```
//! use tetris_core::{Action, Game, Mode, Replay, Setup};
//!
//! let mut game = Game::new(Setup::new(Mode::Marathon, 7).validate()?);
//! game.tap(Action::HardDrop, 120);
//! game.tick(2000);
//! assert_eq!(game.state().pieces(), 1);
//!
//! let replay = Replay::decode(&game.replay().encode()?)?;
//! assert_eq!(replay.game_at(2000).state(), game.state());
//! # Ok::<(), tetris_core::Error>(())
//! ```
#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic)]

mod action;
mod board;
pub mod classic;
mod config;
mod day;
mod dealer;
pub mod envelope;
mod error;
mod event;
mod field;
mod game;
mod handling;
mod layout;
mod mode;
pub mod modern;
mod original;
mod piece;
mod pivot;
mod repeater;
mod replay;
mod rules;
mod serialization;
mod side;
mod snapshot;
mod state;
mod transcript;

pub use action::{Action, Actions};
pub use board::Board;
pub use config::{Config, Departure, Held, OwnShapes, Setup, ShapeSetup};
pub use day::Day;
pub use error::{Error, Fault, fill_template};
pub use event::{Event, Input};
pub use field::{Cue, Cues, Lock, Phase};
pub use game::Game;
pub use handling::Handling;
pub use mode::{Goal, Mode, Param, RuleSet, Span};
pub use piece::{Kind, Piece, Shape};
pub use replay::{MatchRecord, Playback, Player, Presses, Replay, Round, Warning};
pub use side::{Ranking, Side, Terms};
pub use snapshot::{LockSnapshot, PieceSnapshot, Snapshot};
pub use state::State;
pub use transcript::{RecordedLock, Transcript, TranscriptEvent, TranscriptStep, UnreadPart};

/// Whole milliseconds since a game began.
pub type Ms = u32;

/// The latest moment of any game. Later times count as this one.
pub const MAX_TIME: Ms = i32::MAX as Ms;
