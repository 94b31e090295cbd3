//! One client's connection to a room.

use std::convert::Infallible;
use std::sync::Arc;

use tetris_net::RoomCode;
use tetris_room::RatedPlayer;

use super::registry::Rooms;
use crate::limits::Peer;
use crate::socket::{CloseReason, Outbox, Socket};

/// Passes the client's messages to its room until the connection ends.
pub async fn serve(
    rooms: &Arc<Rooms>,
    peer: &Peer,
    code: RoomCode,
    socket: &mut Socket,
    outbox: Outbox,
) -> Result<Infallible, CloseReason> {
    let hello = socket.hello().await?;
    // Without the box, every connection would hold the memory for a query for as long as it lasts.
    let pair = Box::pin(find_pair(rooms, &code)).await;
    let room = rooms.join(peer, code, pair, hello, outbox)?;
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

/// Looks up who was paired for a quick match whose room is not open yet. If the database does not answer,
/// the two still meet, in a room that is not rated.
async fn find_pair(rooms: &Rooms, code: &RoomCode) -> Option<[RatedPlayer; 2]> {
    if !code.may_be_quick() || rooms.is_open(code) {
        return None;
    }
    rooms.services.query(rooms.services.store.pairing(code)).await.ok()?
}
