//! The module's public interface: JavaScript values in, JavaScript values out.

pub mod config;
#[cfg(feature = "engine")]
pub mod game;
pub mod state;
