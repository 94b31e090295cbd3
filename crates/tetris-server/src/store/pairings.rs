//! Quick matches that have been arranged, and those of them that are being played.

use sqlx::{query, query_as};
use tetris_net::RoomCode;
use tetris_net::matchmaking::{LiveMatch, MAX_LIVE_MATCHES};
use tetris_room::{RatedPlayer, SecretHash};

use super::Store;

impl Store {
    pub async fn begin_pairing(
        &self,
        code: &RoomCode,
        pair: &[RatedPlayer; 2],
        date: i64,
    ) -> sqlx::Result<()> {
        let mut insert = query(
            "INSERT INTO pairings (code, made_at, live_until, player_1, name_1, rating_1, player_2, name_2, rating_2)
             VALUES ($1, $2, 0, $3, $4, $5, $6, $7, $8)",
        )
        .bind(code.as_str())
        .bind(date);
        for RatedPlayer { key, name, rating } in pair {
            insert = insert.bind(key.to_string()).bind(name).bind(i64::from(*rating));
        }
        insert.execute(&self.0).await.map(drop)
    }

    pub async fn pairing(&self, code: &RoomCode) -> sqlx::Result<Option<[RatedPlayer; 2]>> {
        let select = query_as(
            "SELECT player_1, name_1, rating_1, player_2, name_2, rating_2 FROM pairings WHERE code = $1",
        );
        let player = |key: String, name, rating: i64| {
            Some(RatedPlayer { key: SecretHash::parse(&key)?, name, rating: rating as u16 })
        };
        Ok(select.bind(code.as_str()).fetch_optional(&self.0).await?.and_then(
            |(key_1, name_1, rating_1, key_2, name_2, rating_2)| {
                Some([player(key_1, name_1, rating_1)?, player(key_2, name_2, rating_2)?])
            },
        ))
    }

    pub async fn end_pairing(&self, code: &RoomCode) -> sqlx::Result<()> {
        query("DELETE FROM pairings WHERE code = $1").bind(code.as_str()).execute(&self.0).await.map(drop)
    }

    pub async fn mark_live(&self, codes: &[&RoomCode], until: i64) -> sqlx::Result<()> {
        let mut transaction = self.0.begin().await?;
        for code in codes {
            let update = query("UPDATE pairings SET live_until = $1 WHERE code = $2");
            update.bind(until).bind(code.as_str()).execute(&mut *transaction).await?;
        }
        transaction.commit().await
    }

    /// Lists the quick matches in play, with the highest rated first.
    pub async fn live(&self, date: i64) -> sqlx::Result<Vec<LiveMatch>> {
        let select = query_as(
            "SELECT code, name_1, rating_1, name_2, rating_2 FROM pairings WHERE live_until > $1
             ORDER BY rating_1 + rating_2 DESC, code LIMIT $2",
        );
        let rows: Vec<(String, _, i64, _, i64)> =
            select.bind(date).bind(MAX_LIVE_MATCHES as i64).fetch_all(&self.0).await?;
        let live = rows.into_iter().filter_map(|(code, name_1, rating_1, name_2, rating_2)| {
            Some(LiveMatch {
                code: RoomCode::parse(&code)?,
                players: [(name_1, rating_1 as u16), (name_2, rating_2 as u16)],
            })
        });
        Ok(live.collect())
    }
}
