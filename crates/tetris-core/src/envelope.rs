//! The envelope around a replay, a match or a study: its version, length and checksum, as text that is safe in a link.

use base64ct::{Base64UrlUnpadded, Encoding};
use crc::{CRC_32_ISO_HDLC, Crc, NoTable};
use percent_encoding::percent_decode_str;

use crate::{Error, Fault, Replay};

/// The marks that tell one kind of code from another.
pub struct Label {
    /// The letters before the version number.
    pub name: &'static str,
    /// The parameter that comes before the code in an address, such as `r=`.
    pub parameter: &'static str,
    pub newest: u32,
}

/// A code's version and body.
type Opened = Result<(u32, Vec<u8>), Error>;

/// The header has the body's length and then its checksum, in four bytes each.
const HEADER: usize = 8;
const CHECKSUM: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);

pub fn seal(label: &Label, version: u32, body: &[u8]) -> String {
    let bytes = [&(body.len() as u32).to_be_bytes(), &CHECKSUM.checksum(body).to_be_bytes(), body].concat();
    format!("{}{version}-{}", label.name, Base64UrlUnpadded::encode_string(&bytes))
}

pub(crate) fn altered() -> Error {
    Error::new(Fault::ReplayAltered, &[])
}

pub(crate) fn too_long() -> Error {
    Error::new(Fault::ReplayTooLong, &[&Replay::MAX_CHARS])
}

pub fn open(label: &Label, text: &str) -> Opened {
    if text.len() > Replay::MAX_CHARS {
        return Err(too_long());
    }
    let text = percent_decode_str(text).decode_utf8_lossy();
    open_code(label, &out_of_address(label, &text)).or_else(|error| {
        let in_message = open_code(label, &out_of_message(label, &text));
        if error.fault == Fault::NotAReplay { in_message } else { in_message.or(Err(error)) }
    })
}

fn open_code(label: &Label, code: &str) -> Opened {
    let (version, data) = split_version(label, code)?;
    let (chars, checksum) = read_header(data)?;
    let is_intact = |bytes: &Vec<u8>| CHECKSUM.checksum(&bytes[HEADER..]) == checksum;
    match decode(data).ok().filter(is_intact) {
        Some(mut bytes) if data.len() as u64 == chars => Ok((version, bytes.split_off(HEADER))),
        None if (data.len() as u64) < chars => Err(cut_short()),
        _ => Err(altered()),
    }
}

/// Returns how many characters the data should have, and its body's checksum.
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

/// Takes the code out of an address or quotes, and drops any white space in it.
fn out_of_address(label: &Label, text: &str) -> String {
    let compact: String = text.chars().filter(|symbol| !symbol.is_whitespace()).collect();
    let parameter = compact.rsplit(['#', '&', '?']).find_map(|part| part.strip_prefix(label.parameter));
    parameter.unwrap_or(&compact).trim_matches(is_foreign).to_owned()
}

/// Takes the code out of a message that may have wrapped and quoted it. The code's header tells where it ends.
fn out_of_message(label: &Label, text: &str) -> String {
    let is_start = |word: &str| {
        word.as_bytes().split_at_checked(label.name.len()).is_some_and(|(name, rest)| {
            name.eq_ignore_ascii_case(label.name.as_bytes()) && matches!(rest, [b'0'..=b'9', b'-', ..])
        })
    };
    let mut code = String::new();
    for word in text.split(is_foreign).skip_while(|word| !is_start(word)) {
        code += word;
        let data = &code.as_bytes()[label.name.len() + 2..];
        if read_header(data).is_ok_and(|(chars, _)| data.len() as u64 >= chars) {
            break;
        }
    }
    code
}

fn split_version<'a>(label: &Label, code: &'a str) -> Result<(u32, &'a [u8]), Error> {
    let prefix = |version| format!("{}{version}-", label.name);
    let is_a_start = |version| !code.is_empty() && prefix(version).starts_with(code);
    let parts = code.split_once('-').and_then(|(start, data)| {
        let version: u32 = start.to_ascii_lowercase().strip_prefix(label.name)?.parse().ok()?;
        Some((version, data))
    });
    match parts {
        Some((version, _)) if version > label.newest => Err(Error::new(Fault::ReplayTooNew, &[&version])),
        Some((version @ 1.., data)) => Ok((version, data.as_bytes())),
        _ if (1..=label.newest).any(is_a_start) => Err(cut_short()),
        _ => Err(Error::new(Fault::NotAReplay, &[&prefix(1)])),
    }
}
