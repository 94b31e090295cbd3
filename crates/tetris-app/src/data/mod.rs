//! Types as plain data, for what is stored and what passes between the page's modules.
//!
//! This is serde's job, but with serde and `serde_json`'s `Value` the first download is 20 kB larger.

mod game;
mod plain;
mod value;

pub use plain::Plain;
pub(crate) use plain::{plain_enum, plain_name, plain_struct};
pub use value::{Object, Value};
