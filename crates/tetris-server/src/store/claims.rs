//! Keeps each player to one rated match at a time, over all servers.

use sqlx::{AnyConnection, AssertSqlSafe, query, query_scalar};
use tetris_net::{MatchId, RoomCode};
use tetris_room::{MatchClaim, SecretHash};

use super::Store;

/// A claim lasts this long unless it is renewed, so a server that is killed soon leaves none behind.
pub const CLAIM_MS: i64 = 8000;
const RENEWALS_A_STATEMENT: usize = 200;

pub(super) async fn expiry(
    connection: &mut AnyConnection,
    player: SecretHash,
    date: i64,
) -> sqlx::Result<Option<i64>> {
    let select = query_scalar("SELECT expires_at FROM claims WHERE player = $1 AND expires_at > $2");
    select.bind(player.to_string()).bind(date).fetch_optional(connection).await
}

impl Store {
    /// Returns the players whom another match has claimed. If there are none, this match has them until it is
    /// stored, and the room's pairing has been used.
    pub async fn claim(
        &self,
        code: &RoomCode,
        claim: &MatchClaim,
        date: i64,
    ) -> sqlx::Result<Vec<SecretHash>> {
        let (mut transaction, mut busy) = (self.write().await?, Vec::new());
        for player in claim.players {
            busy.extend(expiry(&mut transaction, player, date).await?.map(|_| player));
        }
        if busy.is_empty() {
            for player in claim.players {
                let upsert = query(
                    "INSERT INTO claims (player, match_id, expires_at) VALUES ($1, $2, $3)
                     ON CONFLICT (player) DO UPDATE SET match_id = $2, expires_at = $3",
                );
                let upsert = upsert.bind(player.to_string()).bind(claim.id.as_str()).bind(date + CLAIM_MS);
                upsert.execute(&mut *transaction).await?;
            }
            let update = query("UPDATE pairings SET is_used = 1 WHERE code = $1");
            update.bind(code.as_str()).execute(&mut *transaction).await?;
        }
        transaction.commit().await?;
        Ok(busy)
    }

    pub async fn renew_claims(&self, matches: &[MatchId], date: i64) -> sqlx::Result<()> {
        let mut transaction = self.write().await?;
        for ids in matches.chunks(RENEWALS_A_STATEMENT) {
            let places: Vec<_> = (0..ids.len()).map(|index| format!("${}", index + 2)).collect();
            let update =
                format!("UPDATE claims SET expires_at = $1 WHERE match_id IN ({})", places.join(", "));
            let update = query(AssertSqlSafe(update)).bind(date + CLAIM_MS);
            ids.iter().fold(update, |update, id| update.bind(id.as_str())).execute(&mut *transaction).await?;
        }
        transaction.commit().await
    }

    /// When the claim on a player will lapse, if there is one.
    pub async fn claim_expiry(&self, player: SecretHash, date: i64) -> sqlx::Result<Option<i64>> {
        expiry(&mut *self.pool.acquire().await?, player, date).await
    }
}
