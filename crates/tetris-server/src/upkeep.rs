//! Small tasks that run for as long as the server does.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use tetris_net::Refusal;
use tokio::time::{interval, sleep, timeout};
use tracing::{error, info};

use crate::clock::unix_ms;
use crate::deletions::Deletions;
use crate::health::Check;
use crate::limits::Limits;
use crate::matchmaking::Matchmaker;
use crate::services::Services;

const SWEEP_INTERVAL: Duration = Duration::from_secs(300);
/// The database is probed after the first of these if a request has failed, and otherwise after both.
const PROBE_PAUSE: Duration = Duration::from_secs(1);
const PROBE_PATIENCE: Duration = Duration::from_secs(4);
const WRITE_PAUSE: Duration = Duration::from_millis(100);
const WATCH_INTERVAL: Duration = Duration::from_secs(1);
/// A change is dated before it is committed, and by another server's clock, so each look reaches this far back.
const WATCH_OVERLAP_MS: i64 = 10_000;
/// Clubs are swept less often, since that reads every entry.
const SWEEPS_AN_HOUR: u32 = 12;

/// Deletes old matches and events and idle players and clubs, and forgets idle addresses.
pub async fn keep_sweeping(services: Arc<Services>, limits: Arc<Limits>) {
    let mut ticks = interval(SWEEP_INTERVAL);
    for sweep in (0..SWEEPS_AN_HOUR).cycle() {
        ticks.tick().await;
        limits.forget_idle();
        if sweep == 0 {
            _ = services.query(services.store.sweep_clubs(unix_ms(), services.oldest_kept())).await;
        }
        while services.query(services.store.sweep_some(unix_ms(), services.oldest_kept())).await == Ok(true) {
        }
    }
}

/// Finds out whether the database can be written to, and logs each change of health.
pub async fn keep_probing(services: Arc<Services>) {
    let (health, mut could_store) = (&services.health, true);
    loop {
        sleep(PROBE_PAUSE).await;
        _ = timeout(PROBE_PATIENCE, health.probe_now.notified()).await;
        health.record(Check::Probe, services.query(services.store.probe()).await.is_ok());
        match (std::mem::replace(&mut could_store, health.can_store()), could_store) {
            (true, false) => error!("nothing can be stored, so the queue is closed"),
            (false, true) => info!("the database works again"),
            _ => {}
        }
    }
}

pub async fn keep_writing(services: Arc<Services>) {
    loop {
        tokio::select! {
            () = services.names.until_pending() => {}
            () = services.room_settings.until_pending() => {}
        }
        let has_failed = write_pending(&services).await.is_err();
        sleep(if has_failed { PROBE_PAUSE } else { WRITE_PAUSE }).await;
    }
}

/// Writes the new names and room settings.
pub async fn write_pending(services: &Services) -> Result<(), Refusal> {
    let Services { store, names, room_settings, run, .. } = services;
    loop {
        let (new_names, rooms) = (names.take_batch(), room_settings.take_batch());
        if new_names.is_none() && rooms.is_none() {
            return Ok(());
        }
        let writing = async {
            if let Some(batch) = &new_names {
                store.rename(batch, unix_ms()).await?;
            }
            if let Some(batch) = &rooms {
                store.save_rooms(batch, *run, unix_ms()).await?;
            }
            Ok(())
        };
        if let Err(refusal) = services.query(writing).await {
            names.put_back(new_names.unwrap_or_default());
            room_settings.put_back(rooms.unwrap_or_default());
            return Err(refusal);
        }
    }
}

/// Passes on the ratings, names and deletions that any server has written.
pub async fn keep_watching(services: Arc<Services>, deletions: Arc<Deletions>, matchmaker: Arc<Matchmaker>) {
    let (mut last_look, mut seen) = (unix_ms(), HashSet::new());
    loop {
        sleep(WATCH_INTERVAL).await;
        let now = unix_ms();
        let Ok(changes) = services.query(services.store.changes(last_look - WATCH_OVERLAP_MS)).await else {
            continue;
        };
        let changes = HashSet::from_iter(changes);
        for change in changes.difference(&seen).filter(|change| change.is_deletion) {
            deletions.follow(change.player, change.date).await;
        }
        matchmaker.overviews.refresh(changes.difference(&seen).map(|change| change.player).collect()).await;
        (last_look, seen) = (now, changes);
    }
}
