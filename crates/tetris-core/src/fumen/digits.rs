//! A diagram's outside: a version, then numbers in base 64, least significant digit first.

use percent_encoding::percent_decode_str;

use super::Diagram;
use super::field::HEIGHT;
use crate::{Error, Fault};

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const PREFIX: &str = "v115@";
const V110_HEIGHT: u32 = 21;
/// Other writers put a `?` after this many characters, the prefix included.
const LINE_LENGTH: usize = 47;

#[derive(Clone, Debug)]
pub(super) struct Code {
    /// The rows of the field, which is all that the versions differ in.
    pub(super) height: u32,
    pub(super) digits: Vec<u8>,
}

/// How far a code is taken to run. A space in it may be a break, or may part it from the words after it.
#[derive(Clone, Copy)]
pub(super) enum Extent {
    WholeText,
    FirstWord,
}

impl Code {
    pub(super) fn extract(text: &str, extent: Extent) -> Result<Code, Error> {
        if text.len() > Diagram::MAX_CHARS {
            return Err(Error::new(Fault::DiagramTooLong, &[&Diagram::MAX_CHARS]));
        }
        let text = percent_decode_str(text).decode_utf8_lossy();
        let (version, rest) = split_at_prefix(&text).ok_or_else(|| Error::new(Fault::NotADiagram, &[]))?;
        let height = match version {
            "115" => HEIGHT,
            "110" => V110_HEIGHT,
            _ => return Err(Error::new(Fault::DiagramVersion, &[&version])),
        };
        let is_end = |symbol: char| match extent {
            _ if symbol == '&' || symbol == '#' => true,
            Extent::WholeText => false,
            Extent::FirstWord => {
                symbol == ' ' || is_closing(symbol) || !symbol.is_ascii() && !is_break(symbol)
            }
        };
        let data = rest.split(is_end).next().unwrap_or_default();
        let data = data.trim_end_matches(|symbol| is_break(symbol) || is_closing(symbol));
        let symbols = data.chars().filter(|&symbol| !is_break(symbol));
        Ok(Code { height, digits: symbols.map(digit).collect::<Result<_, _>>()? })
    }
}

/// What writers, mail's quoting and pages that wrap long words put into a code.
fn is_break(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '?' | '>' | '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}')
}

fn is_closing(symbol: char) -> bool {
    matches!(symbol, '>' | ')' | ']' | '"' | '\'' | '`' | '.' | ',' | '!')
}

pub(super) fn has_prefix(text: &str) -> bool {
    split_at_prefix(&percent_decode_str(text).decode_utf8_lossy()).is_some()
}

/// The version in the first prefix such as `v115@`, and what follows it.
fn split_at_prefix(text: &str) -> Option<(&str, &str)> {
    let start = text.as_bytes().windows(PREFIX.len()).position(|prefix| {
        b"vmdVMD".contains(&prefix[0]) && prefix[1..4].iter().all(u8::is_ascii_digit) && prefix[4] == b'@'
    })?;
    Some((text.get(start + 1..start + 4)?, text.get(start + PREFIX.len()..)?))
}

fn digit(symbol: char) -> Result<u8, Error> {
    let value = ALPHABET.iter().position(|&known| char::from(known) == symbol);
    value.map(|value| value as u8).ok_or_else(|| Error::new(Fault::DiagramCharacter, &[&symbol]))
}

/// Takes a number of `width` digits from the front.
pub(super) fn take(digits: &mut &[u8], width: usize) -> Result<u32, Error> {
    let number = digits.split_off(..width).ok_or_else(|| Error::new(Fault::DiagramCutShort, &[]))?;
    Ok(number.iter().rev().fold(0, |value, &digit| value << 6 | u32::from(digit)))
}

/// A v115 diagram being written.
pub(super) struct Text(pub(super) String);

impl Text {
    pub(super) fn new() -> Text {
        Text(PREFIX.to_owned())
    }

    pub(super) fn put(&mut self, value: u32, width: usize) {
        for place in 0..width {
            if self.0.len() % (LINE_LENGTH + 1) == LINE_LENGTH {
                self.0.push('?');
            }
            self.0.push(ALPHABET[(value >> (6 * place)) as usize % 64].into());
        }
    }
}
