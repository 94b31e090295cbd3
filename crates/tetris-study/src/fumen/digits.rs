//! A diagram's text encoding: a version, then numbers in base 64, least significant digit first.

use percent_encoding::percent_decode_str;

use super::Diagram;
use super::field::HEIGHT;
use crate::{Error, Fault};

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const PREFIX: &str = "v115@";
const V110_HEIGHT: u32 = 21;
/// Other writers put a `?` after this many characters, the prefix included.
const LINE_LENGTH: usize = 47;
const LONGEST_WORD: usize = 30;

#[derive(Clone, Debug)]
pub(super) struct Code {
    /// The number of rows in the field, which is the only difference between the versions.
    pub(super) height: u32,
    pub(super) digits: Vec<u8>,
    /// How many digits come before each stretch of white space, which may be a break or the code's end.
    gaps: Vec<usize>,
    /// The character that cut the digits short, unless it is only punctuation at the end of the text.
    pub(super) stray: Option<char>,
}

impl Code {
    pub(super) fn extract(text: &str) -> Result<Code, Error> {
        check_length(text)?;
        let text = percent_decode_str(text).decode_utf8_lossy();
        let (version, rest) = split_at_prefix(&text).ok_or_else(|| Error::new(Fault::NotADiagram, &[]))?;
        let height = match version {
            "115" => HEIGHT,
            "110" => V110_HEIGHT,
            _ => return Err(Error::new(Fault::DiagramVersion, &[&version])),
        };
        let data = rest.split(['&', '#']).next().unwrap_or_default();
        let mut code = Code { height, digits: Vec::new(), gaps: Vec::new(), stray: None };
        for symbol in data.trim_end_matches(|symbol| is_break(symbol) || is_closing(symbol)).chars() {
            if let Some(digit) = ALPHABET.iter().position(|&known| char::from(known) == symbol) {
                code.digits.push(digit as u8);
                continue;
            }
            let is_stray = !is_break(symbol);
            if symbol.is_whitespace() || is_stray && (is_closing(symbol) || !symbol.is_ascii()) {
                code.gaps.push(code.digits.len());
            }
            if is_stray {
                code.stray = Some(symbol);
                break;
            }
        }
        Ok(code)
    }

    fn has_gap(&self, at: usize) -> bool {
        self.gaps.binary_search(&at).is_ok()
    }

    /// Whether the code may end after this many digits: at a gap, and not before a line of more code.
    pub(super) fn may_end(&self, at: usize) -> bool {
        let word_end = self.gaps.get(self.gaps.partition_point(|&gap| gap <= at));
        self.has_gap(at) && word_end.unwrap_or(&self.digits.len()) - at < LONGEST_WORD
    }

    /// Whether the digits from here on are spelled like words. This must be asked because some words are valid pages
    /// too.
    pub(super) fn has_words(&self, from: usize) -> bool {
        let (mut letters, mut small) = (0, 0);
        for (at, &digit) in self.digits.iter().enumerate().skip(from).take(LONGEST_WORD) {
            match ALPHABET[usize::from(digit)] {
                b'a'..=b'z' => small += 1,
                b'A'..=b'Z' if self.has_gap(at) => {}
                _ => return false,
            }
            letters += 1;
        }
        4 * small >= 3 * letters
    }
}

/// Whether this is a character that diagram editors, quoted mail or word wrapping put into the middle of a code.
fn is_break(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '?' | '>' | '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}')
}

fn is_closing(symbol: char) -> bool {
    matches!(symbol, '>' | ')' | ']' | '"' | '\'' | '`' | '.' | ',' | '!')
}

pub(super) fn has_prefix(text: &str) -> bool {
    split_at_prefix(&percent_decode_str(text).decode_utf8_lossy()).is_some()
}

/// Returns the version in the first prefix such as `v115@`, and the text that follows the prefix.
fn split_at_prefix(text: &str) -> Option<(&str, &str)> {
    let start = text.as_bytes().windows(PREFIX.len()).position(|prefix| {
        b"vmdVMD".contains(&prefix[0]) && prefix[1..4].iter().all(u8::is_ascii_digit) && prefix[4] == b'@'
    })?;
    Some((text.get(start + 1..start + 4)?, text.get(start + PREFIX.len()..)?))
}

/// Takes a number of `width` digits from the front.
pub(super) fn take(digits: &mut &[u8], width: usize) -> Result<u32, Error> {
    let number = digits.split_off(..width).ok_or_else(|| Error::new(Fault::DiagramCutShort, &[]))?;
    Ok(number.iter().rev().fold(0, |value, &digit| value << 6 | u32::from(digit)))
}

/// Adds a number of `width` digits at the end.
pub(super) fn put(digits: &mut Vec<u8>, value: u32, width: usize) {
    digits.extend((0..width).map(|place| (value >> (6 * place)) as u8 % 64));
}

/// Spells digits as a v115 diagram, unless that would be too long to read back.
pub(super) fn to_text(digits: &[u8]) -> Result<String, Error> {
    let mut text = PREFIX.to_owned();
    for &digit in digits {
        if text.len() % (LINE_LENGTH + 1) == LINE_LENGTH {
            text.push('?');
        }
        text.push(ALPHABET[usize::from(digit)].into());
    }
    check_length(&text).map(|()| text)
}

fn check_length(text: &str) -> Result<(), Error> {
    if text.len() <= Diagram::MAX_CHARS {
        Ok(())
    } else {
        Err(Error::new(Fault::DiagramTooLong, &[&Diagram::MAX_CHARS]))
    }
}
