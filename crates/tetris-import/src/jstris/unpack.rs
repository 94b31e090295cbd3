//! A Jstris string: JSON, compressed by LZ-string into characters that survive a link.

use crate::{Fault, Refusal};

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+-";
/// Real strings unpack to less than their own length, since they hold base64.
const MAX_GROWTH: usize = 32;
/// This is several times the length of the longest game that can be imported.
const MAX_CHARS: usize = 1_000_000;

pub fn unpack(text: &str) -> Result<String, Refusal> {
    let code: String = text.split_whitespace().collect();
    if code.len() > MAX_CHARS {
        return Err(Fault::TooLong.into());
    }
    check_growth(&code)?;
    // The library reads a character ahead, which a string that ends on its last bit does not have.
    let units = lz_str::decompress_from_encoded_uri_component(&(code + "A")).ok_or_else(damaged)?;
    Ok(String::from_utf16_lossy(&units))
}

fn damaged() -> Refusal {
    Refusal::damaged("LZ-string")
}

/// A string can unpack to the square of its length, and the library takes no limit. So the lengths of its
/// phrases are added up first.
fn check_growth(code: &str) -> Result<(), Refusal> {
    let value = |symbol| ALPHABET.iter().position(|&known| known == symbol).ok_or_else(damaged);
    let values = code.bytes().map(value).collect::<Result<Vec<_>, _>>()?;
    let mut bits = values.iter().flat_map(|value| (0..6).rev().map(move |place| value >> place & 1));
    let mut read = |width: u32| (0..width).try_fold(0, |sum, place| Some(sum | bits.next()? << place));

    // The first three codes are not phrases: a narrow character, a wide one, and the end.
    let (mut lengths, mut previous, mut total) = (vec![0; 3], 0, 0);
    while total <= MAX_GROWTH * code.len() {
        let length = match read(lengths.len().ilog2() + 1).ok_or(Fault::CutShort)? {
            2 => return Ok(()),
            width @ (0 | 1) => {
                read(8 << width).ok_or(Fault::CutShort)?;
                lengths.push(1);
                1
            }
            phrase => lengths.get(phrase).copied().unwrap_or(previous + 1),
        };
        lengths.extend((previous > 0).then_some(previous + 1));
        (previous, total) = (length, total + length);
    }
    Err(Fault::TooLong.into())
}
