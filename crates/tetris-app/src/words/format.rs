//! Numbers as players read them. Integers throughout, since printing a float would add 10 kB to the download.

use tetris_core::Ms;

/// `1:02.345`, or `1:01:02.345` from an hour on.
pub fn time(ms: Ms) -> String {
    format!("{}.{:03}", seconds(ms), ms % 1000)
}

/// `1:02`, or `1:01:02` from an hour on.
pub fn seconds(ms: Ms) -> String {
    let (hours, minutes, seconds) = (ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60);
    if hours > 0 { format!("{hours}:{minutes:02}:{seconds:02}") } else { format!("{minutes}:{seconds:02}") }
}

/// `12,345`.
pub fn count(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", count(number / 1000), number % 1000) }
}

/// `2.50`, from hundredths.
pub fn hundredths(number: u64) -> String {
    format!("{}.{:02}", number / 100, number % 100)
}

/// Rounded to the nearest, and 0 when there is nothing to divide by.
pub fn ratio(numerator: u64, denominator: u32) -> u64 {
    (numerator + u64::from(denominator / 2)).checked_div(denominator.into()).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pads_and_groups() {
        assert_eq!(time(62_005), "1:02.005");
        assert_eq!(time(3_661_000), "1:01:01.000");
        assert_eq!(count(1_002_030), "1,002,030");
        assert_eq!(hundredths(205), "2.05");
        assert_eq!((ratio(5, 3), ratio(5, 0)), (2, 0));
    }
}
