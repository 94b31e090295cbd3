//! The open rooms, by their codes. A room is opened by its first client, and closed once it is abandoned.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tetris_net::room::RoomHello;
use tetris_net::{Refusal, RoomCode};
use tetris_room::{Room, SecretHash};
use tokio::time::sleep;
use tracing::debug;

use super::open_room::{OpenRoom, Opening};
use crate::limits::{Peer, Permit, Resource};
use crate::saver::MatchSaver;
use crate::services::Services;
use crate::socket::Outbox;

/// A pairing outlasts its room by this long, since the other player may still be on their way.
const PAIRING_GRACE: Duration = Duration::from_secs(30);

pub struct Rooms {
    pub(super) services: Arc<Services>,
    saver: MatchSaver,
    /// To avoid a deadlock, this is never locked while a room's own lock is held.
    by_code: Mutex<HashMap<RoomCode, Arc<OpenRoom>>>,
}

impl Rooms {
    pub fn new(services: Arc<Services>, saver: MatchSaver) -> Rooms {
        Rooms { services, saver, by_code: Mutex::default() }
    }

    /// Takes a deleted player out of every room.
    pub fn forget(&self, player: SecretHash) {
        self.all().iter().for_each(|room| room.update(|room, now| room.forget(player, now)));
    }

    /// Lets every room finish the round that it is playing, and begin no other.
    pub fn close_all(&self) {
        self.all().iter().for_each(|room| room.update(Room::close));
    }

    /// Disconnects everyone at once, even in the middle of a round.
    pub fn disconnect_all(&self) {
        self.all().iter().for_each(|room| room.disconnect_all());
    }

    pub(super) fn all(&self) -> Vec<Arc<OpenRoom>> {
        self.by_code.lock().values().cloned().collect()
    }

    /// Connects a client to the room with this code. If that is not open, it is opened from `opening`, and
    /// without one the result is `None`.
    pub(super) fn join(
        self: &Arc<Self>,
        peer: &Peer,
        code: &RoomCode,
        opening: Option<Opening>,
        hello: &RoomHello,
        outbox: &Outbox,
    ) -> Result<Option<Arc<OpenRoom>>, Refusal> {
        let mut by_code = self.by_code.lock();
        let room = match (by_code.get(code), opening) {
            (Some(room), _) => room.clone(),
            (None, _) if self.services.is_stopping() => return Err(Refusal::Closing),
            (None, None) => return Ok(None),
            (None, Some(opening)) => {
                let permit = peer.acquire(Resource::Room)?;
                debug!(room = code.as_str(), "a room was opened");

                let room =
                    Arc::new(OpenRoom::new(code.clone(), opening, self.services.clone(), self.saver.clone()));
                by_code.insert(code.clone(), room.clone());
                tokio::spawn(self.clone().run(room.clone(), permit));
                room
            }
        };
        // The list stays locked until the room is, so that the room cannot be closed as abandoned in between.
        let mut state = room.lock();
        drop(by_code);
        room.connect(&mut state, peer, hello, outbox.clone());
        drop(state);
        Ok(Some(room))
    }

    /// Runs a room's timer until the room is abandoned, and then cleans up after it.
    async fn run(self: Arc<Self>, room: Arc<OpenRoom>, permit: Permit) {
        loop {
            room.update(Room::advance);
            if self.remove_if_abandoned(&room) {
                break;
            }
            room.sleep_until_due().await;
        }
        debug!(room = room.code.as_str(), "a room was closed");
        drop(permit);
        if room.is_quick_match() {
            sleep(PAIRING_GRACE).await;
            if !self.services.is_stopping() && !self.by_code.lock().contains_key(&room.code) {
                _ = Box::pin(self.services.query(self.services.store.end_pairing(&room.code))).await;
            }
        }
    }

    fn remove_if_abandoned(&self, room: &OpenRoom) -> bool {
        // A room in use must not take the lock that all rooms share, so it is asked before and after.
        if !room.is_abandoned() {
            return false;
        }
        let mut by_code = self.by_code.lock();
        let is_removed = room.is_abandoned() && by_code.remove(&room.code).is_some();
        // A room that is closed by a stop keeps its settings, since its players will be back.
        if is_removed && !self.services.is_stopping() {
            self.services.room_settings.put(room.code.clone(), None);
        }
        is_removed
    }
}
