//! Clubs, and who is in them.

use sqlx::{AnyConnection, query, query_as, query_scalar};
use tetris_net::club::{EventSummary, MAX_CLUBS, MAX_MEMBERS};
use tetris_net::{ClubCode, Refusal};
use tetris_room::SecretHash;

use super::{DAY_MS, Store, events};

/// Deletes the games that no table of their player's clubs can show. The server's own table is only of the Daily.
pub(super) const DELETE_UNUSED_ENTRIES: &str = "DELETE FROM entries WHERE NOT EXISTS (
    SELECT 1 FROM members WHERE members.player = entries.player AND is_removed = 0 AND (club <> 'c-dailyall' OR kind = 0))";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredClub {
    pub title: String,
    /// The server's own Daily table has none.
    pub organiser: Option<SecretHash>,
}

async fn count(connection: &mut AnyConnection, statement: &'static str, value: &str) -> sqlx::Result<u32> {
    query_scalar::<_, i64>(statement).bind(value).fetch_one(connection).await.map(|count| count as u32)
}

async fn drop_entries_of(transaction: &mut AnyConnection, player: &str) -> sqlx::Result<()> {
    let delete = sqlx::AssertSqlSafe(format!("{DELETE_UNUSED_ENTRIES} AND player = $1"));
    query(delete).bind(player).execute(transaction).await.map(drop)
}

impl Store {
    /// Returns the code of the club that has this organiser, which is `code` unless it had been made already.
    pub async fn make_club(
        &self,
        code: &ClubCode,
        title: &str,
        organiser: SecretHash,
        date: i64,
    ) -> sqlx::Result<Option<ClubCode>> {
        let (mut transaction, organiser) = (self.write().await?, organiser.to_string());
        let insert = query(
            "INSERT INTO clubs (code, title, organiser, active_at) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
        );
        insert.bind(code.as_str()).bind(title).bind(&organiser).bind(date).execute(&mut *transaction).await?;
        let select = query_scalar("SELECT code FROM clubs WHERE organiser = $1").bind(&organiser);
        let made: Option<String> = select.fetch_optional(&mut *transaction).await?;
        transaction.commit().await?;
        Ok(made.as_deref().and_then(ClubCode::parse))
    }

    pub async fn club(&self, code: &ClubCode) -> sqlx::Result<Option<StoredClub>> {
        let select = query_as("SELECT title, organiser FROM clubs WHERE code = $1");
        let row: Option<(String, String)> = select.bind(code.as_str()).fetch_optional(&self.pool).await?;
        Ok(row.map(|(title, organiser)| StoredClub { title, organiser: SecretHash::parse(&organiser) }))
    }

    /// Each member's id and name, in the order of their names.
    pub async fn members(&self, club: &ClubCode) -> sqlx::Result<Vec<(u32, String)>> {
        let select = query_as(
            "SELECT id, name FROM members WHERE club = $1 AND is_removed = 0 ORDER BY lower(name), id",
        );
        let rows: Vec<(i64, String)> = select.bind(club.as_str()).fetch_all(&self.pool).await?;
        Ok(rows.into_iter().map(|(id, name)| (id as u32, name)).collect())
    }

    pub async fn club_events(&self, club: &ClubCode) -> sqlx::Result<Vec<EventSummary>> {
        events::of_club(&mut *self.pool.acquire().await?, club).await
    }

    /// The code and the title of each club that a player is in.
    pub async fn clubs_of(&self, player: SecretHash) -> sqlx::Result<Vec<(ClubCode, String)>> {
        let select = query_as(
            "SELECT code, title FROM members JOIN clubs ON code = club WHERE player = $1 AND is_removed = 0
             ORDER BY title = '', title",
        );
        let rows: Vec<(String, String)> = select.bind(player.to_string()).fetch_all(&self.pool).await?;
        Ok(rows.into_iter().filter_map(|(code, title)| Some((ClubCode::parse(&code)?, title))).collect())
    }

    /// Someone who is a member already only takes the name.
    pub async fn join_club(
        &self,
        club: &ClubCode,
        (player, name): (SecretHash, &str),
        date: i64,
    ) -> sqlx::Result<Result<(), Refusal>> {
        let (mut transaction, player, code) = (self.write().await?, player.to_string(), club.as_str());
        let update = query("UPDATE clubs SET active_at = $2 WHERE code = $1").bind(code).bind(date);
        if update.execute(&mut *transaction).await?.rows_affected() == 0 {
            return Ok(Err(Refusal::NoSuchClub));
        }
        let select = query_scalar("SELECT is_removed FROM members WHERE club = $1 AND player = $2");
        let is_removed: Option<i64> =
            select.bind(code).bind(&player).fetch_optional(&mut *transaction).await?;
        const MEMBERS: &str = "SELECT count(*) FROM members WHERE club = $1 AND is_removed = 0";
        const CLUBS: &str = "SELECT count(*) FROM members WHERE player = $1 AND is_removed = 0";
        match is_removed {
            Some(0) => {}
            Some(_) => return Ok(Err(Refusal::Barred)),
            None if !club.is_daily() && count(&mut transaction, MEMBERS, code).await? >= MAX_MEMBERS => {
                return Ok(Err(Refusal::ClubFull));
            }
            None if count(&mut transaction, CLUBS, &player).await? >= MAX_CLUBS => {
                return Ok(Err(Refusal::TooManyClubs));
            }
            None => {}
        }
        let upsert = query(
            "INSERT INTO members (club, player, id, name, is_removed, active_at, joined_on)
             VALUES ($1, $2, $3, $4, 0, $5, $6)
             ON CONFLICT (club, player) DO UPDATE SET name = $4, active_at = $5",
        );
        let id = i64::from(rand::random::<u32>());
        let upsert = upsert.bind(code).bind(&player).bind(id).bind(name).bind(date);
        upsert.bind(date / DAY_MS).execute(&mut *transaction).await?;
        transaction.commit().await.map(Ok)
    }

    pub async fn leave_club(&self, club: &ClubCode, player: SecretHash) -> sqlx::Result<()> {
        let (mut transaction, player) = (self.write().await?, player.to_string());
        let delete = query("DELETE FROM members WHERE club = $1 AND player = $2 AND is_removed = 0");
        delete.bind(club.as_str()).bind(&player).execute(&mut *transaction).await?;
        drop_entries_of(&mut transaction, &player).await?;
        transaction.commit().await
    }

    pub async fn remove_member(&self, club: &ClubCode, id: u32) -> sqlx::Result<()> {
        let mut transaction = self.write().await?;
        let update = query_scalar(
            "UPDATE members SET is_removed = 1, name = '' WHERE club = $1 AND id = $2 RETURNING player",
        );
        let removed: Vec<String> =
            update.bind(club.as_str()).bind(i64::from(id)).fetch_all(&mut *transaction).await?;
        for player in removed {
            drop_entries_of(&mut transaction, &player).await?;
        }
        transaction.commit().await
    }

    pub async fn delete_club(&self, club: &ClubCode) -> sqlx::Result<()> {
        let mut transaction = self.write().await?;
        for statement in ["DELETE FROM events WHERE club = $1", "DELETE FROM clubs WHERE code = $1"] {
            query(statement).bind(club.as_str()).execute(&mut *transaction).await?;
        }
        query(DELETE_UNUSED_ENTRIES).execute(&mut *transaction).await?;
        transaction.commit().await
    }
}
