//! The app's model: screens, routes and what is stored, with no browser in it.
//!
//! [`App`] is told the time and what the player does. Its screens are then there to be drawn, and its
//! [`Effect`]s to be carried out. The date, chance and storage come from a [`Device`].
//!
//! Each module depends only on those above it here, and all of them stand on `tetris-play`:
//!
//! - [`engine`] has what can be asked of the engine and the importer, and what they answer.
//! - [`store`] has the documents that are kept on the device.
//! - [`stats`] works out charts and a match's figures.
//! - [`context`] is what every screen works with: routes, effects and connections.
//! - [`screens`] has each screen's state and commands.
//! - `app` holds the open screens, and hands events to them.
//!
//! This crate is the page's own, and its items may change in any release.
#![forbid(unsafe_code)]

mod app;
pub mod context;
pub mod engine;
pub mod screens;
pub mod stats;
pub mod store;
#[cfg(test)]
mod tests;

pub use self::app::{App, Command, Event};
pub use self::context::Context;
pub use self::context::effect::{Clip, Effect};
pub use self::store::device::{Device, WriteFailed};
