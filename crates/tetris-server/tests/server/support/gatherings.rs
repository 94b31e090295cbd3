//! Making events and clubs, and playing in them, over real sockets.

use serde_json::Value;
use tetris_core::{Game, Mode, Setup};
use tetris_net::club::{ClubAction, ClubRequest, ClubView, Period, Table};
use tetris_net::event::{
    self, EventHello, EventKind, EventSession, EventSettings, FixtureId, FromEvent, NewEvent, ToEvent,
};
use tetris_net::matchmaking::{FromMatchmaker, ToMatchmaker};
use tetris_net::room::MatchResult;
use tetris_net::{ClubCode, EventCode, GameType, Refusal, RoomRules, Secret, wire};
use tetris_room::SimpleBot;

use super::clients::{MatchmakerClient, Player, Socket, finish_match, hello, key_of, play_until};
use super::get_with;

pub const ORGANISER: Secret = Secret([0xab; 16]);

pub fn new_event(title: &str, kind: EventKind) -> NewEvent {
    let settings = EventSettings { title: title.into(), kind, rules: RoomRules::new(GameType::Versus, 1) };
    NewEvent { settings, starts_in: None, organiser: ORGANISER, club: None }
}

pub async fn make_event(port: u16, event: NewEvent) -> EventCode {
    match MatchmakerClient::connect(port, 0).await.ask(ToMatchmaker::MakeEvent(Box::new(event))).await {
        FromMatchmaker::EventMade(code) => code,
        other => panic!("{other:?}"),
    }
}

pub struct EventClient {
    pub session: EventSession,
    socket: Socket,
}

impl EventClient {
    pub async fn connect(port: u16, code: &EventCode, who: u8, organiser: Option<Secret>) -> EventClient {
        let mut socket = Socket::open(port, &event::path(code)).await;
        socket.send_bytes(wire::encode_hello(&EventHello { key: key_of(who), organiser })).await;
        EventClient { session: EventSession::default(), socket }
    }

    pub async fn enter(port: u16, code: &EventCode, who: u8, name: &str) -> EventClient {
        let mut client = EventClient::connect(port, code, who, None).await;
        client
            .ask(ToEvent::Enter { name: name.into(), is_program: false }, |session| session.own.is_some())
            .await
            .unwrap();
        client
    }

    /// Sends a request, and waits until it has been refused or the session is as wanted.
    pub async fn ask(
        &mut self,
        request: ToEvent,
        holds: impl Fn(&EventSession) -> bool,
    ) -> Result<(), Refusal> {
        self.socket.send(&request).await;
        while !holds(&self.session) {
            let message = self.socket.next().await.expect("the event has closed");
            if let FromEvent::Refused(refusal) = message {
                return Err(refusal);
            }
            if let Some(answer) = self.session.receive(message, 0.0) {
                self.socket.send(&answer).await;
            }
        }
        Ok(())
    }

    pub async fn fixture(&mut self) -> FixtureId {
        self.ask(ToEvent::Seek(true), |session| session.fixture().is_some()).await.unwrap();
        self.session.fixture().unwrap()
    }
}

pub async fn start(port: u16, code: &EventCode) {
    let mut organiser = EventClient::connect(port, code, 0, Some(ORGANISER)).await;
    let has_begun = |session: &EventSession| {
        session.event.as_ref().is_some_and(|event| event.phase().name() != "waiting")
    };
    organiser.ask(ToEvent::Start, has_begun).await.unwrap();
}

/// Returns two players in the countdown of the first one's next fixture, which must be against the second.
pub async fn begin_fixture(port: u16, code: &EventCode, players: [u8; 2]) -> [Player; 2] {
    let room = code.room(EventClient::connect(port, code, players[0], None).await.fixture().await);
    let join = async |who| Player::join(port, room.as_str(), hello(who, "Someone else")).await;
    let mut players = [join(players[0]).await, join(players[1]).await];
    play_until(&mut players, |player| player.client.session.round.is_some()).await;
    players
}

pub async fn win_fixture(port: u16, code: &EventCode, winner_and_loser: [u8; 2]) -> MatchResult {
    finish_match(&mut begin_fixture(port, code, winner_and_loser).await).await
}

pub fn results(port: u16, code: &EventCode) -> Value {
    serde_json::from_slice(&get_with(port, &format!("/{}", event::path(code)), &[]).2).unwrap()
}

pub async fn make_club(port: u16, title: &str) -> ClubCode {
    match MatchmakerClient::connect(port, 0)
        .await
        .ask(ToMatchmaker::MakeClub { title: title.into(), organiser: ORGANISER })
        .await
    {
        FromMatchmaker::ClubMade(code) => code,
        other => panic!("{other:?}"),
    }
}

/// Player 0 is the organiser. The answer has today's Ultra table.
pub async fn in_club(port: u16, code: &ClubCode, who: u8, action: ClubAction) -> Result<ClubView, Refusal> {
    let organiser = Some(if who == 0 { ORGANISER } else { key_of(who) });
    let request =
        ClubRequest { code: code.clone(), organiser, action, table: Table::Ultra, period: Period::AllTime };
    match MatchmakerClient::connect(port, who).await.ask(ToMatchmaker::Club(request)).await {
        FromMatchmaker::Club(view) => Ok(*view),
        FromMatchmaker::Refused(refusal) => Err(refusal),
        other => panic!("{other:?}"),
    }
}

/// A game of Ultra at a person's pace, which goes well for this many pieces.
pub fn ultra(pieces: u32) -> Game {
    let (mut game, mut bot) =
        (Game::new(Setup::new(Mode::Ultra, pieces).validate().unwrap()), SimpleBot::new(pieces));
    for gap in (0..).map(|key: u32| 40 + key * key % 113) {
        game.tick(game.state().time() + gap);
        if !game.state().is_playing() {
            break;
        }
        bot.press_next_key(&mut game);
    }
    game
}

/// Returns the player's place in each of their clubs.
pub async fn submit(port: u16, who: u8, game: &Game) -> Result<Vec<u32>, Refusal> {
    match MatchmakerClient::connect(port, who)
        .await
        .ask(ToMatchmaker::Submit(Table::Ultra, game.replay().encode().unwrap()))
        .await
    {
        FromMatchmaker::Submitted(answer) => {
            answer.map(|places| places.iter().map(|own| own.place).collect())
        }
        other => panic!("{other:?}"),
    }
}
