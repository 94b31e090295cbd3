//! Tells the database which quick matches are being played, so that their players can begin no other, and any
//! server can list them to be watched. It also tells events which of their fixtures have a room.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use tetris_net::matchmaking::MAX_LIVE_MATCHES;
use tetris_room::FIXTURE_LAPSE_MS;
use tokio::time::sleep;

use super::registry::Rooms;
use crate::clock::unix_ms;
use crate::health::Check;
use crate::store::CLAIM_MS;

/// A claim outlasts two renewals that fail.
const REFRESH_MS: i64 = CLAIM_MS / 4;

/// Renews the claims of quick matches, and marks the highest rated as live, for as long as the server runs. Both
/// soon expire, so a server that is killed leaves none behind.
pub async fn keep_renewing_claims(rooms: Arc<Rooms>) {
    let services = &rooms.services;
    loop {
        sleep(Duration::from_millis(REFRESH_MS as u64)).await;
        let mut live: Vec<_> =
            rooms.all().into_iter().filter_map(|room| Some((room.rated_match()?, room))).collect();
        live.sort_by_key(|&((_, rating), _)| Reverse(rating));
        let ids: Vec<_> = live.iter().map(|((id, _), _)| id.clone()).collect();
        let codes: Vec<_> = live.iter().take(MAX_LIVE_MATCHES).map(|(_, room)| &room.code).collect();
        let marking = async {
            services.store.renew_claims(&ids, unix_ms()).await?;
            services.store.mark_live(&codes, unix_ms() + 2 * REFRESH_MS).await
        };
        services.health.record(Check::Renewal, live.is_empty() || services.query(marking).await.is_ok());
    }
}

/// Keeps the fixtures whose rooms are open from lapsing, for as long as the server runs.
pub async fn keep_marking_fixtures(rooms: Arc<Rooms>) {
    let services = &rooms.services;
    loop {
        sleep(Duration::from_millis(FIXTURE_LAPSE_MS as u64 / 8)).await;
        let open: Vec<_> = rooms.all().iter().filter_map(|room| room.awaited_fixture()).collect();
        if !open.is_empty() {
            _ = services.query(services.store.mark_open(&open, unix_ms())).await;
        }
    }
}
