//! Finds out whether a player is in a rated match, on this server or any other.

use std::time::Duration;

use tetris_net::{Refusal, RoomCode};
use tetris_room::{MatchClaim, SecretHash};
use tokio::time::sleep;

use crate::clock::unix_ms;
use crate::services::Services;

const POLL_INTERVAL: Duration = Duration::from_millis(200);

/// A claim may be of a match that is just being stored, or whose server has been killed. So this waits until the
/// claim has either been renewed or has ended, which takes seconds at most.
pub async fn is_in_rated_match(services: &Services, player: SecretHash) -> Result<bool, Refusal> {
    let mut first_expiry = None;
    while let Some(expiry) = services.query(services.store.claim_expiry(player, unix_ms())).await? {
        if expiry != *first_expiry.get_or_insert(expiry) {
            return Ok(true);
        }
        sleep(POLL_INTERVAL).await;
    }
    Ok(false)
}

/// Returns the players who are in another rated match. If there are none, the claim has been granted.
pub async fn claim(
    services: &Services,
    code: &RoomCode,
    claim: &MatchClaim,
) -> Result<Vec<SecretHash>, Refusal> {
    loop {
        services.require_storage()?;
        let claimed = services.query(services.store.claim(code, claim, unix_ms())).await?;
        let mut busy = Vec::new();
        for &player in &claimed {
            busy.extend(is_in_rated_match(services, player).await?.then_some(player));
        }
        if claimed.is_empty() || !busy.is_empty() {
            return Ok(busy);
        }
    }
}
