//! Messages as bytes: one to a binary WebSocket frame, in postcard's format.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::club::MAX_ENTRY_CHARS;
use crate::refusal::Refusal;

pub const VERSION: u32 = 2;
/// The size of the largest message that a client may send.
pub const MAX_BYTES: usize = 8192;
/// A message to matchmaking may be larger, since it may hold a replay.
pub const MAX_MATCHMAKING_BYTES: usize = MAX_ENTRY_CHARS + MAX_BYTES;
/// The server pings this often, and a client must answer.
pub const PING_INTERVAL_MS: u32 = 2000;
/// Either side gives up a connection that has been silent for this long.
pub const TIMEOUT_MS: u32 = 7000;

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    // Encoding fails only for a sequence of unknown length, and no message has one.
    postcard::to_allocvec(message).unwrap_or_default()
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Refusal> {
    match postcard::take_from_bytes(bytes) {
        Ok((message, [])) => Ok(message),
        _ => Err(Refusal::Malformed),
    }
}

/// A client's first message begins with its version, so that any server can read that much of it.
pub fn encode_hello(hello: &impl Serialize) -> Vec<u8> {
    encode(&(VERSION, hello))
}

pub fn decode_hello<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Refusal> {
    match postcard::take_from_bytes::<u32>(bytes) {
        Ok((VERSION, rest)) => decode(rest),
        Ok((..VERSION, _)) => Err(Refusal::OlderProtocol),
        Ok(_) => Err(Refusal::NewerProtocol),
        Err(_) => Err(Refusal::Malformed),
    }
}
