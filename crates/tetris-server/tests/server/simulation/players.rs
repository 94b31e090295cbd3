//! What players do, and what their pages do by themselves.

use tetris_net::Refusal;
use tetris_net::room::{FromRoom, RoomPhase, ToRoom};
use tetris_room::{ConnectionId, RatedPlayer, Room, RoomConfig, Seeker};

use super::club::Club;
use super::node::node_of;
use super::tab::{Place, Tab};
use crate::support::data::player;

impl Club<'_> {
    fn new_connection(&mut self, tab: usize) -> ConnectionId {
        self.connections += 1;
        self.tabs[tab].connection = ConnectionId(self.connections);
        self.tabs[tab].connection
    }

    pub async fn seek(&mut self, tab: usize, node: usize) {
        let Tab { who, place: Place::Menu, .. } = self.tabs[tab] else { return };
        let (key, connection) = (player(who), self.new_connection(tab));
        self.store.add_seeker(key, connection, self.date()).await.unwrap();
        let player = RatedPlayer { key, name: self.names[usize::from(who)].clone(), rating: 1500 };
        self.tabs[tab].place = Place::Queue(node);
        let displaced = self.nodes[node].queue.join(Seeker { connection, player, since: self.now });
        if let Some(older) = displaced.and_then(|older| self.tab_on(older)) {
            self.tabs[older].place = Place::Menu;
        }
    }

    pub async fn connect(&mut self, tab: usize) {
        let (connection, date, seed) = (self.new_connection(tab), self.date(), [self.roll(256) as u8; 32]);
        let Place::Room(visit) = &self.tabs[tab].place else { return };
        let node = &mut self.nodes[node_of(&visit.code)];
        if node.room(&visit.code).is_none() {
            let pairing = self.store.pairing(&visit.code, date).await.unwrap().unwrap();
            let mut config =
                RoomConfig { server_run: node.run, seed, pair: Some(pairing.for_room(date, self.now)) };
            // No two rooms may have one seed, since the ids of matches come from it.
            config.seed[..8].copy_from_slice(&connection.0.to_be_bytes());
            node.rooms.push((visit.code.clone(), Room::new(config, self.now)));
        }
        node.room(&visit.code).unwrap().connect(connection, &visit.client.session.hello, self.now);
    }

    pub fn play(&mut self, tab: usize) {
        let wants_to_drop = self.roll(3) > 0;
        let Tab { who, connection, place: Place::Room(visit) } = &mut self.tabs[tab] else { return };
        let Some(room) = self.nodes[node_of(&visit.code)].room(&visit.code) else { return };
        let (has_dropped, messages) = visit.play(wants_to_drop, self.now);
        if let Some(id) = room.rated_match().filter(|_| has_dropped) {
            self.audit.dropped(id, player(*who));
        }
        messages.into_iter().for_each(|message| room.receive(*connection, message, self.now));
    }

    pub fn press_rematch(&mut self, tab: usize) {
        if let Place::Room(visit) = &mut self.tabs[tab].place
            && visit.client.session.lobby.as_ref().is_some_and(|lobby| lobby.phase != RoomPhase::Playing)
        {
            visit.has_asked = true;
            visit.client.session.send(ToRoom::Ready(true));
        }
    }

    pub fn leave(&mut self, tab: usize) {
        let connection = self.tabs[tab].connection;
        match std::mem::replace(&mut self.tabs[tab].place, Place::Menu) {
            Place::Menu => {}
            Place::Queue(node) => self.nodes[node].queue.leave(connection),
            Place::Room(visit) => {
                if let Some(room) = self.nodes[node_of(&visit.code)].room(&visit.code) {
                    room.receive(connection, ToRoom::Leave, self.now);
                }
            }
        }
    }

    /// A press does not outlast its connection, since the player may have walked away.
    pub async fn reconnect(&mut self, tab: usize) {
        let Tab { connection, place: Place::Room(visit), .. } = &mut self.tabs[tab] else { return };
        if let Some(room) = self.nodes[node_of(&visit.code)].room(&visit.code) {
            room.disconnect(*connection, self.now);
        }
        visit.client.session.disconnect();
        let pairing = self.store.pairing(&visit.code, 0).await.unwrap().unwrap();
        visit.has_asked &= visit.client.session.round.is_none() && !pairing.is_used;
        self.connect(tab).await;
    }

    pub fn deliver(&mut self, receiver: ConnectionId, message: &FromRoom) {
        let Some(tab) = self.tab_on(receiver) else { return };
        let Place::Room(visit) = &mut self.tabs[tab].place else { return };
        visit.client.receive(message.clone(), self.now as f64);
        if let FromRoom::Refused(Refusal::NoShow | Refusal::Deleted) = message {
            self.tabs[tab].place = Place::Menu;
        }
    }

    /// A page whose room closes its connection opens another.
    pub async fn close(&mut self, connection: ConnectionId) {
        if let Some(tab) = self.tab_on(connection) {
            self.reconnect(tab).await;
        }
    }
}
