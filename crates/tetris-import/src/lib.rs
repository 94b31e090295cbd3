//! Reads the replays of TETR.IO and Jstris and NestrisChamps's captures of console games, as matches of Fangkuai.
//!
//! The replays hold keys, not placements, so each game is played through by its own rules of movement, checked
//! against what the file says of its end, and kept as a [`Transcript`](tetris_core::Transcript).
//!
//! ```
//! use tetris_import::{Fault, import};
//!
//! let refusal = import(b"https://jstris.jezevec10.com/replay/1234").unwrap_err();
//! assert_eq!(refusal.fault, Fault::JstrisLink);
//! ```
#![forbid(unsafe_code)]

mod capture;
mod date;
mod imported;
mod json;
mod jstris;
mod recorder;
mod refusal;
mod score;
mod sniff;
mod tetrio;

pub use capture::is_capture;
pub use imported::{Imported, LeftOut, Source, VerifiedGame};
pub use refusal::{Fault, Refusal};
pub use sniff::is_likely_replay;

use json::Object;
use sniff::Format;
use tetris_core::MatchRecord;

/// The largest file that is read.
pub const MAX_BYTES: usize = MAX_MEGABYTES * 1_000_000;
const MAX_MEGABYTES: usize = 50;

/// Reads a replay, or a match of ours, whose format is told from its content. It is refused if none of its rounds
/// plays through to the result that the file stores.
pub fn import(bytes: &[u8]) -> Result<Imported, Refusal> {
    check_size(bytes.len())?;
    if is_capture(bytes) {
        return import_capture(bytes);
    }
    // This is UTF-8, unless a byte-order mark says UTF-16, which Notepad and PowerShell write.
    let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
    read(&text)
}

/// As [`import`], for a file that [`is_capture`].
pub fn import_capture(bytes: &[u8]) -> Result<Imported, Refusal> {
    check_size(bytes.len())?;
    capture::import(bytes)
}

/// As [`import`], for text that is already decoded. A browser can decode a file itself, and a wasm module that calls
/// only this leaves out the decoder's tables, which are larger than the rest of the importer.
pub fn import_text(text: &str) -> Result<Imported, Refusal> {
    check_size(text.len())?;
    read(text)
}

fn check_size(bytes: usize) -> Result<(), Refusal> {
    if bytes > MAX_BYTES { Err(Refusal::new(Fault::TooLarge, &[&MAX_MEGABYTES])) } else { Ok(()) }
}

fn read(text: &str) -> Result<Imported, Refusal> {
    // A file that stops in the middle of a character is read without that character.
    let text = text.trim_end_matches(char::REPLACEMENT_CHARACTER);
    match sniff::format_of(text) {
        Format::Json(json) => import_json(json),
        Format::Compressed(code) => import_json(&jstris::unpack(code)?),
        Format::TetrioLink => Err(Fault::TetrioLink.into()),
        Format::JstrisLink => Err(Fault::JstrisLink.into()),
        Format::Other => MatchRecord::decode(text).map(Imported::own).map_err(|_| Fault::NotAReplay.into()),
    }
}

fn import_json(json: &str) -> Result<Imported, Refusal> {
    let file = Object::parse(json).map_err(|refusal| match refusal.fault {
        Fault::NotAReplay if sniff::has_replay_words(json) => Refusal::damaged("JSON"),
        _ => refusal,
    })?;
    if file.get("c").is_some() && file.get("d").is_some() {
        jstris::import(&file)
    } else {
        tetrio::import(&file)
    }
}
