//! When a game was played, in ms since 1970.

use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

use crate::json::Json;

/// The last moment of the year 9999, after which a date can be neither written nor shown.
const LATEST: f64 = 253_402_300_799_999.0;

/// Reads a date that is written as RFC 3339 or as a number of ms. A game is still worth opening without its date, so
/// anything else counts as none.
pub fn read(value: Json) -> Option<u64> {
    let ms = match value.text() {
        Ok(text) => {
            let date = OffsetDateTime::parse(&text, &Rfc3339).ok()?;
            (date.unix_timestamp() * 1000 + i64::from(date.millisecond())) as f64
        }
        Err(_) => value.number().ok()?,
    };
    (1.0..=LATEST).contains(&ms).then_some(ms as u64)
}
