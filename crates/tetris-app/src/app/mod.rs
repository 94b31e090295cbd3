//! The whole app: the open screens, and the handing of events to them.

mod events;
mod gamepad;
mod handover;
mod navigation;
mod online;
mod program;
mod stack;

pub use self::events::{Command, Event};
pub use self::program::App;
