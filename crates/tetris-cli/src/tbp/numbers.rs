//! JSON has one kind of number, so a program may write 4 as `4.0` or `4e0`.

use serde::{Deserialize, Deserializer, de::Error};
use serde_json::Value;

/// Reads a whole number in any of its spellings, for `#[serde(deserialize_with)]`.
pub fn whole<'de, D: Deserializer<'de>, T: TryFrom<i64>>(source: D) -> Result<T, D::Error> {
    let number = f64::deserialize(source)?;
    let whole = T::try_from(number as i64).ok().filter(|_| number.fract() == 0.0);
    whole.ok_or_else(|| D::Error::custom(format!("{number} is not a whole number in range")))
}

/// Reads a count that a bot reports. A value that makes no sense reads as 0.
pub fn count(value: &Value) -> u64 {
    value.as_u64().or_else(|| Some(value.as_f64()?.round() as u64)).unwrap_or(0)
}
