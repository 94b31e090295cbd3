//! What the server refuses, and that a refused client harms nobody else.

use futures_util::{SinkExt, StreamExt};
use tetris_net::room::ToRoom;
use tetris_net::{Refusal, wire};
use tokio_tungstenite::connect_async;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{Error, Message};

use crate::support::clients::{Player, Socket, begin_match, finish_match, hello, pair_up, play_until};
use crate::support::{Server, command, free_port, get, home, until};

#[tokio::test]
async fn each_bad_message_is_refused_by_name_while_a_match_goes_on() {
    let home = home();
    let server = Server::start(&home, &[]);
    let mut players = begin_match(server.port, "calm").await;
    let hello_frame = || Message::binary(wire::encode_hello(&hello(3, "Cy")));
    let flood = std::iter::repeat_n(Message::binary(wire::encode(&ToRoom::Pong(0))), 5000);
    let cases = [
        (vec![Message::text("{}")], Refusal::Malformed),
        (vec![Message::binary(vec![1, 2, 3])], Refusal::Malformed),
        (vec![hello_frame(), Message::binary(vec![99])], Refusal::Malformed),
        (vec![Message::binary(vec![0; wire::MAX_BYTES + 1])], Refusal::Oversized),
        (vec![Message::binary(vec![0, 7])], Refusal::OlderProtocol),
        (vec![Message::binary(vec![2, 7])], Refusal::NewerProtocol),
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
    assert_eq!(tokio::join!(finish_match(&mut players), abuse).0.winner, Some(0));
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
    assert_eq!(tokio::join!(chatter, calm).1.winner, Some(0));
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
async fn rooms_and_bots_count_against_an_address_after_it_has_gone() {
    let home = home();
    let server = Server::start(&home, &["--per-address", "2", "--bots", "32"]);
    for (room, bots, refused) in [("first", 7, 0), ("second", 3, 2)] {
        let mut host = [Player::join(server.port, room, hello(1, "Ann")).await];
        (0..bots).for_each(|_| host[0].client.session.send(ToRoom::AddBot(1)));
        let seats = |host: &Player| host.client.session.lobby.as_ref().unwrap().seats.len();
        play_until(&mut host, |host| (seats(host), host.refusals.len()) == (1 + bots - refused, refused))
            .await;
        drop(host);
        until(async || server.metric("connections") == 0).await;
    }
    assert_eq!(
        Player::join(server.port, "third", hello(1, "Ann")).await.refusals,
        [Refusal::TooManyConnections]
    );
}

#[tokio::test]
async fn a_quick_match_that_one_has_left_before_the_other_came_is_still_one() {
    let home = home();
    let server = Server::start(&home, &[]);
    let code = pair_up(server.port).await;
    Player::join(server.port, code.as_str(), hello(1, "Ann")).await.socket.send(&ToRoom::Leave).await;
    until(async || server.metric("rooms") == 0).await;
    assert!(
        Player::join(server.port, code.as_str(), hello(2, "Bo")).await.client.session.lobby.unwrap().is_rated
    );
}

#[test]
fn it_serves_the_site_alone_and_marks_the_page() {
    let home = home();
    let server = Server::start(&home, &[]);
    for path in
        ["/log", "/../log", "/%2e%2e/log", "/..%2fdata%2ffangkuai.sqlite", "/%", "/api/", "/api/rooms/"]
    {
        assert_eq!(get(server.port, path).0, 404, "{path}");
    }
    for path in ["/", "/index.html?room=abcd"] {
        let (status, answer) = get(server.port, path);
        assert!(
            status == 200 && answer.contains("<meta name=\"server\"") && answer.contains("allow-origin: *")
        );
    }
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
        let output = command(home.path(), &flags).output().unwrap();
        let words = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), words.lines().count()), (Some(1), 1), "{words}");
        assert!(words.contains(cause) && !words.contains("hidden"), "{words}");
    }
}
