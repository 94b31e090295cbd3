//! Quick matches that have been arranged, and those of them that are being played.

use sqlx::{query, query_as};
use tetris_net::matchmaking::{LiveMatch, MAX_LIVE_MATCHES, NO_SHOW_MS};
use tetris_net::{Refusal, RoomCode};
use tetris_room::{Pairing, RatedPlayer, SecretHash, Seeker, ServerTime};

use super::{Store, seekers};

#[derive(Debug, PartialEq, Eq)]
pub struct StoredPairing {
    pub players: [RatedPlayer; 2],
    pub made_at: i64,
    /// Whether a match has been begun.
    pub is_used: bool,
}

impl StoredPairing {
    /// The pairing as a room takes it, at a moment that is given by both of the server's clocks.
    pub fn for_room(self, date: i64, now: ServerTime) -> Pairing {
        let time_left = self.made_at + i64::from(NO_SHOW_MS) - date;
        Pairing {
            players: self.players,
            begins_by: (!self.is_used).then(|| now.saturating_add_signed(time_left)),
            fixture: None,
        }
    }
}

impl Store {
    /// Returns, for each of the two, the reason why they have lost their place in the queue. If neither has, they
    /// are paired, and leave it.
    pub async fn begin_pairing(
        &self,
        code: &RoomCode,
        pair: &[Seeker; 2],
        date: i64,
    ) -> sqlx::Result<[Option<Refusal>; 2]> {
        let mut transaction = self.write().await?;
        let refusals = [
            seekers::check(&mut transaction, &pair[0], date).await?,
            seekers::check(&mut transaction, &pair[1], date).await?,
        ];
        if refusals == [None, None] {
            let mut insert = query(
                "INSERT INTO pairings
                   (code, made_at, live_until, is_used, player_1, name_1, rating_1, player_2, name_2, rating_2)
                 VALUES ($1, $2, 0, 0, $3, $4, $5, $6, $7, $8)",
            )
            .bind(code.as_str())
            .bind(date);
            for Seeker { player: RatedPlayer { key, name, rating }, .. } in pair {
                insert = insert.bind(key.to_string()).bind(name).bind(i64::from(*rating));
                let delete = query("DELETE FROM seekers WHERE player = $1");
                delete.bind(key.to_string()).execute(&mut *transaction).await?;
            }
            insert.execute(&mut *transaction).await?;
        }
        transaction.commit().await?;
        Ok(refusals)
    }

    /// The players have their ratings of today, since the room may be opened again after a restart.
    pub async fn pairing(&self, code: &RoomCode, date: i64) -> sqlx::Result<Option<StoredPairing>> {
        let select = query_as(
            "SELECT made_at, is_used, player_1, name_1, rating_1, player_2, name_2, rating_2
             FROM pairings WHERE code = $1",
        );
        let row = select.bind(code.as_str()).fetch_optional(&self.pool).await?;
        let Some((made_at, is_used, key_1, name_1, rating_1, key_2, name_2, rating_2)) = row else {
            return Ok(None);
        };
        let players = [
            self.paired_player(key_1, name_1, rating_1, date).await?,
            self.paired_player(key_2, name_2, rating_2, date).await?,
        ];
        Ok(Some(StoredPairing { players, made_at, is_used: i64::is_positive(is_used) }))
    }

    async fn paired_player(
        &self,
        key: String,
        name: String,
        rating: i64,
        date: i64,
    ) -> sqlx::Result<RatedPlayer> {
        let key = SecretHash::parse(&key).unwrap_or(SecretHash::NOBODY);
        let rating = self.ladder_entry(key, date).await?.map_or(rating as u16, |entry| entry.rating);
        Ok(RatedPlayer { key, name, rating })
    }

    pub async fn end_pairing(&self, code: &RoomCode) -> sqlx::Result<()> {
        query("DELETE FROM pairings WHERE code = $1").bind(code.as_str()).execute(&self.pool).await.map(drop)
    }

    pub async fn mark_live(&self, codes: &[&RoomCode], until: i64) -> sqlx::Result<()> {
        let mut transaction = self.write().await?;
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
            select.bind(date).bind(MAX_LIVE_MATCHES as i64).fetch_all(&self.pool).await?;
        let live = rows.into_iter().filter_map(|(code, name_1, rating_1, name_2, rating_2)| {
            Some(LiveMatch {
                code: RoomCode::parse(&code)?,
                players: [(name_1, rating_1 as u16), (name_2, rating_2 as u16)],
            })
        });
        Ok(live.collect())
    }
}
