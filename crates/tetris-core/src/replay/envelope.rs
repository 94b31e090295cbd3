//! A replay's outside: version, length and checksum, as text that survives a link.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use crc::{CRC_32_ISO_HDLC, Crc, NoTable};
use percent_encoding::percent_decode_str;

use super::altered;
use crate::{Error, Fault, Replay};

const NAME: &str = "fk";
const VERSION: u32 = 1;
/// The body's length, then its checksum, four bytes each.
const HEADER: usize = 8;
const MOST_WORDS: usize = 200;
const CHECKSUM: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);

pub(super) fn seal(body: &[u8]) -> String {
    let bytes = [&(body.len() as u32).to_be_bytes(), &CHECKSUM.checksum(body).to_be_bytes(), body].concat();
    format!("{NAME}{VERSION}-{}", URL_SAFE_NO_PAD.encode(bytes))
}

pub(super) fn open(text: &str) -> Result<Vec<u8>, Error> {
    if text.len() > Replay::MAX_CHARS {
        return Err(Error::new(Fault::ReplayTooLong, &[&Replay::MAX_CHARS]));
    }
    // White space may be a break in the code, or may part it from the words of a message.
    open_alone(text).or_else(|error| {
        text.split_whitespace().take(MOST_WORDS).find_map(|word| open_alone(word).ok()).ok_or(error)
    })
}

fn open_alone(text: &str) -> Result<Vec<u8>, Error> {
    let code = extract(text);
    let data = strip_version(&code)?.as_bytes();
    let cut_short = || Error::new(Fault::ReplayCutShort, &[]);
    let start = decode(data.get(..12).ok_or_else(cut_short)?)?;
    let word = |at: usize| start[at..at + 4].iter().fold(0, |word, &byte| word << 8 | u32::from(byte));
    let (length, checksum) = (word(0), word(4));
    let is_intact = |bytes: &Vec<u8>| CHECKSUM.checksum(&bytes[HEADER..]) == checksum;
    let chars = ((HEADER as u64 + u64::from(length)) * 4).div_ceil(3);
    match decode(data).ok().filter(is_intact) {
        Some(mut bytes) if data.len() as u64 == chars => Ok(bytes.split_off(HEADER)),
        None if (data.len() as u64) < chars => Err(cut_short()),
        _ => Err(altered()),
    }
}

fn decode(data: &[u8]) -> Result<Vec<u8>, Error> {
    URL_SAFE_NO_PAD.decode(data).map_err(|_| altered())
}

/// The code alone, out of an address, quotes, or lines that a mail program has wrapped.
fn extract(text: &str) -> String {
    let unescaped = percent_decode_str(text).decode_utf8_lossy();
    let compact: String = unescaped.chars().filter(|symbol| !symbol.is_whitespace()).collect();
    let parameter = compact.rsplit(['#', '&', '?']).find_map(|part| part.strip_prefix("r="));
    let is_foreign = |symbol: char| !symbol.is_ascii_alphanumeric() && symbol != '-' && symbol != '_';
    parameter.unwrap_or(&compact).trim_matches(is_foreign).to_owned()
}

fn strip_version(code: &str) -> Result<&str, Error> {
    let prefix = format!("{NAME}{VERSION}-");
    let parts = code.split_once('-').and_then(|(label, data)| {
        let version: u32 = label.to_ascii_lowercase().strip_prefix(NAME)?.parse().ok()?;
        Some((version, data))
    });
    match parts {
        Some((VERSION, data)) => Ok(data),
        Some((version, _)) if version > VERSION => Err(Error::new(Fault::ReplayTooNew, &[&version])),
        _ if !code.is_empty() && prefix.starts_with(code) => Err(Error::new(Fault::ReplayCutShort, &[])),
        _ => Err(Error::new(Fault::NotAReplay, &[&prefix])),
    }
}
