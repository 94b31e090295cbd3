//! The open rooms, by their codes. A room is opened by its first client, and closed once it is abandoned.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tetris_net::room::RoomHello;
use tetris_net::{Refusal, RoomCode};
use tetris_room::{RatedPlayer, Room};
use tokio::time::sleep;
use tracing::debug;

use super::open_room::OpenRoom;
use super::saver::MatchSaver;
use crate::limits::{Peer, Permit, Resource};
use crate::services::Services;
use crate::socket::Outbox;

/// A pairing outlasts its room by this long, since the other player may still be on their way.
const PAIRING_GRACE: Duration = Duration::from_secs(30);

pub struct Rooms {
    pub(super) services: Arc<Services>,
    saver: Arc<MatchSaver>,
    /// To avoid a deadlock, this is never locked while a room's own lock is held.
    by_code: Mutex<HashMap<RoomCode, Arc<OpenRoom>>>,
}

impl Rooms {
    pub fn new(services: Arc<Services>) -> Rooms {
        Rooms { saver: Arc::new(MatchSaver::new(services.clone())), services, by_code: Mutex::default() }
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

    pub(super) fn is_open(&self, code: &RoomCode) -> bool {
        self.by_code.lock().contains_key(code)
    }

    /// Connects a client to the room with this code, which is opened if need be.
    pub(super) fn join(
        self: &Arc<Self>,
        peer: &Peer,
        code: RoomCode,
        pair: Option<[RatedPlayer; 2]>,
        hello: RoomHello,
        outbox: Outbox,
    ) -> Result<Arc<OpenRoom>, Refusal> {
        let mut by_code = self.by_code.lock();
        let room = match by_code.get(&code) {
            Some(room) => room.clone(),
            None if self.services.is_stopping() => return Err(Refusal::Closing),
            None => {
                let permit = peer.acquire(Resource::Room)?;
                debug!(room = code.as_str(), "a room was opened");
                let room =
                    Arc::new(OpenRoom::new(code.clone(), pair, self.services.clone(), self.saver.clone()));
                by_code.insert(code, room.clone());
                tokio::spawn(self.clone().run(room.clone(), permit));
                room
            }
        };
        // The list stays locked until the room is, so that the room cannot be closed as abandoned in between.
        let mut state = room.lock();
        drop(by_code);
        room.connect(&mut state, peer.id, &hello, outbox);
        drop(state);
        Ok(room)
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
        room.release_bots();
        drop(permit);
        if room.is_quick_match() {
            sleep(PAIRING_GRACE).await;
            if !self.is_open(&room.code) {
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
        room.is_abandoned() && by_code.remove(&room.code).is_some()
    }
}
