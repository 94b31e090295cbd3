//! The browser. Every JavaScript value is read or made here, and the rest of the crate sees only Rust's types.

pub mod address;
pub mod arguments;
mod config;

pub mod database;
pub mod device;
pub mod dom;
pub mod download;
pub mod embed;
pub mod events;
pub mod gamepad;
pub mod host;
mod js;
pub mod json;
pub mod popover;
mod rendered;
pub mod sockets;
mod text;
pub mod words;
