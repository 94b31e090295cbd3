//! Tells the database which quick matches are being played, so that any server can list them to be watched.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use tetris_net::matchmaking::MAX_LIVE_MATCHES;
use tokio::time::interval;

use super::registry::Rooms;
use crate::clock::unix_ms;

const REFRESH_MS: u32 = 2000;

/// Marks the highest rated quick matches as live, for as long as the server runs. A mark soon expires, so a
/// server that is killed leaves none behind.
pub async fn keep_marking_live(rooms: Arc<Rooms>) {
    let mut ticks = interval(Duration::from_millis(REFRESH_MS.into()));
    loop {
        ticks.tick().await;
        let mut live: Vec<_> =
            rooms.all().into_iter().filter_map(|room| Some((room.live_rating()?, room))).collect();
        live.sort_by_key(|&(rating, _)| Reverse(rating));
        let codes: Vec<_> = live.iter().take(MAX_LIVE_MATCHES).map(|(_, room)| &room.code).collect();
        if !codes.is_empty() {
            let until = unix_ms() + 2 * i64::from(REFRESH_MS);
            _ = rooms.services.query(rooms.services.store.mark_live(&codes, until)).await;
        }
    }
}
