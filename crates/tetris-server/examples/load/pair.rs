//! Two players in a room, each with the real client and ten keys a second.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use futures_util::{SinkExt, StreamExt};
use tetris_core::modern::Kicks;
use tetris_core::{Game, Ms};
use tetris_net::room::{FromRoom, ResumePoint, RoomHello, RoundSnapshot, ToRoom};
use tetris_net::{Client, GameType, ReceivedAttacks, Refusal, RoomRules, Secret, Session, wire};
use tetris_room::SimpleBot;
use tokio::net::TcpStream;
use tokio::time::{Instant, MissedTickBehavior, interval, sleep};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

/// The two players take turns, so each presses a key at twice this interval.
const BETWEEN_KEYS: Duration = Duration::from_millis(50);
/// The bytes of the header of a short WebSocket frame from a client.
const FRAME_HEADER: u64 = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Scenario {
    Matches,
    /// Each match is in a new room, and is lost as fast as possible.
    ShortMatches,
    /// The bare relay starts no rounds, so each player starts their own games.
    Relay,
}

#[derive(Default)]
pub struct Stats {
    /// Each time from one player's sending of keys to the other's reading of them.
    pub delays: Vec<Duration>,
    pub keys: u64,
    pub messages: u64,
    pub bytes: u64,
    pub stored: u32,
    /// Refusals, and connections that were lost.
    pub failures: u32,
}

impl Stats {
    /// The median and the 99th percentile of the delays, in ms.
    pub fn median_and_99th(&mut self) -> anyhow::Result<[f64; 2]> {
        ensure!(!self.delays.is_empty(), "nothing was relayed");
        self.delays.sort_unstable();
        Ok([50, 99].map(|percent| self.delays[self.delays.len() * percent / 100].as_secs_f64() * 1000.0))
    }
}

struct Player {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    client: Client,
    bot: SimpleBot,
    /// The game's time of each batch that the other has yet to read, and when it was sent.
    in_flight: VecDeque<(Ms, Instant)>,
}

fn local_round() -> FromRoom {
    let game = Game::new(GameType::Versus.config(rand::random(), Kicks::Srs));
    let own = ResumePoint {
        board: 0,
        epoch: rand::random(),
        input_count: 0,
        received: ReceivedAttacks::default(),
        attacks: Vec::new(),
    };
    let boards = vec![game.replay().encode().unwrap_or_default()];
    FromRoom::Round(Box::new(RoundSnapshot { number: 1, clock: 0, boards, own: Some(own), result: None }))
}

impl Player {
    async fn join(port: u16, room: &str, scenario: Scenario, piece_limit: u32) -> anyhow::Result<Player> {
        let (address, config) =
            (format!("ws://127.0.0.1:{port}/api/rooms/{room}"), WebSocketConfig::default());
        let (mut socket, _) =
            connect_async_with_config(address, Some(config.read_buffer_size(512)), true).await?;
        let (token, key, name) = (Secret(rand::random()), Secret(rand::random()), "Load".into());
        let hello = RoomHello {
            token,
            key,
            name,
            is_program: false,
            has_plus_kicks: false,
            is_spectator: false,
            resumes: None,
        };
        if scenario != Scenario::Relay {
            socket.send(Message::binary(wire::encode_hello(&hello))).await?;
        }
        Ok(Player {
            socket,
            client: Client::new(Session::new(hello)),
            bot: SimpleBot::new(piece_limit),
            in_flight: VecDeque::new(),
        })
    }

    fn has_left(&self, scenario: Scenario) -> bool {
        scenario == Scenario::ShortMatches
            && self.client.session.finished.as_ref().is_some_and(|finished| finished.id.is_some())
    }

    fn press(&mut self, scenario: Scenario, now: f64, stats: &mut Stats) {
        if let Some(game) = self.client.game(now) {
            self.bot.press_next_key(game);
            stats.keys += 1;
        } else if scenario == Scenario::Relay {
            self.client.receive(local_round(), now);
        }
    }

    /// Returns how far the other player's game has been relayed, if the message tells that.
    fn receive(&mut self, bytes: &[u8], scenario: Scenario, now: f64) -> anyhow::Result<Option<Ms>> {
        if scenario == Scenario::Relay {
            return Ok(if let ToRoom::Input(batch) = wire::decode(bytes)? {
                Some(batch.inputs.until)
            } else {
                None
            });
        }
        let message = wire::decode(bytes)?;
        let (relayed, answer) = match &message {
            // A second Ready may cross the start.
            FromRoom::Refused(Refusal::InPlay) => (None, None),
            FromRoom::Refused(refusal) => bail!(*refusal),
            FromRoom::Played { inputs, .. } => (Some(inputs.until), None),
            FromRoom::Lobby(lobby) if scenario == Scenario::ShortMatches && lobby.rules.wins > 1 => {
                (None, lobby.is_host().then_some(ToRoom::SetRules(RoomRules { wins: 1, ..lobby.rules })))
            }
            FromRoom::Lobby(lobby) => {
                let is_wanted = lobby.own().is_some_and(|own| !own.is_ready && own.board.is_none());
                (None, is_wanted.then_some(ToRoom::Ready(true)))
            }
            FromRoom::Finished(finished) if finished.id.is_none() => (None, None),
            FromRoom::Finished(_) => {
                (None, Some(if scenario == Scenario::Matches { ToRoom::Ready(true) } else { ToRoom::Leave }))
            }
            _ => (None, None),
        };
        if self.client.receive(message, now) {
            self.bot.reset();
            self.in_flight.clear();
        }
        answer.into_iter().for_each(|answer| self.client.session.send(answer));
        Ok(relayed)
    }

    async fn flush(&mut self, now: f64, stats: &RefCell<Stats>) -> anyhow::Result<()> {
        for message in self.client.poll(now) {
            if let ToRoom::Input(batch) = &message
                && !batch.inputs.items.is_empty()
            {
                self.in_flight.push_back((batch.inputs.until, Instant::now()));
            }
            let bytes = wire::encode(&message);
            stats.borrow_mut().messages += 1;
            stats.borrow_mut().bytes += bytes.len() as u64 + FRAME_HEADER;
            self.socket.send(Message::binary(bytes)).await?;
        }
        Ok(())
    }
}

async fn play_in_room(
    port: u16,
    room: &str,
    scenario: Scenario,
    stats: &RefCell<Stats>,
) -> anyhow::Result<()> {
    // This makes a round last a minute or two, as rounds between people do.
    let piece_limit = || if scenario == Scenario::ShortMatches { 0 } else { rand::random_range(40..200) };
    let mut players = [
        Player::join(port, room, scenario, piece_limit()).await?,
        Player::join(port, room, scenario, piece_limit()).await?,
    ];
    let (began, mut ticks, mut turn) = (Instant::now(), interval(BETWEEN_KEYS), 0);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Skip);
    loop {
        let [first, second] = &mut players;
        let (index, received) = tokio::select! {
            biased;
            received = first.socket.next(), if !first.has_left(scenario) => (0, Some(received)),
            received = second.socket.next(), if !second.has_left(scenario) => (1, Some(received)),
            _ = ticks.tick() => (turn, None),
        };
        let now = began.elapsed().as_secs_f64() * 1000.0;
        match received {
            None => {
                players[index].press(scenario, now, &mut stats.borrow_mut());
                turn = 1 - turn;
            }
            Some(received) => {
                let relayed =
                    players[index].receive(&received.context("it closed")??.into_data(), scenario, now)?;
                let in_flight = &mut players[1 - index].in_flight;
                // Batches come in their order, so one that is passed over will never come.
                if let Some(place) = in_flight.iter().position(|&(until, _)| Some(until) == relayed) {
                    stats
                        .borrow_mut()
                        .delays
                        .extend(in_flight.drain(..=place).next_back().map(|(_, sent)| sent.elapsed()));
                }
            }
        }
        players[index].flush(now, stats).await?;
        if players.iter().all(|player| player.has_left(scenario)) {
            stats.borrow_mut().stored += 1;
            return Ok(());
        }
    }
}

pub async fn play(port: u16, pair: u32, scenario: Scenario, stats: Rc<RefCell<Stats>>) {
    for number in 0.. {
        if play_in_room(port, &format!("load-{pair}-{number}"), scenario, &stats).await.is_err() {
            stats.borrow_mut().failures += 1;
            sleep(Duration::from_secs(1)).await;
        }
    }
}
