//! The engine for the console's rules. It knows what given [`Hands`] can reach, frame by frame, and plays for score.
//!
//! ```
//! use tetris_bot::classic::{Hands, Network, Player};
//! use tetris_core::{Game, Mode, Setup};
//!
//! let mut game = Game::new(Setup { level: Some(18), ..Setup::new(Mode::Classic, 7) }.validate()?);
//! let player = Player { network: Network::tuned(), hands: Hands::Taps(12), reaction: 0, depth: 1, stop: None };
//! player.play_piece(&mut game);
//! assert_eq!(game.state().pieces(), 1);
//! # Ok::<(), tetris_core::Error>(())
//! ```

pub(crate) mod features;
pub(crate) mod flood;
pub(crate) mod hands;
mod keys;
pub(crate) mod network;
mod player;
mod position;
mod reach;
pub(crate) mod search;
pub(crate) mod stack;

pub use self::hands::Hands;
pub use self::network::Network;
pub use self::player::Player;
pub use self::position::{Choice, Position};
pub use self::reach::{placements, reaches};
