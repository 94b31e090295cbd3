//! A comment: text escaped as by JavaScript's `escape`, then packed four characters to a number.

use super::digits::{put, take};
use crate::{Error, Fault};

/// The most characters that a comment has once it is escaped.
pub(super) const MAX_LENGTH: usize = 4095;
const RADIX: u32 = 96;

pub(super) fn read(digits: &mut &[u8]) -> Result<String, Error> {
    let length = take(digits, 2)? as usize;
    let mut escaped = Vec::new();
    while escaped.len() < length {
        let packed = take(digits, 5)?;
        escaped.extend((0..4).map(|place| b' ' + (packed / RADIX.pow(place) % RADIX) as u8));
    }
    escaped.truncate(length);
    if escaped.iter().any(u8::is_ascii_control) {
        Err(Fault::DiagramDamaged.into())
    } else {
        Ok(unescape(&escaped))
    }
}

/// Decodes `%uXXXX` and `%XX`, each of which stands for one UTF-16 unit. Any other `%` is kept as it is.
fn unescape(mut escaped: &[u8]) -> String {
    let mut units = Vec::new();
    while let Some(&first) = escaped.first() {
        let (unit, width) = match escaped {
            [b'%', b'u', rest @ ..] => rest.get(..4).and_then(hexadecimal).map(|unit| (unit, 6)),
            [b'%', rest @ ..] => rest.get(..2).and_then(hexadecimal).map(|unit| (unit, 3)),
            _ => None,
        }
        .unwrap_or((first.into(), 1));
        units.push(unit);
        escaped = &escaped[width..];
    }
    String::from_utf16_lossy(&units)
}

fn hexadecimal(digits: &[u8]) -> Option<u16> {
    digits.iter().try_fold(0, |value, &digit| Some(value << 4 | char::from(digit).to_digit(16)? as u16))
}

fn escape(comment: &str) -> String {
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii_alphanumeric() || b"@*_+-./".contains(&byte) => char::from(byte).into(),
        Ok(byte) => format!("%{byte:02X}"),
        Err(_) => format!("%u{unit:04X}"),
    };
    comment.encode_utf16().map(escape).collect()
}

/// Returns `None` if the comment is too long.
pub(super) fn write(digits: &mut Vec<u8>, comment: &str) -> Option<()> {
    let escaped = Some(escape(comment)).filter(|escaped| escaped.len() <= MAX_LENGTH)?;
    put(digits, escaped.len() as u32, 2);
    for four in escaped.as_bytes().chunks(4) {
        put(digits, four.iter().rev().fold(0, |packed, &byte| packed * RADIX + u32::from(byte - b' ')), 5);
    }
    Some(())
}
