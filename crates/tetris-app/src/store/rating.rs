//! The rating that the player last saw, so that no change of it goes unsaid.

use serde_json::{Value, json};
use tetris_net::Secret;

use super::document::{Document, Fields};
use super::documents::Store;

#[derive(Default, PartialEq)]
pub struct SeenRating {
    /// The first bytes of the key whose rating this is. An import may have brought another.
    player: [u8; 2],
    rating: Option<u16>,
    /// Whether a rated match has begun since, whose end the player has not seen.
    pub is_at_stake: bool,
}

impl SeenRating {
    /// Notes that the player is being shown this rating, and returns the one that they saw before.
    pub(crate) fn note(
        store: &mut Store,
        key: Secret,
        rating: Option<u16>,
        is_at_stake: bool,
    ) -> Option<u16> {
        let (before, player) = (store.load::<SeenRating>(), [key.0[0], key.0[1]]);
        let seen = before.rating.filter(|_| before.player == player);
        // A newcomer is on no ladder until their first match has been stored, which may be after they have left it.
        let now = SeenRating { player, rating: rating.or(seen), is_at_stake };
        if now != before && (rating.is_some() || before != SeenRating::default()) {
            _ = store.save(SeenRating::NAME, &now);
        }
        seen
    }

    pub(crate) fn forget(store: &mut Store) {
        store.remove(SeenRating::NAME);
    }
}

impl Document for SeenRating {
    const NAME: &str = "rating";

    fn read(fields: &mut Fields) -> SeenRating {
        SeenRating {
            player: fields.take("player").unwrap_or_default(),
            rating: fields.take("rating"),
            is_at_stake: fields.take("isAtStake").unwrap_or(false),
        }
    }

    fn write(&self) -> Value {
        json!({ "player": self.player, "rating": self.rating, "isAtStake": self.is_at_stake })
    }
}
