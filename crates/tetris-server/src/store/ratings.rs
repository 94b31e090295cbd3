//! Ratings, by Glicko-2 with lichess's constants.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};
use sqlx::{AnyConnection, query, query_as, query_scalar};
use tetris_net::matchmaking::RATED_MATCHES_A_PAIR;
use tetris_room::{MatchReport, SecretHash};

use super::DAY_MS;

pub const INITIAL_RATING: u16 = 1500;
const START: Glicko2Rating =
    Glicko2Rating { rating: INITIAL_RATING as f64, deviation: 500.0, volatility: 0.09 };
const TAU: f64 = 0.75;
/// Converts Glicko-2's internal scale, which the volatility is on, to rating points.
const SCALE: f64 = 173.7178;
/// For a player who plays no matches, this many days count as one rating period.
const IDLE_PERIOD_DAYS: f64 = 5.0;

pub(super) fn rounded(rating: f64) -> u16 {
    rating.round().clamp(1.0, 9999.0) as u16
}

/// A rating after this many ms without a match, in which its deviation has grown.
pub(super) fn aged(rating: Glicko2Rating, idle_ms: i64) -> Glicko2Rating {
    let periods = idle_ms.max(0) as f64 / DAY_MS as f64 / IDLE_PERIOD_DAYS;
    let deviation = rating.deviation.hypot(SCALE * rating.volatility * periods.sqrt());
    Glicko2Rating { deviation: deviation.min(START.deviation), ..rating }
}

async fn rating_at(
    transaction: &mut AnyConnection,
    player: SecretHash,
    date: i64,
) -> sqlx::Result<Glicko2Rating> {
    let select = query_as("SELECT rating, deviation, volatility, played_at FROM players WHERE player = $1");
    let row: Option<(f64, f64, f64, i64)> =
        select.bind(player.to_string()).fetch_optional(transaction).await?;
    Ok(row.map_or(START, |(rating, deviation, volatility, played_at)| {
        aged(Glicko2Rating { rating, deviation, volatility }, date - played_at)
    }))
}

/// A player who has deleted themselves since may have been the opponent in any match that has lost its other seat.
async fn has_played_enough(
    transaction: &mut AnyConnection,
    [first, second]: [SecretHash; 2],
    date: i64,
) -> sqlx::Result<bool> {
    for (own, other) in [(first, second), (second, first)] {
        let select = query_scalar(
            "SELECT count(*) FROM seats own JOIN matches ON id = own.match_id
             LEFT JOIN seats other ON other.match_id = id AND other.board <> own.board AND other.player <> ''
             WHERE own.player = $1 AND own.rating_after > 0 AND ended_at > $3 AND (other.player = $2
               OR other.player IS NULL AND ended_at <= (SELECT deleted_at FROM deletions WHERE player = $2))",
        );
        let select = select.bind(own.to_string()).bind(other.to_string()).bind(date - DAY_MS);
        let count: i64 = select.fetch_one(&mut *transaction).await?;
        if count >= RATED_MATCHES_A_PAIR.into() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Updates both ratings, and returns each one before and after. Does nothing for a match that does not count.
/// A deleted player counts as a newcomer, so that deleting oneself does not take a win from the other.
pub(super) async fn rate(
    transaction: &mut AnyConnection,
    report: &MatchReport,
    ended_at: i64,
    date: i64,
) -> sqlx::Result<Vec<(u16, u16)>> {
    let ([first, second], true) = (&report.players[..], report.is_rated) else { return Ok(Vec::new()) };
    let keys = [first, second].map(|player| player.as_ref().map_or(SecretHash::NOBODY, |&(key, _)| key));
    if has_played_enough(transaction, keys, ended_at).await? {
        return Ok(Vec::new());
    }
    let before =
        [rating_at(transaction, keys[0], ended_at).await?, rating_at(transaction, keys[1], ended_at).await?];
    let outcome = if report.winner == Some(0) { Outcomes::WIN } else { Outcomes::LOSS };
    let after: [_; 2] =
        glicko2(&before[0], &before[1], &outcome, &Glicko2Config { tau: TAU, ..Glicko2Config::new() }).into();
    for (player, after) in report.players.iter().zip(after) {
        let Some((key, name)) = player else { continue };
        // A player who is on the ladder keeps their name, which may be newer than this match.
        query(
            "INSERT INTO players (player, name, rating, deviation, volatility, matches, played_at, changed_at)
             VALUES ($1, $2, $3, $4, $5, 1, $6, $7) ON CONFLICT (player) DO UPDATE SET rating = $3,
               deviation = $4, volatility = $5, matches = players.matches + 1, played_at = $6, changed_at = $7",
        )
        .bind(key.to_string())
        .bind(name)
        .bind(after.rating)
        .bind(after.deviation)
        .bind(after.volatility)
        .bind(ended_at)
        .bind(date)
        .execute(&mut *transaction)
        .await?;
    }
    Ok(before
        .iter()
        .zip(after)
        .map(|(before, after)| (rounded(before.rating), rounded(after.rating)))
        .collect())
}
