//! What the server refuses, and that a refused client harms nobody else.

use futures_util::{SinkExt, StreamExt};
use tetris_net::matchmaking::{self, FromMatchmaker, MatchmakerHello, ToMatchmaker};
use tetris_net::room::{FromRoom, ToRoom};
use tetris_net::{Refusal, wire};
use tetris_server::store::Store;
use tokio_tungstenite::connect_async;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{Error, Message};

use crate::support::clients::{
    Player, Socket, begin_match, finish_match, hello, key_of, pair_up, play_until,
};
use crate::support::data::{finished, match_id, today};
use crate::support::{Server, command, failure_of, free_port, home, log, until};

#[tokio::test]
async fn each_bad_message_is_refused_by_name_while_a_match_goes_on() {
    let home = home();
    let server = Server::start(&home, &[]);
    let mut players = begin_match(server.port, "calm").await;
    let hello_frame = || Message::binary(wire::encode_hello(&hello(3, "Cy")));
    let flood = std::iter::repeat_n(Message::binary(wire::encode(&ToRoom::Pong(0))), 5000);
    let cases = [
        (vec![Message::text("{}")], Refusal::Malformed),
        (vec![Message::binary(vec![2, 2, 3])], Refusal::Malformed),
        (vec![hello_frame(), Message::binary(vec![99])], Refusal::Malformed),
        (vec![Message::binary(vec![0; wire::MAX_BYTES + 1])], Refusal::Oversized),
        (vec![Message::binary(vec![1, 7])], Refusal::OlderProtocol),
        (vec![Message::binary(vec![3, 7])], Refusal::NewerProtocol),
        (vec![Message::binary(wire::encode_hello(&hello(3, &"x".repeat(41))))], Refusal::BadName),
        ([hello_frame()].into_iter().chain(flood).collect(), Refusal::TooFast),
        (vec![], Refusal::Silent),
    ];
    let abuse = async {
        for (messages, refusal) in cases {
            let mut socket = Socket::open(server.port, "api/rooms/calm").await;
            _ = socket.0.send_all(&mut futures_util::stream::iter(messages).map(Ok)).await;
            assert_eq!(socket.refusal().await, Some(refusal));
            assert!(matches!(socket.0.next().await, Some(Ok(Message::Close(_)))), "{refusal:?}");
        }
    };
    assert!(tokio::join!(finish_match(&mut players), abuse).0.ranking.is_won_by(0));
    assert_eq!(server.metric("refusals_total{reason=\"Malformed\"}"), 3);
}

#[tokio::test]
async fn a_client_that_never_reads_is_disconnected() {
    let home = home();
    let server = Server::start(&home, &[]);
    // Each of these members makes every lobby message longer.
    for who in 10..70 {
        Player::join(server.port, "loud", hello(who, &"𠀀".repeat(40))).await;
    }
    let mut deaf = Player::join(server.port, "loud", hello(3, "Cy")).await;
    let chatter = until(async || {
        deaf.socket.send(&ToRoom::Rename("Cy".into())).await;
        server.metric("refusals_total{reason=\"Unread\"}") == 1
    });
    let calm = async { finish_match(&mut begin_match(server.port, "calm").await).await };
    assert!(tokio::join!(chatter, calm).1.ranking.is_won_by(0));
}

#[tokio::test]
async fn only_its_own_pages_and_the_named_origins_may_connect() {
    let home = home();
    let server = Server::start(&home, &["--origin", "https://Club.example/game/"]);
    let own = format!("http://127.0.0.1:{}", server.port);
    for (origin, expected) in [
        (&*own, 101),
        ("https://club.example", 101),
        ("http://club.example", 403),
        ("http://127.0.0.1:1", 403),
        ("null", 403),
    ] {
        let mut request = format!("ws://127.0.0.1:{}/api/hall", server.port).into_client_request().unwrap();
        request.headers_mut().insert("Origin", origin.parse().unwrap());
        let status = match connect_async(request).await {
            Ok((_, response)) => response.status(),
            Err(Error::Http(response)) => response.status(),
            Err(error) => panic!("{error}"),
        };
        assert_eq!(status, expected, "{origin}");
    }
}

#[tokio::test]
async fn connections_and_bots_are_limited() {
    let home = home();
    let server =
        Server::start(&home, &["--behind-proxy", "--per-address", "2", "--connections", "3", "--bots", "1"]);
    let from = async |address: &str| {
        let mut request =
            format!("ws://127.0.0.1:{}/api/rooms/full", server.port).into_client_request().unwrap();
        request.headers_mut().insert("X-Real-IP", address.parse().unwrap());
        Socket(connect_async(request).await.unwrap().0)
    };
    let held = [from("2001:db8::1").await, from("2001:db8::2").await];
    assert_eq!(from("2001:db8::3").await.refusal().await, Some(Refusal::TooManyConnections));
    let mut host = [Player::join(server.port, "full", hello(1, "Ann")).await];
    assert_eq!(from("192.0.2.1").await.refusal().await, Some(Refusal::ServerFull));

    (0..2).for_each(|_| host[0].client.session.send(ToRoom::AddBot(1)));
    play_until(&mut host, |host| host.refusals == [Refusal::TooManyBots]).await;
    host[0].socket.send(&ToRoom::Leave).await;
    drop((held, host));
    until(async || ["connections", "rooms", "bots"].map(|name| server.metric(name)) == [0; 3]).await;
}

#[tokio::test]
async fn rooms_count_against_an_address_after_it_has_gone() {
    let home = home();
    let server = Server::start(&home, &["--per-address", "2"]);
    for room in ["first", "second"] {
        Player::join(server.port, room, hello(1, "Ann")).await;
        until(async || server.metric("connections") == 0).await;
    }
    assert_eq!(
        Player::join(server.port, "third", hello(1, "Ann")).await.refusals,
        [Refusal::TooManyConnections]
    );
}

#[tokio::test]
async fn the_bots_of_an_absent_host_are_free_for_others_at_the_address() {
    let home = home();
    let server = Server::start(&home, &["--bots", "64"]);
    let with_bots = async |room, bots| {
        let mut host = [Player::join(server.port, room, hello(1, "Ann")).await];
        (0..bots).for_each(|_| host[0].client.session.send(ToRoom::AddBot(1)));
        play_until(&mut host, |host| host.lobby().seats.len() == 1 + bots).await;
        host
    };
    drop(with_bots("first", 20).await);
    until(async || server.metric("bots") == 0).await;
    let _other = with_bots("second", 14).await;
    let back = Player::join(server.port, "first", hello(1, "Ann")).await;
    assert_eq!((back.lobby().seats.len(), &back.refusals[..]), (1 + 17, &[Refusal::TooManyBots][..]));
    assert_eq!(server.metric("bots"), 31);
}

#[tokio::test]
async fn a_proxy_may_give_the_address_in_either_header_and_a_client_cannot_hide_behind_the_other() {
    let home = home();
    let server = Server::start(&home, &["--behind-proxy", "--per-address", "1"]);
    let mut held = Vec::new();
    for (headers, is_taken) in [
        (&[("X-Forwarded-For", "192.0.2.1")][..], true),
        (&[("X-Forwarded-For", "192.0.2.1, 192.0.2.2:5000")], true),
        (&[("X-Forwarded-For", "192.0.2.3"), ("X-Real-IP", "192.0.2.3")], true),
        (&[("X-Forwarded-For", "192.0.2.9, 192.0.2.1")], false),
        (&[("X-Forwarded-For", "192.0.2.2"), ("X-Real-IP", "192.0.2.9")], false),
        (&[("X-Forwarded-For", "192.0.2.9"), ("X-Real-IP", "192.0.2.3")], false),
        (&[], true),
    ] {
        assert!(!log(&home).contains("share one address"));
        let mut request =
            format!("ws://127.0.0.1:{}/api/rooms/club", server.port).into_client_request().unwrap();
        headers
            .iter()
            .for_each(|&(name, value)| _ = request.headers_mut().append(name, value.parse().unwrap()));
        let who = held.len() as u8;
        let socket = held.push_mut(Socket(connect_async(request).await.unwrap().0));
        socket.send_bytes(wire::encode_hello(&hello(who, "Ann"))).await;
        assert_eq!(
            socket.next().await != Some(FromRoom::Refused(Refusal::TooManyConnections)),
            is_taken,
            "{headers:?}"
        );
    }
    assert!(log(&home).contains("share one address"));
}

#[tokio::test]
async fn a_record_of_several_megabytes_does_not_cut_its_reader_off() {
    let (home, mut long) = (home(), finished(1, [1, 2], today()));
    long.report.record = "x".repeat(3_000_000);
    let store = Store::sqlite(&home.path().join("data")).await.unwrap();
    store.save_match(&long, today()).await.unwrap();
    store.close().await;
    let server = Server::start(&home, &[]);
    let mut socket = Socket::open(server.port, matchmaking::PATH).await;
    socket.send_bytes(wire::encode_hello(&MatchmakerHello { key: key_of(1) })).await;
    // The first is still being sent while the second waits in the outbox, and the third is put behind that.
    for _ in 0..3 {
        socket.send(&ToMatchmaker::Fetch(long.report.id.clone())).await;
    }
    socket.send(&ToMatchmaker::Fetch(match_id(2))).await;
    until(async || server.metric("refusals_total{reason=\"NoSuchMatch\"}") == 1).await;
    let mut records = 0;
    let refusal = loop {
        match socket.next().await.expect("it was cut off") {
            FromMatchmaker::Match(_) => records += 1,
            FromMatchmaker::Refused(refusal) => break refusal,
            _ => {}
        }
    };
    assert_eq!((records, refusal), (3, Refusal::NoSuchMatch));
}

#[tokio::test]
async fn a_quick_match_that_one_has_left_before_the_other_came_is_still_one() {
    let home = home();
    let server = Server::start(&home, &[]);
    let code = pair_up(server.port).await;
    Player::join(server.port, code.as_str(), hello(1, "Ann")).await.socket.send(&ToRoom::Leave).await;
    until(async || server.metric("rooms") == 0).await;
    assert!(
        Player::join(server.port, code.as_str(), hello(2, "Bo"))
            .await
            .client
            .session
            .lobby
            .unwrap()
            .is_rated()
    );
}

#[test]
fn what_keeps_it_from_starting_is_named_in_one_line() {
    let home = home();
    let server = Server::start(&home, &[]);
    let (taken, closed) =
        (server.port.to_string(), format!("postgres://ann:hidden@127.0.0.1:{}/x", free_port()));
    for (flags, cause) in [
        (["--port", &*taken], "is already in use"),
        (["--port", "65536"], "0 to 65535, not \"65536\""),
        (["--site", "nowhere"], "has no index.html"),
        (["--data", "dist/data"], "inside --site"),
        (["--data", "log"], "cannot make the folder"),
        (["--database", "mysql://x"], "must begin with postgres://"),
        (["--database", &*closed], "cannot open the database"),
    ] {
        let words = failure_of(&mut command(home.path(), &flags));
        assert!(words.contains(cause) && !words.contains("hidden"), "{words}");
    }
}
