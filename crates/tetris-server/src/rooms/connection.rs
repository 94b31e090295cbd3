//! One client's connection to a room.

use std::convert::Infallible;
use std::sync::Arc;

use tetris_net::event::{FIXTURE_WAIT_MS, FixtureId};
use tetris_net::{EventCode, Refusal, RoomCode};
use tetris_room::{ArrangedFixture, Pairing};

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
        return Ok(Opening::Paired(pairing.for_room(unix_ms(), services.clock.now())));
    }
    if let Some((event, id)) = code.fixture()
        && let Some(pairing) = look_up_fixture(services, event, id).await?
    {
        return Ok(Opening::Paired(pairing));
    }
    let settings = match services.require_storage() {
        Ok(()) => services.query(store.room_settings(code, services.run)).await.ok().flatten(),
        Err(_) => None,
    };
    Ok(Opening::Friends(settings))
}

/// Returns `None` if there is no such event. The wait begins as the room opens, so after a restart it begins again.
async fn look_up_fixture(
    services: &Services,
    event: EventCode,
    id: FixtureId,
) -> Result<Option<Pairing>, Refusal> {
    let Some(stored) = services.query(services.store.event(&event)).await? else { return Ok(None) };
    let players = services.query(services.store.fixture_players(&event, id)).await?.ok_or(Refusal::NoShow)?;
    let fixture = Some(ArrangedFixture { event, id, rules: stored.info.settings.rules });
    Ok(Some(Pairing { players, begins_by: Some(services.clock.now() + u64::from(FIXTURE_WAIT_MS)), fixture }))
}
