//! Whole matches over real sockets, and what becomes of them when the server stops.

use std::fs;

use nix::sys::signal::Signal;
use tetris_core::MatchRecord;
use tetris_net::matchmaking::{FromMatchmaker, ToMatchmaker};
use tetris_net::room::RoomPhase;
use tetris_net::{MatchId, Refusal};

use crate::support::clients::{
    MatchmakerClient, Player, begin_match, begin_quick_match, finish_match, hello, key_of, play_until,
};
use crate::support::{Server, get, home, until};

#[tokio::test]
async fn a_quick_match_is_live_then_rated_and_outlasts_a_kill() {
    let home = home();
    let server = Server::start(&home, &[]);
    let (code, mut players) = begin_quick_match(server.port).await;
    let watch = async {
        let mut client = MatchmakerClient::connect(server.port, 9).await;
        until(async || client.overview().await.live.iter().any(|live| live.code == code)).await;
        Player::join(server.port, code.as_str(), hello(9, "Cy"))
            .await
            .client
            .session
            .lobby
            .unwrap()
            .own_seat()
    };
    let (finished, seat) = tokio::join!(finish_match(&mut players), watch);
    assert_eq!(
        (seat, finished.ranking.winner().map(|side| side.first() as u8), &finished.ratings[..]),
        (None, Some(0), &[(1500, 1742), (1500, 1258)][..])
    );
    drop(server);

    let server = Server::start(&home, &[]);
    let (mut ann, id) = (MatchmakerClient::connect(server.port, 1).await, finished.id.unwrap());
    let overview = ann.overview().await;
    assert_eq!((overview.own.as_ref(), overview.ladder[0].matches), (overview.ladder.first(), 1));
    assert_eq!(ann.ask(ToMatchmaker::Fetch(id.clone())).await, FromMatchmaker::Match(finished.record));
    assert_eq!(
        ann.ask(ToMatchmaker::Fetch(MatchId::new(|| 0))).await,
        FromMatchmaker::Refused(Refusal::NoSuchMatch)
    );

    let files = fs::read_dir(home.path().join("data")).unwrap().map(|file| file.unwrap().path());
    for bytes in files.chain([home.path().join("log")]).map(|path| fs::read(path).unwrap()) {
        for secret in [key_of(1), hello(1, "").token] {
            let holds = |part: &[u8]| bytes.windows(part.len()).any(|window| window == part);
            assert!(!holds(&secret.0) && !holds(secret.to_hex().as_bytes()));
        }
    }

    assert_eq!(ann.ask(ToMatchmaker::Forget).await, FromMatchmaker::Forgotten);
    let overview = ann.overview().await;
    assert_eq!((overview.own, overview.ladder.len()), (None, 1));
    let FromMatchmaker::Match(record) = ann.ask(ToMatchmaker::Fetch(id)).await else {
        panic!("Bo's match has gone")
    };
    assert_eq!(MatchRecord::decode(&record).unwrap().players()[0].name, "");
}

#[tokio::test]
async fn players_of_a_killed_server_are_told_and_not_rated() {
    let home = home();
    let server = Server::start(&home, &[]);
    let (code, players) = begin_quick_match(server.port).await;
    drop(server);
    let server = Server::start(&home, &[]);
    let back = Player::join(server.port, code.as_str(), players[0].client.session.hello.clone()).await;
    assert_eq!(back.refusals, [Refusal::Restarted]);
    assert_eq!(MatchmakerClient::connect(server.port, 1).await.overview().await.ladder, []);
}

#[tokio::test]
async fn on_sigterm_a_round_is_finished_and_stored_and_nobody_new_is_taken() {
    let home = home();
    let mut server = Server::start(&home, &[]);
    let mut players = begin_match(server.port, "last").await;
    assert_eq!(get(server.port, "/api/health").0, 200);
    server.process.signal(Signal::SIGTERM);
    until(async || get(server.port, "/api/health").0 == 503).await;
    assert_eq!(Player::join(server.port, "other", hello(3, "Cy")).await.refusals, [Refusal::Closing]);
    players[0] = Player::join(server.port, "last", players[0].client.session.hello.clone()).await;
    assert_eq!(players[0].phase(), Some(RoomPhase::Playing));

    assert!(finish_match(&mut players).await.id.is_some());
    play_until(&mut players, |player| player.refusals.contains(&Refusal::Closing)).await;
    assert!(server.process.0.wait().unwrap().success());
}

#[tokio::test]
async fn a_round_that_outlasts_the_drain_is_ended_with_a_refusal() {
    let home = home();
    let mut server = Server::start(&home, &["--drain", "0"]);
    let mut players = begin_match(server.port, "last").await;
    server.process.signal(Signal::SIGTERM);
    play_until(&mut players, |player| player.refusals.contains(&Refusal::Closing)).await;
    assert!(players[0].client.session.finished.is_none() && server.process.0.wait().unwrap().success());
}
