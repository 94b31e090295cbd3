//! A full arena. Each delay is from the end of a player's match to the countdown of their next.

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::bail;
use futures_util::future::{Fuse, FusedFuture, FutureExt};
use tetris_net::event::{
    self, EventHello, EventKind, EventSession, EventSettings, FromEvent, NewEvent, ToEvent,
};
use tetris_net::matchmaking::{self, FromMatchmaker, MatchmakerHello, ToMatchmaker};
use tetris_net::room::FromRoom;
use tetris_net::{EventCode, GameType, RoomCode, RoomRules, Secret, wire};
use tokio::time::Instant;

use crate::player::Player;
use crate::socket::Socket;
use crate::stats::Stats;

pub async fn make(port: u16) -> anyhow::Result<EventCode> {
    let (kind, rules) = (EventKind::Arena { minutes: 60 }, RoomRules::new(GameType::Versus, 1));
    let settings = EventSettings { title: "Load".into(), kind, rules };
    let event = NewEvent { settings, starts_in: Some(0), organiser: Secret(rand::random()), club: None };
    let mut socket = Socket::open(port, matchmaking::PATH).await?;
    socket.send(wire::encode_hello(&MatchmakerHello { key: Secret(rand::random()) })).await?;
    socket.send(wire::encode(&ToMatchmaker::MakeEvent(Box::new(event)))).await?;
    loop {
        match wire::decode(&socket.next().await?)? {
            FromMatchmaker::EventMade(code) => return Ok(code),
            FromMatchmaker::Refused(refusal) => bail!(refusal),
            _ => {}
        }
    }
}

/// Returns the moment at which the match's round ended.
async fn play_fixture(
    port: u16,
    room: RoomCode,
    key: Secret,
    mut free_since: Option<Instant>,
    stats: &RefCell<Stats>,
) -> anyhow::Result<Option<Instant>> {
    // This makes a match last from a quarter of a minute to a minute.
    let mut player = Player::connect(port, room.as_str(), key, rand::random_range(15..100)).await?;
    player.greet().await?;
    while player.client.session.finished.is_none() {
        if let Some(message) = player.next().await?.map(|bytes| wire::decode(&bytes)).transpose()? {
            match message {
                FromRoom::Refused(refusal) => bail!(refusal),
                FromRoom::Played(_) => continue,
                FromRoom::Round(_) => {
                    stats.borrow_mut().delays.extend(free_since.take().map(|since| since.elapsed()))
                }
                FromRoom::Over(_) => free_since = Some(Instant::now()),
                _ => {}
            }
            player.receive(message, stats);
        }
        player.flush(stats).await?;
    }
    Ok(free_since)
}

async fn take_part(port: u16, code: &EventCode, stats: &RefCell<Stats>) -> anyhow::Result<()> {
    let (key, mut socket) = (Secret(rand::random()), Socket::open(port, &event::path(code)).await?);
    socket.send(wire::encode_hello(&EventHello { key, organiser: None })).await?;
    socket.send(wire::encode(&ToEvent::Enter { name: "Load".into(), is_program: false })).await?;
    let (mut session, mut entered, mut free_since) = (EventSession::default(), None, None);
    let mut playing = Box::pin(Fuse::terminated());
    loop {
        let answer = tokio::select! {
            bytes = socket.next() => match wire::decode(&bytes?)? {
                FromEvent::Refused(refusal) => bail!(refusal),
                message => session.receive(message, 0.0),
            },
            ended = &mut playing => {
                free_since = ended?;
                None
            }
        };
        if let Some(fixture) = session.fixture().filter(|&own| entered.replace(own) != Some(own)) {
            playing.set(play_fixture(port, code.room(fixture), key, free_since.take(), stats).fuse());
        }
        for message in answer.into_iter().chain(session.seek(playing.is_terminated())) {
            socket.send(wire::encode(&message)).await?;
        }
    }
}

pub async fn play(port: u16, code: EventCode, stats: Rc<RefCell<Stats>>) {
    _ = take_part(port, &code, &stats).await;
    stats.borrow_mut().failures += 1;
}
