//! The starter: a first visitor's menu and solo game, for the few seconds that the app is on its way.
//!
//! It links little, so that it is a small download. What it cannot do waits for the app, which takes over as soon as it has
//! come and the player has no key down.

mod handover;
mod program;

pub use self::handover::{GameStatus, Handover, OnStage, Progress, StarterGame};
pub use self::program::{Starter, StarterEffect, Wait};
