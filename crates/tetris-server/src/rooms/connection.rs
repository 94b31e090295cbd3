//! One client's connection to a room.

use std::convert::Infallible;
use std::sync::Arc;

use tetris_net::{Refusal, RoomCode};

use super::open_room::Opening;
use super::registry::Rooms;
use crate::clock::unix_ms;
use crate::limits::Peer;
use crate::services::Services;
use crate::socket::{CloseReason, Outbox, Socket};

/// Passes the client's messages to its room until the connection ends.
pub async fn serve(
    rooms: &Arc<Rooms>,
    peer: &Peer,
    code: RoomCode,
    socket: &mut Socket,
    outbox: Outbox,
) -> Result<Infallible, CloseReason> {
    let (hello, mut opening) = (socket.hello().await?, None);
    let room = loop {
        match rooms.join(peer, &code, opening.take(), &hello, &outbox)? {
            Some(room) => break room,
            // Without the box, every connection would hold the memory for a query for as long as it lasts.
            None => opening = Some(Box::pin(look_up(&rooms.services, &code)).await?),
        }
    };
    // The room ends the connection by dropping its outbox, which must then be the last.
    drop(outbox);
    loop {
        match socket.next().await {
            Ok(message) => room.receive(peer, message),
            Err(reason) => {
                room.disconnect(peer.id);
                return Err(reason);
            }
        }
    }
}

/// Finds what the database knows of a room that is not open. Friends can play without the database, but a quick
/// match would then silently be unrated.
async fn look_up(services: &Services, code: &RoomCode) -> Result<Opening, Refusal> {
    let store = &services.store;
    if code.may_be_quick()
        && let Some(pairing) = services.query(store.pairing(code, unix_ms())).await?
    {
        return Ok(Opening::QuickMatch(pairing.for_room(unix_ms(), services.clock.now())));
    }
    let settings = match services.require_storage() {
        Ok(()) => services.query(store.room_settings(code, services.run)).await.ok().flatten(),
        Err(_) => None,
    };
    Ok(Opening::Friends(settings))
}
