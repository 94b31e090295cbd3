//! A client's side of a room. One session lasts through any number of connections.
//!
//! The caller owns the player's game, and plays it like a solo game on the session's clock. Every `now` is in
//! ms, and may come from any steady clock.

mod outgoing;
mod remote_board;
mod round;

use tetris_core::Game;

pub use self::remote_board::RemoteBoard;
pub use self::round::ClientRound;
use crate::refusal::Refusal;
use crate::room::{FromRoom, Lobby, MatchResult, RoomHello, RoomPhase, ToRoom};

pub struct Session {
    /// The first message for each new connection. It is kept up to date, so that it gets the seat back.
    pub hello: RoomHello,
    pub lobby: Option<Lobby>,
    /// The latest round, which is kept after the match has ended.
    pub round: Option<ClientRound>,
    pub finished: Option<MatchResult>,
    /// Each seat's round trip, in ms.
    pub delays: Vec<u16>,
    is_connected: bool,
    outbox: Vec<ToRoom>,
}

impl Session {
    pub fn new(hello: RoomHello) -> Session {
        let (lobby, round, finished) = (None, None, None);
        Session { hello, lobby, round, finished, delays: Vec::new(), is_connected: false, outbox: Vec::new() }
    }

    /// This is true from the room's first answer until [`Session::disconnect`].
    pub fn is_connected(&self) -> bool {
        self.is_connected
    }

    pub fn disconnect(&mut self) {
        self.is_connected = false;
        self.outbox.clear();
        self.round.iter_mut().for_each(ClientRound::pause_input);
    }

    /// Queues a message for the next [`Session::poll`]. If there is no connection, the message is dropped.
    pub fn send(&mut self, message: ToRoom) {
        self.outbox.extend(self.is_connected.then_some(message));
    }

    /// Handles a message from the room. The caller must first run the player's game up to `now`, and must
    /// replace that game if one is returned.
    pub fn receive(&mut self, message: FromRoom, own: Option<&mut Game>, now: f64) -> Option<Game> {
        match message {
            FromRoom::Refused(Refusal::WrongToken | Refusal::Restarted) => {
                *self = Session::new(RoomHello { resumes: None, ..self.hello.clone() });
            }
            FromRoom::Refused(_) => {}
            FromRoom::Lobby(lobby) => self.update_lobby(*lobby),
            FromRoom::Ping(ping) => {
                self.send(ToRoom::Pong(ping.stamp));
                self.delays = ping.delays;
                self.round.as_mut()?.set_clock(ping.clock?, now);
            }
            FromRoom::Round(snapshot) => {
                let (round, game) = ClientRound::open(*snapshot, self.round.take(), own, now)?;
                self.round = Some(round);
                return game;
            }
            FromRoom::Played(boards) => self.round.as_mut()?.receive_inputs(&boards, now),
            FromRoom::Attack(attack) => self.round.as_mut()?.receive_attack(attack, own?),
            FromRoom::Over(result) => return self.round.as_mut()?.end(result, own),
            FromRoom::Finished(finished) => self.finished = Some(*finished),
        }
        None
    }

    fn update_lobby(&mut self, lobby: Lobby) {
        self.is_connected = true;
        self.hello.resumes = lobby.is_in_match().then_some(lobby.server_run);
        self.hello.is_spectator = lobby.own_seat().is_none();
        if let Some(own) = lobby.own() {
            self.hello.name.clone_from(&own.name);
        }
        self.round.take_if(|_| lobby.phase == RoomPhase::Waiting);
        self.finished.take_if(|_| lobby.phase != RoomPhase::Ended);
        self.lobby = Some(lobby);
    }

    /// Advances the other boards, and returns the messages to send. Call it after each key, after each
    /// message, and at [`Session::next_due`].
    pub fn poll(&mut self, own: Option<&Game>, now: f64) -> Vec<ToRoom> {
        if let Some(round) = &mut self.round {
            round.advance(own, now, &mut self.outbox);
        }
        std::mem::take(&mut self.outbox)
    }

    /// The time at which the next batch is due, unless a key comes first.
    pub fn next_due(&self) -> Option<f64> {
        self.round.as_ref()?.next_batch()
    }
}
