//! The starter: a first visitor's menu and solo games, for as long as the app is on its way.
//!
//! It links little, so that it is a small download. What it cannot do waits for the app, to which it hands over as soon as
//! that has come and no game is in play.

mod handover;
mod program;

pub use self::handover::{Handover, Progress, StarterGame};
pub use self::program::{Starter, StarterEffect, StarterScreen};
