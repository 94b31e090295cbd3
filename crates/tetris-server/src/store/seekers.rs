//! Keeps each player to one place in the queue, over all servers.

use sqlx::{AnyConnection, query, query_scalar};
use tetris_net::Refusal;
use tetris_room::{ConnectionId, SecretHash, Seeker};

use super::{Store, claims};

pub(super) async fn check(
    connection: &mut AnyConnection,
    seeker: &Seeker,
    date: i64,
) -> sqlx::Result<Option<Refusal>> {
    if claims::expiry(connection, seeker.player.key, date).await?.is_some() {
        return Ok(Some(Refusal::InRatedMatch));
    }
    let select = query_scalar("SELECT connection_id FROM seekers WHERE player = $1");
    let holder: Option<i64> = select.bind(seeker.player.key.to_string()).fetch_optional(connection).await?;
    Ok((holder != Some(seeker.connection.0 as i64)).then_some(Refusal::SeekingElsewhere))
}

impl Store {
    /// Gives the player's place to this connection, whichever had it before.
    pub async fn add_seeker(
        &self,
        player: SecretHash,
        connection: ConnectionId,
        date: i64,
    ) -> sqlx::Result<()> {
        let upsert = query(
            "INSERT INTO seekers (player, connection_id, joined_at) VALUES ($1, $2, $3)
             ON CONFLICT (player) DO UPDATE SET connection_id = $2, joined_at = $3",
        );
        upsert
            .bind(player.to_string())
            .bind(connection.0 as i64)
            .bind(date)
            .execute(&self.pool)
            .await
            .map(drop)
    }

    pub async fn remove_seeker(&self, player: SecretHash, connection: ConnectionId) -> sqlx::Result<()> {
        let delete = query("DELETE FROM seekers WHERE player = $1 AND connection_id = $2");
        delete.bind(player.to_string()).bind(connection.0 as i64).execute(&self.pool).await.map(drop)
    }

    /// Returns the reason why a seeker has lost their place, if they have.
    pub async fn check_seeker(&self, seeker: &Seeker, date: i64) -> sqlx::Result<Option<Refusal>> {
        check(&mut *self.pool.acquire().await?, seeker, date).await
    }
}
