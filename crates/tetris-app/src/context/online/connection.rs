//! A connection to the server, which is opened again whenever it is lost. The page owns the socket itself.

use tetris_net::wire::TIMEOUT_MS;

use crate::context::effect::{Effect, SocketCommand, SocketEvent, SocketId};
use crate::context::state::Context;

/// Retries are quick for this long, which outlasts the three seconds or so that the server waits for a player's keys.
const QUICK_RETRIES_MS: f64 = 5000.0;
const QUICK_WAIT_MS: f64 = 200.0;
const WAIT_MS: f64 = 2500.0;
/// The player is not told of a failure that is shorter than this.
const BRIEF_MS: f64 = 1000.0;

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// No socket has been tried yet.
    New,
    /// A browser delays each new socket after one has failed, but never a fetch. So the server is first asked by fetches.
    Probing,
    Opening(SocketId),
    Open(SocketId),
    Shut,
}

pub(crate) struct ServerConnection {
    path: String,
    state: State,
    /// The page time at which the next attempt begins, or at which a silent socket is given up.
    due: f64,
    /// When the current run of attempts began. It is `None` once the server has accepted the client.
    trying_since: Option<f64>,
    is_failing: bool,
}

impl ServerConnection {
    /// The connection opens when it is first advanced.
    pub fn new(path: String) -> ServerConnection {
        ServerConnection { path, state: State::New, due: f64::MIN, trying_since: None, is_failing: false }
    }

    pub fn next_wake(&self) -> Option<f64> {
        (self.state != State::Shut).then_some(self.due)
    }

    pub fn is_failing(&self) -> bool {
        self.is_failing
    }

    /// Notes that the server has accepted the client.
    pub fn succeed(&mut self) {
        (self.trying_since, self.is_failing) = (None, false);
    }

    /// Opens a socket or times one out, if that is due. Returns true if it has just given up on a socket.
    pub fn advance(&mut self, cx: &mut Context) -> bool {
        match self.state {
            _ if cx.now < self.due => false,
            State::Shut => false,
            State::New => {
                self.open(cx);
                false
            }
            State::Probing => {
                self.schedule_probe(cx);
                cx.request(Effect::Socket(cx.last_socket, SocketCommand::Probe));
                false
            }
            State::Opening(_) | State::Open(_) => {
                self.schedule_retry(cx);
                true
            }
        }
    }

    fn open(&mut self, cx: &mut Context) {
        self.trying_since.get_or_insert(cx.now);
        cx.last_socket.0 += 1;
        (self.state, self.due) = (State::Opening(cx.last_socket), cx.now + f64::from(TIMEOUT_MS));
        cx.request(Effect::Socket(cx.last_socket, SocketCommand::Open(self.path.clone())));
    }

    /// Returns false if the event belongs to some other socket.
    pub fn receive(&mut self, cx: &mut Context, id: SocketId, signal: &SocketEvent) -> bool {
        let is_own = [State::Opening(id), State::Open(id)].contains(&self.state);
        match signal {
            SocketEvent::Reachable if self.state == State::Probing => self.open(cx),
            SocketEvent::Reachable => {}
            _ if !is_own => {}
            SocketEvent::Closed => self.schedule_retry(cx),
            SocketEvent::Opened | SocketEvent::Received(_) => {
                (self.state, self.due) = (State::Open(id), cx.now + f64::from(TIMEOUT_MS))
            }
        }
        is_own
    }

    /// Sends the bytes, or drops them if the socket is not open.
    pub fn send(&self, cx: &mut Context, bytes: Vec<u8>) {
        if let State::Open(id) = self.state {
            cx.request(Effect::Socket(id, SocketCommand::Send(bytes)));
        }
    }

    /// Closes the connection, with no further attempt to open it.
    pub fn close(&mut self, cx: &mut Context) {
        if let State::Opening(id) | State::Open(id) = std::mem::replace(&mut self.state, State::Shut) {
            cx.request(Effect::Socket(id, SocketCommand::Close));
        }
    }

    fn schedule_retry(&mut self, cx: &mut Context) {
        self.close(cx);
        self.schedule_probe(cx);
    }

    fn schedule_probe(&mut self, cx: &Context) {
        let tried_for = cx.now - *self.trying_since.get_or_insert(cx.now);
        let wait = if tried_for < QUICK_RETRIES_MS { QUICK_WAIT_MS } else { WAIT_MS };
        // Without this jitter, all the clients that were cut off together would reconnect together.
        let scatter = f64::from(cx.device.random() % 100) / 400.0;
        (self.state, self.due, self.is_failing) =
            (State::Probing, cx.now + wait * (1.0 + scatter), tried_for > BRIEF_MS);
    }
}
