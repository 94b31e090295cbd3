//! A replay's outside: version, length and checksum, as text that survives a link.

use base64ct::{Base64UrlUnpadded, Encoding};
use crc::{CRC_32_ISO_HDLC, Crc, NoTable};
use percent_encoding::percent_decode_str;

use super::altered;
use crate::{Error, Fault, Replay};

const NAME: &str = "fk";
const VERSION: u32 = 1;
/// The body's length, then its checksum, four bytes each.
const HEADER: usize = 8;
const CHECKSUM: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);

pub(super) fn seal(body: &[u8]) -> String {
    let bytes = [&(body.len() as u32).to_be_bytes(), &CHECKSUM.checksum(body).to_be_bytes(), body].concat();
    format!("{NAME}{VERSION}-{}", Base64UrlUnpadded::encode_string(&bytes))
}

pub(super) fn open(text: &str) -> Result<Vec<u8>, Error> {
    if text.len() > Replay::MAX_CHARS {
        return Err(Error::new(Fault::ReplayTooLong, &[&Replay::MAX_CHARS]));
    }
    let text = percent_decode_str(text).decode_utf8_lossy();
    open_code(&out_of_address(&text)).or_else(|error| {
        let in_message = open_code(&out_of_message(&text));
        if error.fault == Fault::NotAReplay { in_message } else { in_message.or(Err(error)) }
    })
}

fn open_code(code: &str) -> Result<Vec<u8>, Error> {
    let data = strip_version(code)?.as_bytes();
    let (chars, checksum) = read_header(data)?;
    let is_intact = |bytes: &Vec<u8>| CHECKSUM.checksum(&bytes[HEADER..]) == checksum;
    match decode(data).ok().filter(is_intact) {
        Some(mut bytes) if data.len() as u64 == chars => Ok(bytes.split_off(HEADER)),
        None if (data.len() as u64) < chars => Err(cut_short()),
        _ => Err(altered()),
    }
}

/// How many characters the data should have, and its body's checksum.
fn read_header(data: &[u8]) -> Result<(u64, u32), Error> {
    let start = decode(data.get(..12).ok_or_else(cut_short)?)?;
    let word = |at: usize| start[at..at + 4].iter().fold(0, |word, &byte| word << 8 | u32::from(byte));
    Ok((((HEADER as u64 + u64::from(word(0))) * 4).div_ceil(3), word(4)))
}

fn decode(data: &[u8]) -> Result<Vec<u8>, Error> {
    str::from_utf8(data).ok().and_then(|text| Base64UrlUnpadded::decode_vec(text).ok()).ok_or_else(altered)
}

fn cut_short() -> Error {
    Error::new(Fault::ReplayCutShort, &[])
}

fn is_foreign(symbol: char) -> bool {
    !symbol.is_ascii_alphanumeric() && symbol != '-' && symbol != '_'
}

/// The code alone, out of an address or quotes, with white space anywhere.
fn out_of_address(text: &str) -> String {
    let compact: String = text.chars().filter(|symbol| !symbol.is_whitespace()).collect();
    let parameter = compact.rsplit(['#', '&', '?']).find_map(|part| part.strip_prefix("r="));
    parameter.unwrap_or(&compact).trim_matches(is_foreign).to_owned()
}

/// The code alone, out of a message that may have wrapped and quoted it. Its header tells where it ends.
fn out_of_message(text: &str) -> String {
    let is_start = |word: &str| {
        word.as_bytes().split_at_checked(NAME.len()).is_some_and(|(name, rest)| {
            name.eq_ignore_ascii_case(NAME.as_bytes()) && matches!(rest, [b'0'..=b'9', b'-', ..])
        })
    };
    let mut code = String::new();
    for word in text.split(is_foreign).skip_while(|word| !is_start(word)) {
        code += word;
        let data = &code.as_bytes()[NAME.len() + 2..];
        if read_header(data).is_ok_and(|(chars, _)| data.len() as u64 >= chars) {
            break;
        }
    }
    code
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
        _ if !code.is_empty() && prefix.starts_with(code) => Err(cut_short()),
        _ => Err(Error::new(Fault::NotAReplay, &[&prefix])),
    }
}
