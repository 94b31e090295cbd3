//! A connection to the server's matchmaking socket, which also serves stored matches, clubs and new events.

use std::collections::VecDeque;

use tetris_net::matchmaking::{self, FromMatchmaker, MatchmakerHello, ToMatchmaker};
use tetris_net::{Refusal, Secret, wire};
use tetris_play::words::{Message, text};

use super::connection::ServerConnection;
use super::refusals::{explain, is_temporary};
use crate::context::effect::{SocketEvent, SocketId};
use crate::context::state::Context;

pub(crate) enum Incoming {
    /// The server knows nothing of what was sent on earlier connections.
    Opened,
    Message(FromMatchmaker),
}

pub(crate) struct Matchmaker {
    pub key: Secret,
    /// How many players are in the queue, or `None` while the server is out of reach.
    pub seekers: Option<u32>,
    /// It is `None` until it is needed, and once it has been closed.
    connection: Option<ServerConnection>,
    /// The requests that have had no answer. Each new connection sends them again, which does no harm.
    awaited: VecDeque<ToMatchmaker>,
    /// Why the server closed the last connection.
    refusal: Option<Refusal>,
}

impl Matchmaker {
    pub fn new(key: Secret) -> Matchmaker {
        Matchmaker { key, seekers: None, connection: None, awaited: VecDeque::new(), refusal: None }
    }

    pub fn open(&mut self) {
        if self.connection.is_none() {
            (self.connection, self.refusal) = (Some(ServerConnection::new(matchmaking::PATH.into())), None);
        }
    }

    pub fn close(&mut self, cx: &mut Context) {
        self.connection.take().into_iter().for_each(|mut connection| connection.close(cx));
        self.seekers = None;
        self.awaited.clear();
    }

    /// Sends a message that has no answer, or drops it if the socket is not open.
    pub fn tell(&self, cx: &mut Context, message: &ToMatchmaker) {
        self.connection.iter().for_each(|connection| connection.send(cx, wire::encode(message)));
    }

    pub fn ask(&mut self, cx: &mut Context, request: ToMatchmaker) {
        self.open();
        self.tell(cx, &request);
        self.awaited.push_back(request);
    }

    pub fn is_waiting(&self) -> bool {
        !self.awaited.is_empty()
    }

    pub fn is_failing(&self) -> bool {
        self.connection.as_ref().is_some_and(ServerConnection::is_failing)
    }

    /// Says why there is no connection, if that is worth saying.
    pub fn trouble(&self) -> Option<Message> {
        self.refusal.map(explain).or(self.is_failing().then(|| text::ONLINE_UNREACHABLE.into()))
    }

    pub fn next_wake(&self) -> Option<f64> {
        self.connection.as_ref()?.next_wake()
    }

    pub fn advance(&mut self, cx: &mut Context) {
        if self.connection.as_mut().is_some_and(|connection| connection.advance(cx)) {
            self.seekers = None;
        }
    }

    /// Returns what the caller must deal with. That is never a ping, nor a refusal that the next connection will mend.
    pub fn receive(&mut self, cx: &mut Context, id: SocketId, signal: &SocketEvent) -> Option<Incoming> {
        let connection = self.connection.as_mut()?;
        match signal {
            _ if !connection.receive(cx, id, signal) => None,
            SocketEvent::Reachable => None,
            SocketEvent::Opened => {
                connection.send(cx, wire::encode_hello(&MatchmakerHello { key: self.key }));
                self.awaited.iter().for_each(|request| self.tell(cx, request));
                Some(Incoming::Opened)
            }
            SocketEvent::Received(bytes) => {
                self.receive_message(cx, wire::decode(bytes).unwrap_or_else(FromMatchmaker::Refused))
            }
            SocketEvent::Closed => {
                self.seekers = None;
                None
            }
        }
    }

    fn receive_message(&mut self, cx: &mut Context, message: FromMatchmaker) -> Option<Incoming> {
        match message {
            FromMatchmaker::Ping(seekers) => {
                (self.seekers, self.refusal) = (Some(seekers), None);
                self.connection.iter_mut().for_each(ServerConnection::succeed);
                self.tell(cx, &ToMatchmaker::Pong);
                return None;
            }
            FromMatchmaker::Refused(refusal) if refusal.is_fatal() => {
                self.refusal = Some(refusal);
                if is_temporary(refusal) {
                    return None;
                }
                self.close(cx);
            }
            FromMatchmaker::Overview(_) | FromMatchmaker::Paired(_) => {}
            // The server answers in the order in which it was asked.
            _ => _ = self.awaited.pop_front(),
        }
        Some(Incoming::Message(message))
    }
}
