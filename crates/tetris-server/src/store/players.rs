//! Ratings, by Glicko-2 with lichess's constants, and the ladder.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};
use sqlx::{AnyConnection, query, query_as};
use tetris_net::matchmaking::{LadderEntry, MAX_LADDER_ENTRIES};
use tetris_room::{MatchReport, SecretHash};

use super::{DAY_MS, Store};

pub const INITIAL_RATING: u16 = 1500;
const START: Glicko2Rating =
    Glicko2Rating { rating: INITIAL_RATING as f64, deviation: 500.0, volatility: 0.09 };
const TAU: f64 = 0.75;
/// A deviation above this makes a rating provisional. Since each match is a rating period, a regular player's
/// settles near 75.
const PROVISIONAL_DEVIATION: f64 = 110.0;
/// Converts Glicko-2's internal scale, which the volatility is on, to rating points.
const SCALE: f64 = 173.7178;
/// For a player who plays no matches, this many days count as one rating period.
const IDLE_PERIOD_DAYS: f64 = 5.0;

type Row = (String, f64, f64, i64);

fn rounded(rating: f64) -> u16 {
    rating.round().clamp(1.0, 9999.0) as u16
}

fn ladder_entry((name, rating, deviation, matches): Row) -> LadderEntry {
    LadderEntry {
        name,
        rating: rounded(rating),
        is_provisional: deviation > PROVISIONAL_DEVIATION,
        matches: matches as u32,
    }
}

/// Reads the player's rating, with a deviation that has grown while they were away, and locks their row until
/// the transaction ends.
async fn lock_rating(
    transaction: &mut AnyConnection,
    (player, name): &(SecretHash, String),
    date: i64,
) -> sqlx::Result<Glicko2Rating> {
    let (rating, deviation, volatility, played_at): (f64, f64, f64, i64) = query_as(
        "INSERT INTO players (player, name, rating, deviation, volatility, matches, played_at)
         VALUES ($1, $2, $3, $4, $5, 0, $6) ON CONFLICT (player) DO UPDATE SET name = $2
         RETURNING rating, deviation, volatility, played_at",
    )
    .bind(player.to_string())
    .bind(name)
    .bind(START.rating)
    .bind(START.deviation)
    .bind(START.volatility)
    .bind(date)
    .fetch_one(transaction)
    .await?;
    let periods = (date - played_at).max(0) as f64 / DAY_MS as f64 / IDLE_PERIOD_DAYS;
    let deviation = deviation.hypot(SCALE * volatility * periods.sqrt()).min(START.deviation);
    Ok(Glicko2Rating { rating, deviation, volatility })
}

/// Updates both ratings, and returns each one before and after. Does nothing for a match that is not rated.
pub(super) async fn rate(
    transaction: &mut AnyConnection,
    report: &MatchReport,
    date: i64,
) -> sqlx::Result<Vec<(u16, u16)>> {
    let ([Some(first), Some(second)], true) = (&report.players[..], report.is_rated) else {
        return Ok(Vec::new());
    };
    let (players, mut before) = ([first, second], [START; 2]);
    // Rows are always locked in one order, so that two matches cannot wait for each other.
    for board in if first.0 < second.0 { [0, 1] } else { [1, 0] } {
        before[board] = lock_rating(transaction, players[board], date).await?;
    }
    let outcome = if report.winner == Some(0) { Outcomes::WIN } else { Outcomes::LOSS };
    let after: [_; 2] =
        glicko2(&before[0], &before[1], &outcome, &Glicko2Config { tau: TAU, ..Glicko2Config::new() }).into();
    for ((player, _), after) in players.into_iter().zip(after) {
        query(
            "UPDATE players SET rating = $1, deviation = $2, volatility = $3, matches = matches + 1, played_at = $4
             WHERE player = $5",
        )
        .bind(after.rating)
        .bind(after.deviation)
        .bind(after.volatility)
        .bind(date)
        .bind(player.to_string())
        .execute(&mut *transaction)
        .await?;
    }
    Ok(before
        .iter()
        .zip(after)
        .map(|(before, after)| (rounded(before.rating), rounded(after.rating)))
        .collect())
}

impl Store {
    pub async fn ladder_entry(&self, player: SecretHash) -> sqlx::Result<Option<LadderEntry>> {
        let select = query_as("SELECT name, rating, deviation, matches FROM players WHERE player = $1");
        Ok(select.bind(player.to_string()).fetch_optional(&self.0).await?.map(ladder_entry))
    }

    /// Ranks by the rating less twice its deviation, so that one lucky match does not reach the top.
    pub async fn ladder(&self) -> sqlx::Result<Vec<LadderEntry>> {
        let select = query_as(
            "SELECT name, rating, deviation, matches FROM players ORDER BY (rating - 2 * deviation) DESC LIMIT $1",
        );
        Ok(select
            .bind(MAX_LADDER_ENTRIES as i64)
            .fetch_all(&self.0)
            .await?
            .into_iter()
            .map(ladder_entry)
            .collect())
    }
}
