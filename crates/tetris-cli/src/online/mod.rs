//! A server's addresses, and connections to it.

mod address;
mod connection;

use std::io;

use tetris_net::Secret;

pub use self::address::{Link, Place, Site};
pub use self::connection::{Connection, Incoming};
use crate::failure::Failure;

pub fn new_secret() -> Result<Secret, Failure> {
    let mut secret = Secret([0; 16]);
    getrandom::fill(&mut secret.0).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(secret)
}
