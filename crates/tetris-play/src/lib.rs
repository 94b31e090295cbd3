//! Playing a game, with no browser in it. The app and the starter both stand on this crate.
//!
//! Each module depends only on those above it here:
//!
//! - [`words`], [`cells`] and [`sound`] are what a player reads, sees and hears.
//! - [`input`] has keys, fingers and gamepads.
//! - [`settings`] has the player's settings and the page's address.
//! - [`game`] has seats, matches and results.
//! - [`model`] is what a page needs of the program behind it, and how input reaches that program's game.
//! - [`starter`] is the smallest such program: a first screen and a solo game.
//!
//! This crate is the page's own, and its items may change in any release.
#![forbid(unsafe_code)]

pub mod cells;
pub mod game;
pub mod input;
pub mod model;
pub mod settings;
pub mod sound;
pub mod starter;
pub mod words;
