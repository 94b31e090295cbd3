//! One event on two servers, with real directors, rooms and clients, and a list for its database.

use std::collections::{BTreeMap, HashMap};

use oorandom::Rand32;
use tetris_core::Action;
use tetris_net::event::{
    Basis, Change, Date, Event, EventHello, EventInfo, EventSession, FIXTURE_WAIT_MS, FixtureId, LogEntry,
    ToEvent,
};
use tetris_net::room::{FromRoom, RoomHello, ToRoom};
use tetris_net::{Client, EventCode, Refusal, Secret, Session};
use tetris_room::{
    ArrangedFixture, ConnectionId, Director, FixtureResult, KeyedEntry, MatchReport, Pairing, Proposal,
    RatedPlayer, Room, RoomConfig, RoomOutput, SecretHash,
};

pub const STEP_MS: Date = 250;
pub const ORGANISER: Secret = Secret([255; 16]);

struct Server {
    run: u32,
    director: Director,
    rooms: BTreeMap<FixtureId, Room>,
}

/// A player's visit to a fixture's room.
struct Stay {
    fixture: FixtureId,
    client: Client,
    is_connected: bool,
    is_closed: bool,
}

pub struct Player {
    pub key: Secret,
    pub session: EventSession,
    /// Until this time, the player has no connection at all.
    pub away_until: Date,
    /// Whether they come to the rooms of their fixtures, and whether they then press anything.
    pub comes: bool,
    pub plays: bool,
    is_connected: bool,
    stay: Option<Stay>,
}

pub struct Evening {
    pub now: Date,
    pub random: Rand32,
    pub players: Vec<Player>,
    pub log: Vec<KeyedEntry>,
    /// The event as the whole log leaves it.
    pub event: Event,
    pub stored: Vec<MatchReport>,
    pub refusals: Vec<Refusal>,
    last_open: HashMap<FixtureId, Date>,
    servers: [Server; 2],
    /// The server to which a proxy sends the event's sockets. The other has it open too, and acts for it.
    home: usize,
}

fn new_server(info: &EventInfo, run: u32, now: Date) -> Server {
    Server {
        run,
        director: Director::new(info.clone(), vec![SecretHash::of(ORGANISER)], now),
        rooms: BTreeMap::new(),
    }
}

impl Evening {
    pub fn new(seed: u64, info: EventInfo, players: usize) -> Evening {
        let player = |number: usize| Player {
            key: Secret((number as u128 + 1).to_le_bytes()),
            session: EventSession::default(),
            away_until: 0,
            comes: true,
            plays: true,
            is_connected: false,
            stay: None,
        };
        let (log, stored, refusals, last_open) = Default::default();
        let (servers, players) =
            ([0, 1].map(|run| new_server(&info, run, 0)), (0..players).map(player).collect());
        Evening {
            now: 0,
            random: Rand32::new(seed),
            players,
            log,
            event: Event::new(info),
            stored,
            refusals,
            last_open,
            home: 0,
            servers,
        }
    }

    fn append(&mut self, keyed: KeyedEntry) {
        if let Change::Paired { players, .. } = keyed.entry.change {
            let is_free = |&player| self.event.open_fixture_of(player).is_none();
            assert!(players[0] != players[1] && players.iter().all(is_free), "someone is in two matches");
        }
        self.event.apply(&keyed.entry);
        self.log.push(keyed);
    }

    fn catch_up(&mut self, server: usize) {
        let director = &mut self.servers[server].director;
        director.apply(self.log[director.position()..].to_vec());
    }

    /// The first player is also the organiser.
    pub fn request(&mut self, player: usize, request: &ToEvent) {
        self.catch_up(self.home);
        let rating = 1000 + (player * 37 % 100) as u16;
        match self.servers[self.home].director.request(ConnectionId(player as u64), request, rating, self.now)
        {
            Ok(Proposal::Append(entry)) => self.append(*entry),
            Ok(_) => {}
            Err(refusal) => self.refusals.push(refusal),
        }
    }

    pub fn cut(&mut self, index: usize, ms: Date) {
        let (player, connection) = (&mut self.players[index], ConnectionId(index as u64));
        (player.is_connected, player.away_until) = (false, self.now + ms);
        player.session.disconnect();
        self.servers[self.home].director.disconnect(connection);
        if let Some(stay) = &mut player.stay {
            stay.is_connected = false;
            stay.client.session.disconnect();
            let room = self.servers[stay.fixture % 2].rooms.get_mut(&stay.fixture);
            room.into_iter().for_each(|room| room.disconnect(connection, self.now as u64));
        }
    }

    /// Kills a server, with all its rooms, and starts another in its place.
    pub fn restart(&mut self, server: usize) {
        for index in 0..self.players.len() {
            let player = &self.players[index];
            if self.home == server || player.stay.as_ref().is_some_and(|stay| stay.fixture % 2 == server) {
                self.cut(index, (player.away_until - self.now).max(1000));
            }
        }
        self.servers[server] = new_server(&self.event.info, self.servers[server].run + 2, self.now);
        self.home = if self.home == server { 1 - server } else { self.home };
    }

    pub fn step(&mut self) {
        self.now += STEP_MS;
        (0..2).for_each(|server| self.direct(server));
        let present: Vec<_> =
            (0..self.players.len()).filter(|&index| self.players[index].away_until <= self.now).collect();
        for index in present {
            self.attend(index);
            self.play(index);
        }
        (0..2).for_each(|server| self.run_rooms(server));
    }

    /// A director sometimes acts on a log that has since grown, and its proposals are then turned down.
    fn direct(&mut self, server: usize) {
        if self.random.rand_range(0..3) > 0 {
            self.catch_up(server);
        }
        let director = &self.servers[server].director;
        let due = director.due(self.now, |fixture| self.last_open.get(&fixture).copied());
        if director.position() == self.log.len() {
            due.into_iter().for_each(|entry| self.append(entry));
        }
        for (ConnectionId(index), message) in self.servers[server].director.take_output() {
            let player = &mut self.players[index as usize];
            if player.is_connected {
                player.session.receive(message, self.now as f64);
            }
        }
    }

    fn attend(&mut self, index: usize) {
        let player = &mut self.players[index];
        if !std::mem::replace(&mut player.is_connected, true) {
            let (hello, is_new) = (
                EventHello { key: player.key, organiser: (index == 0).then_some(ORGANISER) },
                player.session.own.is_none(),
            );
            self.servers[self.home].director.connect(ConnectionId(index as u64), &hello, self.now).unwrap();
            if is_new {
                self.request(
                    index,
                    &ToEvent::Enter { name: format!("Player {}", index % 50), is_program: false },
                );
            }
        }
        let player = &mut self.players[index];
        if let Some(wish) = player.session.seek(player.stay.is_none()) {
            self.request(index, &wish);
        }
    }

    /// A player drops a few pieces at random, so that one of two soon tops out.
    fn play(&mut self, index: usize) {
        let (player, now) = (&mut self.players[index], self.now as f64);
        let new_stay = |fixture| {
            let hello = RoomHello::new(Secret::new(|| self.random.rand_u32()), player.key, "Anyone".into());
            Stay { fixture, client: Client::new(Session::new(hello)), is_connected: false, is_closed: false }
        };
        let wanted = player.session.fixture().filter(|_| player.comes);
        let Some(mut stay) = player.stay.take().or_else(|| wanted.map(new_stay)) else { return };
        let (connection, is_left) =
            (ConnectionId(index as u64), wanted != Some(stay.fixture) || stay.is_closed);
        let drops = if player.plays { self.random.rand_range(0..6) } else { 0 };
        if !is_left && !std::mem::replace(&mut stay.is_connected, true) {
            self.open_room(stay.fixture);
            let room = self.servers[stay.fixture % 2].rooms.get_mut(&stay.fixture);
            room.into_iter()
                .for_each(|room| room.connect(connection, &stay.client.session.hello, now as u64));
        }
        if let Some(game) = stay.client.game(now) {
            (0..drops).for_each(|_| game.tap(Action::HardDrop, game.state().time()));
        }
        if let Some(room) = self.servers[stay.fixture % 2].rooms.get_mut(&stay.fixture) {
            let messages = stay.client.poll(now).into_iter().chain(is_left.then_some(ToRoom::Leave));
            messages.for_each(|message| room.receive(connection, message, now as u64));
        }
        self.players[index].stay = (!is_left).then_some(stay);
    }

    pub fn key_of(&self, entrant: usize) -> SecretHash {
        let is_entry =
            |keyed: &&KeyedEntry| matches!(keyed.entry.change, Change::Entered { id, .. } if id == entrant);
        self.log.iter().find(is_entry).unwrap().key.unwrap()
    }

    fn open_room(&mut self, id: FixtureId) {
        let (fixture, server) = (&self.event.fixtures()[id], &self.servers[id % 2]);
        if fixture.outcome.is_some() || server.rooms.contains_key(&id) {
            return;
        }
        let player = |id| RatedPlayer {
            key: self.key_of(id),
            name: self.event.entrants()[id].name.clone(),
            rating: 0,
        };
        let arranged =
            ArrangedFixture { event: EventCode::new(|| 0), id, rules: self.event.info.settings.rules };
        let begins_by = Some(self.now as u64 + u64::from(FIXTURE_WAIT_MS));
        let pair = Some(Pairing { players: fixture.players.map(player), begins_by, fixture: Some(arranged) });
        let config = RoomConfig {
            server_run: server.run,
            seed: std::array::from_fn(|_| self.random.rand_u32() as u8),
            pair,
        };
        self.servers[id % 2].rooms.insert(id, Room::new(config, self.now as u64));
    }

    fn run_rooms(&mut self, server: usize) {
        let mut rooms = std::mem::take(&mut self.servers[server].rooms);
        for (&id, room) in &mut rooms {
            room.advance(self.now as u64);
            for output in room.take_output().collect::<Vec<_>>() {
                self.carry_out(id, room, output);
            }
            self.last_open.extend(room.is_awaiting_result().then_some((id, self.now)));
        }
        rooms.retain(|_, room| !room.is_abandoned());
        self.servers[server].rooms = rooms;
    }

    fn carry_out(&mut self, id: FixtureId, room: &mut Room, output: RoomOutput) {
        match output {
            RoomOutput::Send(receivers, message) => {
                for ConnectionId(index) in receivers {
                    let stay = self.players[index as usize].stay.as_mut();
                    if let Some(stay) = stay.filter(|stay| stay.fixture == id && stay.is_connected) {
                        stay.is_closed |= matches!(message, FromRoom::Refused(refusal) if refusal.is_fatal());
                        stay.client.receive(message.clone(), self.now as f64);
                    }
                }
            }
            RoomOutput::Walkover(result) => self.settle(result),
            RoomOutput::Store(report) => {
                room.stored(&report.id, Some(Vec::new()), self.now as u64);
                let is_counted = report
                    .fixture
                    .clone()
                    .filter(|result| self.event.fixtures()[result.id].outcome.is_none());
                if let Some(result) = is_counted {
                    self.stored.extend(matches!(result.outcome.basis, Basis::Played(..)).then_some(report));
                    self.settle(result);
                }
            }
            _ => {}
        }
    }

    fn settle(&mut self, FixtureResult { id, outcome, .. }: FixtureResult) {
        if self.event.fixtures()[id].outcome.is_none() {
            self.append(KeyedEntry {
                entry: LogEntry { at: self.now, change: Change::Decided(id, outcome) },
                key: None,
            });
        }
    }
}
