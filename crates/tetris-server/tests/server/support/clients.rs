//! Clients for a room and for matchmaking, over real sockets.

use std::time::{Duration, Instant};

use futures_util::{SinkExt, StreamExt};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tetris_net::matchmaking::{self, FromMatchmaker, Overview, ToMatchmaker};
use tetris_net::room::{FromRoom, Lobby, MatchResult, RoomHello, RoomPhase, ToRoom};
use tetris_net::{Client, MatchId, Refusal, RoomCode, RoomRules, Secret, Session, wire};
use tetris_room::SimpleBot;
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async};

use super::TIMEOUT;

pub struct Socket(pub WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Socket {
    pub async fn open(port: u16, path: &str) -> Socket {
        Socket(connect_async(format!("ws://127.0.0.1:{port}/{path}")).await.unwrap().0)
    }

    pub async fn send_bytes(&mut self, bytes: Vec<u8>) {
        _ = self.0.send(Message::binary(bytes)).await;
    }

    pub async fn send(&mut self, message: &impl Serialize) {
        self.send_bytes(wire::encode(message)).await;
    }

    /// Returns `None` once the socket has closed.
    pub async fn next<T: DeserializeOwned>(&mut self) -> Option<T> {
        match timeout(TIMEOUT, self.0.next()).await.expect("the server fell silent")? {
            Ok(Message::Binary(bytes)) => Some(wire::decode(&bytes).unwrap()),
            _ => None,
        }
    }

    /// Returns the next refusal, skipping any other messages of a room.
    pub async fn refusal(&mut self) -> Option<Refusal> {
        loop {
            if let FromRoom::Refused(refusal) = self.next().await? {
                return Some(refusal);
            }
        }
    }
}

pub fn key_of(who: u8) -> Secret {
    Secret([who; 16])
}

pub fn hello(who: u8, name: &str) -> RoomHello {
    RoomHello::new(Secret([!who; 16]), key_of(who), name.into())
}

pub struct Player {
    pub client: Client,
    pub socket: Socket,
    pub refusals: Vec<Refusal>,
    /// Without a bot, the player presses no keys.
    pub bot: Option<SimpleBot>,
    pub is_closed: bool,
    began: Instant,
}

impl Player {
    pub async fn join(port: u16, room: &str, hello: RoomHello) -> Player {
        let mut socket = Socket::open(port, &format!("api/rooms/{room}")).await;
        socket.send_bytes(wire::encode_hello(&hello)).await;
        let client = Client::new(Session::new(hello));
        let mut player = Player {
            client,
            socket,
            refusals: Vec::new(),
            bot: None,
            is_closed: false,
            began: Instant::now(),
        };
        while player.client.session.lobby.is_none() && !player.is_closed {
            player.step().await;
        }
        player
    }

    pub fn lobby(&self) -> &Lobby {
        self.client.session.lobby.as_ref().expect("it is not in the room")
    }

    pub fn phase(&self) -> Option<RoomPhase> {
        self.client.session.lobby.as_ref().map(|lobby| lobby.phase)
    }

    async fn step(&mut self) {
        let received = timeout(Duration::from_millis(15), self.socket.next()).await;
        let now = self.began.elapsed().as_secs_f64() * 1000.0;
        match received {
            Ok(Some(message)) => {
                self.refusals.extend(if let FromRoom::Refused(refusal) = message {
                    Some(refusal)
                } else {
                    None
                });
                self.client.receive(message, now);
            }
            Ok(None) => self.is_closed = true,
            Err(_) => self
                .bot
                .iter_mut()
                .zip(self.client.game(now))
                .for_each(|(bot, game)| bot.press_next_key(game)),
        }
        for message in self.client.poll(now) {
            self.socket.send(&message).await;
        }
    }
}

pub async fn play_until(players: &mut [Player], holds: impl Fn(&Player) -> bool) {
    let began = Instant::now();
    while !players.iter().all(&holds) {
        assert!(began.elapsed() < TIMEOUT && !players.iter().all(|player| player.is_closed));
        for player in players.iter_mut().filter(|player| !player.is_closed) {
            player.step().await;
        }
    }
}

/// Seats two players, and returns them during the countdown of a match of one round.
pub async fn begin_match(port: u16, room: &str) -> [Player; 2] {
    let mut host = Player::join(port, room, hello(1, "Ann")).await;
    host.client.session.send(ToRoom::SetRules(RoomRules { wins: 1, ..RoomRules::default() }));
    play_until(std::slice::from_mut(&mut host), |host| {
        host.client.session.lobby.as_ref().unwrap().rules.wins == 1
    })
    .await;
    let mut players = [host, Player::join(port, room, hello(2, "Bo")).await];
    players.iter_mut().for_each(|player| player.client.session.send(ToRoom::Ready(true)));
    play_until(&mut players, |player| player.client.session.round.is_some()).await;
    players
}

/// Keeps the players connected while the work is done.
pub async fn meanwhile<T>(players: &mut [Player], work: impl Future<Output = T>) -> T {
    tokio::select! {
        () = play_until(players, |_| false) => unreachable!(),
        result = work => result,
    }
}

/// Lets every player place a few pieces, and waits until the others have seen that.
pub async fn place_pieces(players: &mut [Player]) {
    players.iter_mut().for_each(|player| player.bot = Some(SimpleBot::new(u32::MAX)));
    play_until(players, |player| {
        let round = player.client.session.round.as_ref().unwrap();
        let mut others = round.boards.iter().enumerate().filter(|&(board, _)| Some(board) != round.own());
        others.all(|(_, board)| board.game().state().pieces() >= 3)
    })
    .await;
    players.iter_mut().for_each(|player| player.bot = None);
}

/// Waits for the result of a match, with its link.
pub async fn stored_result(player: &mut Player) -> MatchResult {
    let result =
        |player: &Player| player.client.session.finished.clone().filter(|result| result.id.is_some());
    play_until(std::slice::from_mut(player), |player| result(player).is_some()).await;
    result(player).unwrap()
}

/// The second player drops pieces until they have lost. Both must be told the same.
pub async fn finish_match(players: &mut [Player; 2]) -> MatchResult {
    players[1].bot = Some(SimpleBot::new(0));
    play_until(players, |player| player.client.session.finished.is_some()).await;
    assert_eq!(players[0].client.session.finished, players[1].client.session.finished);
    players[0].client.session.finished.clone().unwrap()
}

pub struct MatchmakerClient(Socket);

impl MatchmakerClient {
    /// Connects, and gives no name.
    pub async fn connect(port: u16, who: u8) -> MatchmakerClient {
        let mut socket = Socket::open(port, matchmaking::PATH).await;
        socket.send_bytes(wire::encode_hello(&matchmaking::MatchmakerHello { key: key_of(who) })).await;
        MatchmakerClient(socket)
    }

    /// Connects as the page does.
    pub async fn named(port: u16, who: u8, name: &str) -> MatchmakerClient {
        let mut client = MatchmakerClient::connect(port, who).await;
        client.0.send(&ToMatchmaker::Rename(name.into())).await;
        client
    }

    /// Returns once the player is in the queue, since requests are answered in their order.
    pub async fn seek(&mut self, name: &str) {
        self.0.send(&ToMatchmaker::Seek(name.into())).await;
        let answer = self.ask(ToMatchmaker::Fetch(MatchId::new(|| 0))).await;
        assert_eq!(answer, FromMatchmaker::Refused(Refusal::NoSuchMatch));
    }

    pub async fn answer(&mut self) -> FromMatchmaker {
        self.next(|message| !matches!(message, FromMatchmaker::Overview(_))).await
    }

    pub async fn fetch(&mut self, id: &MatchId) -> String {
        match self.ask(ToMatchmaker::Fetch(id.clone())).await {
            FromMatchmaker::Match(record) => record,
            other => panic!("{other:?}"),
        }
    }

    async fn next(&mut self, is_wanted: fn(&FromMatchmaker) -> bool) -> FromMatchmaker {
        let began = Instant::now();
        loop {
            assert!(began.elapsed() < TIMEOUT);
            match self.0.next().await.expect("the matchmaker has closed") {
                FromMatchmaker::Ping(_) => self.0.send(&ToMatchmaker::Pong).await,
                message if is_wanted(&message) => return message,
                _ => {}
            }
        }
    }

    pub async fn ask(&mut self, request: ToMatchmaker) -> FromMatchmaker {
        self.0.send(&request).await;
        self.answer().await
    }

    /// Waits for the next overview.
    pub async fn overview(&mut self) -> Overview {
        let FromMatchmaker::Overview(overview) =
            self.next(|message| matches!(message, FromMatchmaker::Overview(_))).await
        else {
            unreachable!()
        };
        overview
    }
}

/// Puts two players in the queue, and returns the room that they are sent to.
pub async fn pair_up(port: u16) -> RoomCode {
    let (mut first, mut second) =
        (MatchmakerClient::connect(port, 1).await, MatchmakerClient::connect(port, 2).await);
    let answers = tokio::join!(
        first.ask(ToMatchmaker::Seek("Ann".into())),
        second.ask(ToMatchmaker::Seek("Bo".into()))
    );
    assert_eq!(answers.0, answers.1);
    let FromMatchmaker::Paired(code) = answers.0 else { panic!("{answers:?}") };
    code
}

/// Pairs two players, and returns them during the countdown of their first round.
pub async fn begin_quick_match(port: u16) -> (RoomCode, [Player; 2]) {
    let code = pair_up(port).await;
    let mut players = [
        Player::join(port, code.as_str(), hello(1, "Ann")).await,
        Player::join(port, code.as_str(), hello(2, "Bo")).await,
    ];
    play_until(&mut players, |player| player.client.session.round.is_some()).await;
    (code, players)
}
