//! Several tabs in one real room, with the test acting as their network.

use std::rc::Rc;

use tetris_net::wire;
use tetris_play::model::embed::{HostMessage, HostRequest, RoomReport};
use tetris_room::{ConnectionId, Room, RoomConfig, RoomOutput};

use super::device::FakeDevice;
use super::tab::Tab;
use crate::context::effect::{SocketCommand, SocketEvent, SocketId};
use crate::{Device, Event};

/// Devices with different numbers make different keys.
pub fn device(number: u32) -> Rc<FakeDevice> {
    let device = FakeDevice::with(&[]);
    device.has_server.set(true);
    device.ticks.set(number * 100_000);
    device
}

struct Socket {
    link: ConnectionId,
    tab: usize,
    id: SocketId,
    is_greeted: bool,
}

pub struct Club {
    pub tabs: Vec<Tab>,
    /// The tab whose network passes nothing.
    pub stalled: Option<usize>,
    room: Room,
    sockets: Vec<Socket>,
    links: u64,
    now: u64,
}

fn new_room(server: u32, now: u64) -> Room {
    Room::new(RoomConfig { server_run: server, seed: [7; 32], pair: None }, now)
}

impl Club {
    /// Opens this many tabs, each at `address`.
    pub fn of(tabs: u32, address: &str) -> Club {
        let mut club = Club {
            tabs: Vec::new(),
            stalled: None,
            room: new_room(1, 0),
            sockets: Vec::new(),
            links: 0,
            now: 0,
        };
        (0..tabs).for_each(|_| club.add(address));
        club
    }

    pub fn add(&mut self, address: &str) {
        self.tabs.push(Tab::open(&device(self.tabs.len() as u32), address));
        self.elapse(100);
    }

    pub fn reload(&mut self, tab: usize, address: &str) {
        assert!(self.tabs[tab].device.recall().is_some());
        self.cut(tab);
        self.tabs[tab] = Tab::open(&self.tabs[tab].device.clone(), address);
        self.elapse(100);
    }

    pub fn cut(&mut self, tab: usize) {
        for socket in self.sockets.extract_if(.., |socket| socket.tab == tab) {
            self.room.disconnect(socket.link, self.now);
            self.tabs[tab].event(Event::Socket(socket.id, SocketEvent::Closed));
        }
    }

    pub fn restart_server(&mut self) {
        (0..self.tabs.len()).for_each(|tab| self.cut(tab));
        self.room = new_room(2, self.now);
    }

    pub fn elapse(&mut self, ms: u32) {
        for _ in 0..ms.div_ceil(100) {
            self.now += 100;
            self.room.advance(self.now);
            self.tabs.iter_mut().for_each(|tab| tab.elapse(100));
            while self.carry() {}
        }
    }

    /// Delivers the waiting messages both ways, and returns whether there were any.
    fn carry(&mut self) -> bool {
        let mut has_carried = false;
        for tab in 0..self.tabs.len() {
            while let Some((id, order)) = self.tabs[tab].orders.pop_front_if(|_| Some(tab) != self.stalled) {
                has_carried = true;
                self.obey(tab, id, order);
            }
        }
        for out in self.room.take_output().collect::<Vec<_>>() {
            has_carried = true;
            match out {
                RoomOutput::Send(links, message) => {
                    self.signal(&links, SocketEvent::Received(wire::encode(&message)))
                }
                RoomOutput::Close(link) => self.signal(&[link], SocketEvent::Closed),
                RoomOutput::Store(report) => self.room.stored(&report.id, Some(Vec::new()), self.now),
                RoomOutput::Think(task) => self.room.bot_moved(&task.run(), self.now),
                RoomOutput::Claim(_) => self.room.claimed(Some(&[]), self.now),
                RoomOutput::RoundOver(_) | RoomOutput::Renamed(..) | RoomOutput::Walkover(_) => {}
            }
        }
        has_carried
    }

    fn obey(&mut self, tab: usize, id: SocketId, order: SocketCommand) {
        let socket = self.sockets.iter_mut().find(|socket| (socket.tab, socket.id) == (tab, id));
        match (order, socket) {
            (SocketCommand::Probe, _) => self.tabs[tab].event(Event::Socket(id, SocketEvent::Reachable)),
            (SocketCommand::Open(_), _) => {
                self.links += 1;
                self.sockets.push(Socket { link: ConnectionId(self.links), tab, id, is_greeted: false });
                self.tabs[tab].event(Event::Socket(id, SocketEvent::Opened));
            }
            (SocketCommand::Send(bytes), Some(socket)) if socket.is_greeted => {
                self.room.receive(socket.link, wire::decode(&bytes).unwrap(), self.now);
            }
            (SocketCommand::Send(bytes), Some(socket)) => {
                socket.is_greeted = true;
                self.room.connect(socket.link, &wire::decode_hello(&bytes).unwrap(), self.now)
            }
            (SocketCommand::Close, Some(socket)) => self.room.disconnect(socket.link, self.now),
            (_, None) => {}
        }
    }

    fn signal(&mut self, links: &[ConnectionId], signal: SocketEvent) {
        for socket in self
            .sockets
            .iter()
            .filter(|socket| links.contains(&socket.link) && Some(socket.tab) != self.stalled)
        {
            self.tabs[socket.tab].event(Event::Socket(socket.id, signal.clone()));
        }
    }

    /// Returns what a host page would be told of the room.
    pub fn report(&mut self, tab: usize) -> RoomReport {
        self.tabs[tab].event(Event::Host(HostRequest::GetState));
        let Some(HostMessage::State { room: Some(room), .. }) = self.tabs[tab].told.pop() else {
            panic!("it is in no room")
        };
        room
    }
}
