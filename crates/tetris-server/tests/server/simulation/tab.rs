//! One of a player's tabs.

use tetris_core::Action;
use tetris_net::room::{RoomHello, ToRoom};
use tetris_net::{Client, RoomCode, Secret, Session};
use tetris_room::ConnectionId;

use crate::support::clients::hello;

pub struct Tab {
    pub who: u8,
    pub connection: ConnectionId,
    pub place: Place,
}

pub enum Place {
    Menu,
    /// It is in the queue of this server.
    Queue(usize),
    Room(Box<Visit>),
}

pub struct Visit {
    pub code: RoomCode,
    pub client: Client,
    /// Whether the player has come from the queue or pressed Rematch, since their last match began.
    pub has_asked: bool,
    /// Whether anyone is at the keys.
    pub is_attended: bool,
}

impl Visit {
    pub fn new(code: RoomCode, who: u8, name: &str, connection: ConnectionId, is_attended: bool) -> Visit {
        let token = Secret(u128::from(connection.0).to_be_bytes());
        let client = Client::new(Session::new(RoomHello { token, ..hello(who, name) }));
        Visit { code, client, has_asked: true, is_attended }
    }

    /// Drops a piece if the player wants to and can. Returns whether they did, and the messages to send.
    pub fn play(&mut self, wants_to: bool, now: u64) -> (bool, Vec<ToRoom>) {
        let game = self.client.game(now as f64).filter(|_| wants_to && self.is_attended);
        let has_dropped = game.map(|game| game.tap(Action::HardDrop, 0)).is_some();
        (has_dropped, self.client.poll(now as f64))
    }
}
