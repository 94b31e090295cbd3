//! The game around the rules: screens, matches, settings and records, with no browser in it.
//!
//! [`App`] is told the time and what the player does. Its screens are then there to be drawn, and its
//! [`Effect`]s to be carried out. The date, chance and storage come from a [`Device`].
//!
//! This crate is the page's own, and its items may change in any release.
#![forbid(unsafe_code)]

pub mod address;
mod app;
pub mod cells;
pub mod chart;
mod context;
pub mod daily;
pub mod data;
mod device;
mod effect;
pub mod embed;
pub mod engine;
pub mod habit;
pub mod input;
pub mod lineup;
mod link;
mod look;
mod notice;
pub mod online;
pub mod play;
pub mod route;
pub mod screens;
pub mod sparring;
pub mod store;
#[cfg(test)]
mod tests;
pub mod ticket;
pub mod upload;
pub mod variant;
pub mod words;

pub use app::{App, Command, Event};
pub use context::Context;
pub use device::{Device, Surroundings, WriteFailed};
pub use effect::{Clip, Effect, Sound};
pub use look::Look;
pub use notice::{Notice, Offer};
