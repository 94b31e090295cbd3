//! One client's connection to an event.

use std::convert::Infallible;
use std::sync::Arc;

use tetris_net::event::{EventHello, FromEvent, ToEvent};
use tetris_net::{EventCode, Refusal};
use tetris_room::{ConnectionId, SecretHash};

use super::open_event::Job;
use super::registry::Events;
use crate::requests::{keep_pinging, keep_reading};
use crate::socket::{CloseReason, Outbox, Socket};

/// Passes the client's requests to its event until the connection ends.
pub async fn serve(
    events: &Arc<Events>,
    id: ConnectionId,
    code: EventCode,
    socket: &mut Socket,
    outbox: Outbox,
) -> Result<Infallible, CloseReason> {
    let hello: EventHello = socket.hello().await?;
    let (jobs, key) = (events.open(&code).await?, SecretHash::of(hello.key));
    jobs.send(Job::Connect(id, hello, outbox.clone())).await.map_err(|_| None)?;
    let accept = |request| jobs.try_send(Job::Request(id, key, request)).is_ok();
    let closed = tokio::select! {
        closed = keep_reading(socket, ToEvent::Pong, accept) => closed,
        closed = keep_pinging(&outbox, || FromEvent::Ping) => closed,
        () = jobs.closed() => Err(Some(Refusal::NoSuchEvent)),
        () = events.services.until_stopping() => Err(Some(Refusal::Closing)),
    };
    _ = jobs.send(Job::Disconnect(id)).await;
    closed
}
