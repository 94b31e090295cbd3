//! One WebSocket, and the limits on what goes through it.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use futures_util::FutureExt;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tetris_net::room::FromRoom;
use tetris_net::{Refusal, wire};
use tokio::sync::mpsc;
use tokio::time::timeout;
use tracing::debug;

use crate::metrics::Metrics;

const MESSAGE_RATE: Quota =
    Quota::per_second(NonZeroU32::new(50).unwrap()).allow_burst(NonZeroU32::new(200).unwrap());
/// A full room sends this many messages in about ten seconds.
const MAX_UNSENT: usize = 512;
const MAX_UNSENT_BYTES: usize = 1_000_000;
/// A message counts as this many bytes at most, so that the record of a long match cannot fill an outbox alone.
const MAX_COUNTED_BYTES: usize = MAX_UNSENT_BYTES / 4;
const TIMEOUT: Duration = Duration::from_millis(wire::TIMEOUT_MS as u64);
/// How long the client is given to answer a close. If a socket is dropped with input unread, the refusal may
/// be lost.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

/// Why a connection ends: either a refusal to send to the client, or `None` for an ordinary close.
pub type CloseReason = Option<Refusal>;

/// Queues messages for a socket from any task. The socket closes once every clone has been dropped.
#[derive(Clone)]
pub struct Outbox {
    messages: mpsc::Sender<Result<Bytes, Refusal>>,
    bytes: Arc<AtomicUsize>,
}

impl Outbox {
    /// Returns false if the client is too far behind, in which case its connection is about to be closed.
    pub fn send_bytes(&self, bytes: Bytes) -> bool {
        let waiting = self.bytes.fetch_add(bytes.len().min(MAX_COUNTED_BYTES), Ordering::Relaxed);
        let has_room = self.messages.capacity() > 1 && waiting <= MAX_UNSENT_BYTES;
        self.messages.try_send(if has_room { Ok(bytes) } else { Err(Refusal::Unread) }).is_ok() && has_room
    }

    pub fn send(&self, message: &impl Serialize) -> bool {
        self.send_bytes(wire::encode(message).into())
    }

    pub fn close(&self, refusal: Refusal) {
        _ = self.messages.try_send(Err(refusal));
    }
}

pub struct Socket {
    socket: WebSocket,
    unsent: mpsc::Receiver<Result<Bytes, Refusal>>,
    unsent_bytes: Arc<AtomicUsize>,
    rate: DefaultDirectRateLimiter,
}

/// Messages are a few dozen bytes, so the library's default buffers would be most of a player's memory.
pub fn with_limits(upgrade: WebSocketUpgrade, max_bytes: usize) -> WebSocketUpgrade {
    upgrade.read_buffer_size(512).write_buffer_size(0).max_message_size(max_bytes).max_frame_size(max_bytes)
}

fn close_reason(error: axum::Error) -> CloseReason {
    match *error.into_inner().downcast().ok()? {
        tungstenite::Error::Capacity(_) => Some(Refusal::Oversized),
        tungstenite::Error::Utf8(_) => Some(Refusal::Malformed),
        _ => None,
    }
}

impl Socket {
    pub fn new(socket: WebSocket) -> (Socket, Outbox) {
        let ((messages, unsent), bytes) = (mpsc::channel(MAX_UNSENT), Arc::<AtomicUsize>::default());
        (
            Socket { socket, unsent, unsent_bytes: bytes.clone(), rate: RateLimiter::direct(MESSAGE_RATE) },
            Outbox { messages, bytes },
        )
    }

    pub async fn hello<T: DeserializeOwned>(&mut self) -> Result<T, CloseReason> {
        let bytes = timeout(TIMEOUT, self.next_bytes()).await.map_err(|_| Refusal::Silent)??;
        Ok(wire::decode_hello(&bytes)?)
    }

    /// Waits for the client's next message, and meanwhile sends whatever is in the outbox.
    pub async fn next<T: DeserializeOwned>(&mut self) -> Result<T, CloseReason> {
        Ok(wire::decode(&self.next_bytes().await?)?)
    }

    async fn next_bytes(&mut self) -> Result<Bytes, CloseReason> {
        loop {
            let message = tokio::select! {
                biased;
                unsent = self.unsent.recv() => {
                    self.write(unsent.ok_or(None)??).await?;
                    continue;
                }
                message = self.socket.recv() => message.ok_or(None)?.map_err(close_reason)?,
            };
            self.rate.check().map_err(|_| Refusal::TooFast)?;
            match message {
                Message::Binary(bytes) => return Ok(bytes),
                Message::Text(_) => return Err(Some(Refusal::Malformed)),
                Message::Close(_) => return Err(None),
                Message::Ping(_) | Message::Pong(_) => {}
            }
        }
    }

    async fn write(&mut self, bytes: Bytes) -> Result<(), CloseReason> {
        self.unsent_bytes.fetch_sub(bytes.len().min(MAX_COUNTED_BYTES), Ordering::Relaxed);
        let mut sending = std::pin::pin!(self.socket.send(Message::Binary(bytes)));
        // Nearly every write is done at once, and needs no timer.
        match sending.as_mut().now_or_never() {
            Some(sent) => sent,
            None => timeout(TIMEOUT, sending).await.map_err(|_| Refusal::Unread)?,
        }
        .map_err(|_| None)
    }

    /// Sends the refusal, if there is one, and names it in the close frame. A refusal has the same bytes on
    /// every kind of socket.
    pub async fn close(mut self, reason: CloseReason, metrics: &Metrics) {
        let closing = async {
            let mut frame = CloseFrame { code: close_code::NORMAL, reason: "".into() };
            if let Some(refusal) = reason {
                debug!(refusal = refusal.name(), "a connection was refused");
                metrics.count_refusal(refusal);
                frame = CloseFrame { code: close_code::POLICY, reason: refusal.name().into() };
                self.socket.send(Message::binary(wire::encode(&FromRoom::Refused(refusal)))).await.ok()?;
            }
            // If the client closed first, this fails, and reading on sends the answer.
            _ = self.socket.send(Message::Close(Some(frame))).await;
            while self.socket.recv().await?.is_ok() {}
            Some(())
        };
        _ = timeout(CLOSE_TIMEOUT, closing).await;
    }
}
