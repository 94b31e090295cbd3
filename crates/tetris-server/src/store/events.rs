//! Events, as their organisers made them.

use sqlx::{AnyConnection, query, query_as, query_scalar};
use tetris_net::club::{EventSummary, MAX_EVENTS};
use tetris_net::event::{EventInfo, EventSettings};
use tetris_net::{ClubCode, EventCode};
use tetris_room::SecretHash;

use super::{Store, json};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredEvent {
    pub info: EventInfo,
    /// The event's own organiser, and its club's.
    pub organisers: Vec<SecretHash>,
}

pub(super) async fn of_club(
    connection: &mut AnyConnection,
    club: &ClubCode,
) -> sqlx::Result<Vec<EventSummary>> {
    let select = query_as(
        "SELECT code, settings, starts_at, made_at FROM events WHERE club = $1 ORDER BY made_at DESC LIMIT $2",
    );
    let rows: Vec<(String, String, i64, i64)> =
        select.bind(club.as_str()).bind(MAX_EVENTS as i64).fetch_all(connection).await?;
    let summary = |(code, settings, starts_at, made_at): (String, String, i64, i64)| {
        let EventSettings { title, kind, .. } = json::read(&settings).ok()?;
        Some(EventSummary { code: EventCode::parse(&code)?, title, kind, date: starts_at.max(made_at) })
    };
    Ok(rows.into_iter().filter_map(summary).collect())
}

impl Store {
    /// Returns the code of the event that has this organiser, which is `code` unless it had been made already.
    pub async fn make_event(
        &self,
        code: &EventCode,
        info: &EventInfo,
        organiser: SecretHash,
        club: Option<&ClubCode>,
        date: i64,
    ) -> sqlx::Result<Option<EventCode>> {
        let (mut transaction, club) = (self.write().await?, club.map_or("", ClubCode::as_str));
        query(
            "INSERT INTO events (code, club, organiser, settings, starts_at, made_at, changed_at)
             VALUES ($1, $2, $3, $4, $5, $6, $6) ON CONFLICT DO NOTHING",
        )
        .bind(code.as_str())
        .bind(club)
        .bind(organiser.to_string())
        .bind(json::write(&info.settings)?)
        .bind(info.starts_at.unwrap_or(0))
        .bind(date)
        .execute(&mut *transaction)
        .await?;
        query("UPDATE clubs SET active_at = $2 WHERE code = $1")
            .bind(club)
            .bind(date)
            .execute(&mut *transaction)
            .await?;
        let select = query_scalar("SELECT code FROM events WHERE organiser = $1").bind(organiser.to_string());
        let made: Option<String> = select.fetch_optional(&mut *transaction).await?;
        transaction.commit().await?;
        Ok(made.as_deref().and_then(EventCode::parse))
    }

    pub async fn event(&self, code: &EventCode) -> sqlx::Result<Option<StoredEvent>> {
        let select = query_as(
            "SELECT settings, starts_at, events.organiser, coalesce(clubs.organiser, ''), coalesce(title, '') FROM events
             LEFT JOIN clubs ON clubs.code = club WHERE events.code = $1",
        );
        let row: Option<(String, i64, String, String, String)> =
            select.bind(code.as_str()).fetch_optional(&self.pool).await?;
        let Some((settings, starts_at, organiser, club_organiser, club)) = row else { return Ok(None) };
        let (starts_at, club) = ((starts_at > 0).then_some(starts_at), (!club.is_empty()).then_some(club));
        Ok(Some(StoredEvent {
            info: EventInfo { settings: json::read(&settings)?, starts_at, club },
            organisers: [organiser, club_organiser]
                .iter()
                .filter_map(|hash| SecretHash::parse(hash))
                .collect(),
        }))
    }

    pub async fn delete_event(&self, code: &EventCode) -> sqlx::Result<()> {
        let mut transaction = self.write().await?;
        query("DELETE FROM events WHERE code = $1").bind(code.as_str()).execute(&mut *transaction).await?;
        transaction.commit().await
    }
}
