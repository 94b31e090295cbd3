//! A room and its clients on a simulated network, where every message is encoded, delayed and decoded.

use std::collections::VecDeque;

use oorandom::Rand32;
use tetris_core::{Game, MatchRecord, Ranking};
use tetris_net::room::{FromRoom, Lobby, RoomHello, RoomPhase, ToRoom};
use tetris_net::{Client, ClientRound, Refusal, RoomRules, Secret, Session, wire};
use tetris_room::{
    BotTask, ConnectionId, GarbageTotals, MatchReport, Pairing, RatedPlayer, Room, RoomConfig, RoomOutput,
    SecretHash, ServerTime, SimpleBot,
};

pub const SERVER_RUN: u32 = 7;

/// One direction of a connection. Messages arrive in the order in which they were sent.
#[derive(Default)]
pub struct Pipe(VecDeque<(ServerTime, Option<Vec<u8>>)>);

impl Pipe {
    /// Sending `None` closes the connection.
    fn put(&mut self, due: ServerTime, bytes: Option<Vec<u8>>) {
        self.0.push_back((due.max(self.0.back().map_or(0, |last| last.0)), bytes));
    }

    fn take(&mut self, now: ServerTime) -> Option<Option<Vec<u8>>> {
        self.0.pop_front_if(|(due, _)| *due <= now).map(|(_, bytes)| bytes)
    }

    fn due(&self) -> Option<ServerTime> {
        self.0.front().map(|first| first.0)
    }
}

pub struct Peer {
    pub client: Client,
    pub bot: SimpleBot,
    /// The mean time between the bot's keys, in ms. With `None` it presses nothing.
    pub key_interval: Option<u32>,
    /// A message in either direction takes between half of this and all of it, in ms.
    pub delay: u32,
    /// Nothing gets through until this time.
    pub stalled_until: ServerTime,
    /// A cheating client passes its messages through this before it sends them.
    pub cheat: Option<fn(&mut Rand32, &mut Vec<ToRoom>)>,
    pub refusals: Vec<Refusal>,
    /// Each round's number, boards and ranking, as the peer had them when the round ended.
    pub rounds: Vec<(u32, Vec<Game>, Ranking)>,
    /// How often the server replaced its board in mid-round.
    pub corrections: u32,
    pub connection: Option<ConnectionId>,
    /// The time at which the peer next connects.
    pub comes_back: Option<ServerTime>,
    next_key: ServerTime,
    has_sent_hello: bool,
    up: Pipe,
    down: Pipe,
}

impl Peer {
    pub fn lobby(&self) -> &Lobby {
        self.client.session.lobby.as_ref().expect("it is not in the room")
    }

    pub fn round(&self) -> &ClientRound {
        self.client.session.round.as_ref().expect("it has no round")
    }

    pub fn phase(&self) -> Option<RoomPhase> {
        self.client.session.lobby.as_ref().map(|lobby| lobby.phase)
    }

    fn receive(&mut self, message: FromRoom, now: ServerTime) {
        let is_result = matches!(message, FromRoom::Over(_));
        let was_playing = self.client.game(now as f64).is_some();
        if let FromRoom::Refused(refusal) = message {
            self.refusals.push(refusal);
        }
        if self.client.receive(message, now as f64) {
            self.bot.reset();
            self.corrections += u32::from(was_playing && !is_result);
        }
        if let Some(round) = self.client.session.round.as_ref().filter(|_| is_result) {
            let boards = round.boards.iter().map(|board| board.game().clone()).collect();
            self.rounds.push((round.number, boards, round.result.as_ref().unwrap().ranking.clone()));
        }
    }
}

pub fn hello(number: u8) -> RoomHello {
    RoomHello {
        token: Secret([number; 16]),
        key: Secret([!number; 16]),
        name: format!("Player {number}"),
        is_program: false,
        has_plus_kicks: number % 2 == 1,
        is_spectator: false,
        resumes: None,
    }
}

pub fn key(number: u8) -> SecretHash {
    SecretHash::of(hello(number).key)
}

pub struct Simulation {
    pub room: Room,
    pub peers: Vec<Peer>,
    pub now: ServerTime,
    pub random: Rand32,
    pub reports: Vec<MatchReport>,
    pub garbage_totals: Vec<GarbageTotals>,
    /// Whether the room is ever told that a match has been stored.
    pub has_database: bool,
    /// The answer to every claim: the players who are in another rated match, or `None` for a failure.
    pub busy: Option<Vec<SecretHash>>,
    /// With `Some`, the bots' searches gather here instead of being run.
    pub held_tasks: Option<Vec<BotTask>>,
    pub renames: Vec<(SecretHash, String)>,
    connections: u64,
}

impl Simulation {
    pub fn new(seed: u64, pair: Option<Pairing>) -> Simulation {
        let mut random = Rand32::new(seed);
        let config = RoomConfig {
            server_run: SERVER_RUN,
            seed: std::array::from_fn(|_| random.rand_u32() as u8),
            pair,
        };
        let (peers, reports, garbage_totals) = (Vec::new(), Vec::new(), Vec::new());
        Simulation {
            room: Room::new(config, 0),
            peers,
            now: 0,
            random,
            reports,
            garbage_totals,
            has_database: true,
            busy: Some(Vec::new()),
            held_tasks: None,
            renames: Vec::new(),
            connections: 0,
        }
    }

    /// The empty room of a quick match between players 0 and 1.
    pub fn paired(begins_by: Option<ServerTime>) -> Simulation {
        let players =
            [0, 1].map(|number| RatedPlayer { key: key(number), name: String::new(), rating: 1500 });
        Simulation::new(1, Some(Pairing { players, begins_by, fixture: None }))
    }

    /// A quick match in its first countdown.
    pub fn quick_match() -> Simulation {
        let mut sim = Simulation::paired(Some(20_000));
        [0, 1].into_iter().for_each(|number| _ = sim.join(hello(number)));
        sim
    }

    /// A peer drops pieces until it has lost the match.
    pub fn lose(&mut self, peer: usize) {
        (self.peers[peer].bot, self.peers[peer].key_interval) = (SimpleBot::new(0), Some(20));
        self.run(15_000);
    }

    /// A room at the start of its first round, with players who press no keys.
    pub fn playing(players: u8, rules: RoomRules) -> Simulation {
        let mut sim = Simulation::with(players);
        sim.send(0, ToRoom::SetRules(rules));
        sim.begin();
        sim
    }

    pub fn with(players: u8) -> Simulation {
        let mut sim = Simulation::new(1, None);
        (0..players).for_each(|number| _ = sim.join(hello(number)));
        sim
    }

    pub fn begin(&mut self) {
        (0..self.peers.len()).for_each(|peer| self.send(peer, ToRoom::Ready(true)));
        self.run(2000);
    }

    /// Connects a new peer, and returns its index.
    pub fn join(&mut self, hello: RoomHello) -> usize {
        self.peers.push(Peer {
            client: Client::new(Session::new(hello)),
            bot: SimpleBot::new(u32::MAX),
            key_interval: None,
            delay: 0,
            stalled_until: 0,
            cheat: None,
            refusals: Vec::new(),
            rounds: Vec::new(),
            corrections: 0,
            connection: None,
            comes_back: Some(self.now),
            next_key: 0,
            has_sent_hello: false,
            up: Pipe::default(),
            down: Pipe::default(),
        });
        self.run(1);
        self.peers.len() - 1
    }

    pub fn send(&mut self, peer: usize, message: ToRoom) {
        self.peers[peer].client.session.send(message);
        self.run(1);
    }

    pub fn game(&mut self, peer: usize) -> &mut Game {
        self.peers[peer].client.game(self.now as f64).expect("it has no game in play")
    }

    /// Cuts a peer's connection, and loses the messages on their way. The server may or may not notice.
    pub fn cut(&mut self, peer: usize, is_noticed: bool, back_after: Option<ServerTime>) {
        let peer = &mut self.peers[peer];
        if let Some(connection) = peer.connection.take().filter(|_| is_noticed) {
            self.room.disconnect(connection, self.now);
        }
        (peer.up, peer.down) = Default::default();
        peer.comes_back = back_after.map(|wait| self.now + wait);
        peer.client.session.disconnect();
    }

    /// Reloads a peer's page, so that it remembers nothing but its hello.
    pub fn reload(&mut self, peer: usize, is_noticed: bool, back_after: ServerTime) {
        self.cut(peer, is_noticed, Some(back_after));
        let client = &mut self.peers[peer].client;
        *client = Client::new(Session::new(client.session.hello.clone()));
    }

    pub fn record(&self) -> MatchRecord {
        MatchRecord::decode(&self.reports.last().expect("no match has ended").record).unwrap()
    }

    pub fn run(&mut self, ms: ServerTime) {
        let end = self.now + ms;
        loop {
            self.step();
            let due_times = self.peers.iter().flat_map(|peer| {
                let batch = peer.client.session.next_due().map(|due| due.ceil() as ServerTime);
                let traffic = peer
                    .up
                    .due()
                    .into_iter()
                    .chain(peer.down.due())
                    .min()
                    .map(|due| due.max(peer.stalled_until));
                [
                    traffic,
                    peer.comes_back,
                    peer.key_interval.map(|_| peer.next_key),
                    batch.map(|due| due.max(self.now + 1)),
                ]
            });
            let next = due_times.flatten().fold(self.room.next_due(), ServerTime::min).max(self.now);
            self.now = next.min(end);
            if next > end {
                return;
            }
        }
    }

    fn step(&mut self) {
        if self.room.next_due() <= self.now {
            self.room.advance(self.now);
            assert!(self.room.next_due() > self.now, "the room would keep the server busy");
        }
        for index in 0..self.peers.len() {
            self.dispatch_output();
            self.step_peer(index);
        }
        self.dispatch_output();
    }

    fn arrival(random: &mut Rand32, peer: &Peer, now: ServerTime) -> ServerTime {
        now + ServerTime::from(random.rand_range(peer.delay / 2..peer.delay + 1))
    }

    fn step_peer(&mut self, index: usize) {
        let (peer, now) = (&mut self.peers[index], self.now);
        if peer.comes_back.take_if(|due| *due <= now).is_some() {
            self.connections += 1;
            (peer.connection, peer.has_sent_hello) = (Some(ConnectionId(self.connections)), false);
            peer.up.put(
                Simulation::arrival(&mut self.random, peer, now),
                Some(wire::encode_hello(&peer.client.session.hello)),
            );
        }
        let through = if now >= peer.stalled_until { now } else { 0 };
        while let Some(bytes) = peer.down.take(through) {
            let Some(bytes) = bytes else {
                let returns = matches!(peer.refusals.last(), Some(Refusal::Silent | Refusal::WrongToken));
                return self.cut(index, false, returns.then_some(100));
            };
            peer.receive(wire::decode(&bytes).unwrap(), now);
        }
        if let Some(key_interval) = peer.key_interval.filter(|_| peer.next_key <= now) {
            let game = peer.client.game(now as f64);
            peer.next_key = now
                + ServerTime::from(if game.is_some() {
                    self.random.rand_range(1..2 * key_interval)
                } else {
                    200
                });
            game.into_iter().for_each(|game| peer.bot.press_next_key(game));
        }
        let mut messages = peer.client.poll(now as f64);
        if let Some(cheat) = peer.cheat.filter(|_| !messages.is_empty()) {
            cheat(&mut self.random, &mut messages);
        }
        for message in messages {
            peer.up.put(Simulation::arrival(&mut self.random, peer, now), Some(wire::encode(&message)));
        }
        while let Some((Some(bytes), connection)) = peer.up.take(through).zip(peer.connection) {
            assert!(bytes.len() <= wire::MAX_BYTES);
            if std::mem::replace(&mut peer.has_sent_hello, true) {
                self.room.receive(connection, wire::decode(&bytes).unwrap(), now);
            } else {
                self.room.connect(connection, &wire::decode_hello(&bytes).unwrap(), now);
            }
        }
    }

    fn dispatch_output(&mut self) {
        let mut outputs = VecDeque::new();
        loop {
            outputs.extend(self.room.take_output());
            let Some(out) = outputs.pop_front() else { return };
            let (connections, bytes) = match out {
                RoomOutput::Send(connections, message) => (connections, Some(wire::encode(&message))),
                RoomOutput::Close(connection) => (vec![connection], None),
                RoomOutput::RoundOver(garbage_totals) => {
                    self.garbage_totals.push(garbage_totals);
                    continue;
                }
                RoomOutput::Walkover(_) => continue,
                RoomOutput::Claim(_) => {
                    self.room.claimed(self.busy.as_deref(), self.now);
                    continue;
                }
                RoomOutput::Think(task) => {
                    match &mut self.held_tasks {
                        Some(tasks) => tasks.push(*task),
                        None => self.room.bot_moved(&task.run(), self.now),
                    }
                    continue;
                }
                RoomOutput::Renamed(key, name) => {
                    self.renames.push((key, name));
                    continue;
                }
                RoomOutput::Store(report) => {
                    if self.has_database {
                        self.room.stored(&report.id, Some(Vec::new()), self.now);
                    }
                    self.reports.push(report);
                    continue;
                }
            };
            for peer in self
                .peers
                .iter_mut()
                .filter(|peer| peer.connection.is_some_and(|connection| connections.contains(&connection)))
            {
                peer.down.put(Simulation::arrival(&mut self.random, peer, self.now), bytes.clone());
            }
        }
    }
}
