//! Who the player is to a server: a secret key, and a name.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tetris_net::Secret;

use super::document::{Document, Fields};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    #[serde(with = "hex")]
    pub key: Secret,
    /// It is `None` until the player chooses a name, or a made-up one has to be kept.
    pub name: Option<String>,
}

/// Stores a secret as hexadecimal text, where the protocol has it as bytes.
pub(crate) mod hex {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};
    use tetris_net::Secret;

    pub fn serialize<S: Serializer>(secret: &Secret, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&secret.to_hex())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Secret, D::Error> {
        Secret::from_hex(&String::deserialize(deserializer)?).ok_or_else(|| D::Error::custom("not a secret"))
    }
}

/// The player's identities. The last is in use, and the others are those that an import has replaced.
#[derive(Default)]
pub struct Player(pub(crate) Vec<Identity>);

impl Player {
    const MOST_IDENTITIES: usize = 10;

    pub(crate) fn former(&self) -> Option<&Identity> {
        self.0.iter().nth_back(1)
    }

    /// Goes back to the previous identity. Repeated calls cycle through them all.
    pub(crate) fn switch(&mut self) {
        if let Some(own) = self.0.pop() {
            self.0.insert(0, own);
        }
    }

    pub(super) fn merge(&mut self, other: Player) {
        let theirs = &other.0[other.0.len().saturating_sub(Player::MOST_IDENTITIES)..];
        self.0.retain(|own| theirs.iter().all(|their| their.key != own.key));
        self.0.extend_from_slice(theirs);
        self.0.drain(..self.0.len().saturating_sub(Player::MOST_IDENTITIES));
    }
}

impl Document for Player {
    const NAME: &str = "player";

    fn read(fields: &mut Fields) -> Player {
        Player(fields.take_list("identities"))
    }

    fn write(&self) -> Value {
        json!({ "identities": self.0 })
    }
}
