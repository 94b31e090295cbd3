//! The bot's choices as strings.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::perfect::Difficulty;
use crate::review::Reason;

// Not derived: a derived reader's errors can print any value, which links the formatting of floats.
macro_rules! by_key {
    ($($type:ident, $unknown:literal;)*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.key())
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let key = String::deserialize(deserializer)?;
                Self::ALL.iter().copied().find(|item| item.key() == key).ok_or_else(|| D::Error::custom($unknown))
            }
        }
    )*};
}

by_key! {
    Reason, "unknown reason";
    Difficulty, "unknown difficulty";
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;

    #[test]
    fn a_reason_goes_by_its_key() {
        for &reason in Reason::ALL {
            assert_eq!(json!(reason), reason.key());
            assert_eq!(from_value::<Reason>(json!(reason.key())).unwrap(), reason);
        }
        assert!(from_value::<Reason>(json!("other")).is_err());
    }

    #[test]
    fn a_difficulty_goes_by_its_name() {
        let names = json!(["easy", "medium", "hard", "expert"]);
        assert_eq!(json!(Difficulty::ALL), names);
        assert_eq!(from_value::<Vec<Difficulty>>(names).unwrap(), Difficulty::ALL);
        assert!(from_value::<Difficulty>(json!(0)).is_err());
    }
}
