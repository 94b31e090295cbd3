//! Long arguments, which may come on standard input.

use std::io::{self, Read};

use crate::failure::Failure;

/// Above the longest replay or diagram, so that their own limits give the message.
const MAX_BYTES: u64 = 64 << 20;

/// The argument itself, or all of standard input if it is `-`.
pub fn text(argument: String) -> Result<String, Failure> {
    if argument != "-" {
        return Ok(argument);
    }
    let mut bytes = Vec::new();
    io::stdin().take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(Failure::bad_input(format!("standard input is longer than {} MiB", MAX_BYTES >> 20)));
    }
    String::from_utf8(bytes).map_err(|_| Failure::bad_input("standard input is not UTF-8 text"))
}
