//! The one way that games are played, which is a [`Match`] of [`Seat`]s against a clock.

mod bot;
mod category;
mod clock;
mod events;
pub mod figures;
mod keys;
mod matches;
mod race;
mod seat;
mod spec;
mod tally;

pub use self::bot::{Bot, bot_handling};
pub use self::category::{Category, describe_goal, describe_pace};
pub use self::clock::{AUTOSAVE_MS, BEAT_MS, Clock, FIRST_BEATS, RESTART_BEATS};
pub use self::events::{BoardEvents, CLEAR_NAMES, CalloutKind, Landing, LandingPicture, LastSeen};
pub use self::keys::PlayerInput;
pub use self::matches::{Interruption, Locked, Match, Pausing};
pub use self::race::{Lead, Race};
pub use self::seat::Seat;
pub use self::spec::{Conditions, GameSpec, Origin};
pub use self::tally::Tally;
