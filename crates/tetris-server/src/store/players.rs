//! The ladder.

use skillratings::glicko2::Glicko2Rating;
use sqlx::{query, query_as};
use tetris_net::clean_name;
use tetris_net::matchmaking::{LadderEntry, MAX_LADDER_ENTRIES};
use tetris_room::SecretHash;

use super::Store;
use super::ratings::{aged, rounded};

/// A deviation above this makes a rating provisional. Since each match is a rating period, a regular player's
/// settles near 75.
const PROVISIONAL_DEVIATION: f64 = 110.0;

/// A player's name, rating, deviation, volatility, matches, and the date of the last.
type Row = (String, f64, f64, f64, i64, i64);

/// The ladder is in this order, so that one lucky match does not reach the top.
fn standing(rating: f64, deviation: f64) -> f64 {
    rating - 2.0 * deviation
}

/// Returns a player's standing and entry as they are at this date.
fn entry_at((name, rating, deviation, volatility, matches, played_at): Row, date: i64) -> (f64, LadderEntry) {
    let deviation = aged(Glicko2Rating { rating, deviation, volatility }, date - played_at).deviation;
    let is_provisional = deviation > PROVISIONAL_DEVIATION;
    // An earlier release took names that are blank, or that pass for a bot's.
    let name = clean_name(&name).unwrap_or_else(|| "?".into());
    let entry = LadderEntry { name, rating: rounded(rating), is_provisional, matches: matches as u32 };
    (standing(rating, deviation), entry)
}

impl Store {
    pub async fn ladder_entry(&self, player: SecretHash, date: i64) -> sqlx::Result<Option<LadderEntry>> {
        let select = query_as(
            "SELECT name, rating, deviation, volatility, matches, played_at FROM players WHERE player = $1",
        );
        let row = select.bind(player.to_string()).fetch_optional(&self.pool).await?;
        Ok(row.map(|row| entry_at(row, date).1))
    }

    /// The index has each standing as it was after the player's last match. Time only lowers a standing, so rows
    /// are read in that order until no later one could be on the ladder.
    pub async fn ladder(&self, date: i64) -> sqlx::Result<Vec<LadderEntry>> {
        let mut limit = 2 * MAX_LADDER_ENTRIES;
        loop {
            let select = query_as(
                "SELECT name, rating, deviation, volatility, matches, played_at FROM players
                 ORDER BY (rating - 2 * deviation) DESC LIMIT $1",
            );
            let rows: Vec<Row> = select.bind(limit as i64).fetch_all(&self.pool).await?;
            let best_unread = rows.get(limit - 1).map(|row| standing(row.1, row.2));
            let mut entries: Vec<_> = rows.into_iter().map(|row| entry_at(row, date)).collect();
            entries.sort_by(|first, second| second.0.total_cmp(&first.0));
            entries.truncate(MAX_LADDER_ENTRIES);
            if best_unread.zip(entries.last()).is_none_or(|(unread, last)| unread <= last.0) {
                return Ok(entries.into_iter().map(|(_, entry)| entry).collect());
            }
            limit *= 4;
        }
    }

    /// Renames those of these players who are on the ladder or in a club, and adds nobody.
    pub async fn rename(&self, names: &[(SecretHash, String)], date: i64) -> sqlx::Result<()> {
        let mut transaction = self.write().await?;
        for (player, name) in names {
            let update =
                query("UPDATE players SET name = $2, changed_at = $3 WHERE player = $1 AND name <> $2");
            update.bind(player.to_string()).bind(name).bind(date).execute(&mut *transaction).await?;
            let update =
                query("UPDATE members SET name = $2 WHERE player = $1 AND is_removed = 0 AND name <> $2");
            update.bind(player.to_string()).bind(name).execute(&mut *transaction).await?;
        }
        transaction.commit().await
    }
}
