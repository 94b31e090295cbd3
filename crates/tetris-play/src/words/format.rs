//! Times and numbers as players read them.

use tetris_core::Ms;

use super::catalog::Number;
use super::message::Message;
use super::text;

/// Formats a time as `1:02.345`, or as `1:01:02.345` from an hour on.
pub fn time(ms: Ms) -> String {
    format!("{}.{:03}", seconds(ms), ms % 1000)
}

/// Formats a time as `1:02`, or as `1:01:02` from an hour on.
pub fn seconds(ms: Ms) -> String {
    let (hours, minutes, seconds) = (ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60);
    if hours > 0 { format!("{hours}:{minutes:02}:{seconds:02}") } else { format!("{minutes}:{seconds:02}") }
}

/// Formats a whole number with its thousands separated, as in `12,345` in English.
pub fn count(number: u64) -> Message {
    decimal(number, 0)
}

/// Formats a number of hundredths, so that 250 is `2.50` in English.
pub fn hundredths(number: u64) -> Message {
    decimal(number, 2)
}

/// Formats `digits` with the last `decimals` of them after the decimal point.
pub fn decimal(digits: u64, decimals: u8) -> Message {
    Message::Number(Number { digits: digits.try_into().unwrap_or(i64::MAX), decimals, is_grouped: true })
}

pub fn percent(number: Message) -> Message {
    text::NUMBER_PERCENT.with([number])
}

/// Divides, rounding to the nearest whole number. Returns 0 if the denominator is 0.
pub fn ratio(numerator: u64, denominator: u32) -> u64 {
    (numerator + u64::from(denominator / 2)).checked_div(denominator.into()).unwrap_or(0)
}

/// Writes how a number has changed, such as `+12` or `−40`.
pub fn change(before: u32, after: u32) -> Message {
    format!("{}{}", if after < before { "−" } else { "+" }, after.abs_diff(before)).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::{JsonCatalog, Language};

    #[test]
    fn pads_and_groups() {
        assert_eq!(time(62_005), "1:02.005");
        assert_eq!(time(3_661_000), "1:01:01.000");
        let english = JsonCatalog::parse(Language::default(), "{}").unwrap();
        assert_eq!(count(1_002_030).say(&english), "1,002,030");
        assert_eq!(hundredths(205).say(&english), "2.05");
        assert_eq!((ratio(5, 3), ratio(5, 0)), (2, 0));
    }
}
