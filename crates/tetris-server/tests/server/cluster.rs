//! Two servers behind the example's nginx configuration, with one PostgreSQL.

use std::fs;
use std::net::TcpStream;
use std::process::Command;

use tempfile::TempDir;
use tetris_net::Refusal;
use tetris_net::event::ToEvent;
use tetris_net::matchmaking::{FromMatchmaker, ToMatchmaker};
use tetris_net::room::ToRoom;

use crate::support::clients::{
    MatchmakerClient, Player, begin_match, begin_quick_match, finish_match, hello, play_until, stored_result,
};
use crate::support::gatherings::{EventClient, ORGANISER, results, win_fixture};
use crate::support::postgres::Postgres;
use crate::support::studies::{announce, code, fetch, share};
use crate::support::{Process, Server, free_port, get, home, until};
use crate::{clubs, events};

/// Starts nginx with the example's configuration, but on loopback and without TLS.
async fn start_nginx(folder: &TempDir, servers: &[Server; 2]) -> (Process, [u16; 2]) {
    let ([port, plain_port], example) =
        ([free_port(), free_port()], include_str!("../../../../deploy/nginx.conf"));
    let site = example
        .lines()
        .filter(|line| !line.contains("ssl_") && !line.contains("[::]"))
        .collect::<Vec<_>>()
        .join("\n");
    let site = site
        .replace("443 ssl", &format!("127.0.0.1:{port}"))
        .replace("listen 80;", &format!("listen 127.0.0.1:{plain_port};"))
        .replace(":8081;", &format!(":{};", servers[0].port))
        .replace(":8082;", &format!(":{};", servers[1].port));
    assert!(site.lines().filter(|line| line.contains("listen ")).all(|line| line.contains("127.0.0.1")));
    let scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|kind| format!("{kind}_temp_path {kind};"))
        .concat();
    let whole = format!(
        "daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {scratch}\n{site}\n}}"
    );
    fs::write(folder.path().join("nginx.conf"), whole).unwrap();
    let mut command = Command::new(std::env::var_os("NGINX_BIN").unwrap_or("nginx".into()));
    let nginx = command.arg("-p").arg(folder.path()).args(["-e", "stderr", "-c", "nginx.conf"]).spawn();
    let nginx = Process(nginx.expect("set NGINX_BIN to nginx's path, as scripts/test does"));
    until(async || TcpStream::connect(("127.0.0.1", port)).is_ok()).await;
    (nginx, [port, plain_port])
}

#[tokio::test]
#[ignore = "needs PostgreSQL and nginx; scripts/test runs it"]
async fn rooms_are_spread_over_two_servers_which_share_their_players_and_matches() {
    let (home, folder, postgres) = (home(), TempDir::new().unwrap(), Postgres::new().await);
    let servers = [(); 2].map(|()| Server::start(&home, &["--database", &postgres.url, "--behind-proxy"]));
    let (_nginx, [port, plain_port]) = start_nginx(&folder, &servers).await;
    assert_eq!([get(port, "/").0, get(port, "/api/health").0, get(port, "/api/metrics").0], [200, 200, 404]);
    assert!(get(plain_port, "/?room=abcd").1.contains("Location: https://play.example.org/?room=abcd"));

    let large = code(0, 190_000);
    let study = share(port, 1, &large).unwrap();
    for port in [port, servers[0].port, servers[1].port] {
        assert_eq!(fetch(port, &study).as_ref(), Ok(&large));
    }
    assert_eq!(announce(port, 200_001), announce(servers[0].port, 200_001));

    for room in (0..30).map(|number| format!("room-{number}")) {
        let _first = Player::join(port, &room, hello(1, "Ann")).await;
        let second = Player::join(port, &room, hello(2, "Bo")).await;
        assert_eq!(second.client.session.lobby.unwrap().seats.len(), 2, "{room}");
    }
    let rooms = servers.each_ref().map(|server| server.metric("rooms"));
    assert!(rooms[0] > 0 && rooms[1] > 0 && rooms[0] + rooms[1] == 30, "{rooms:?}");

    // Quick matches are begun until one lands on the server that does not have the queue.
    let run_of = async |server: &Server| {
        Player::join(server.port, "probe", hello(3, "Cy")).await.client.session.lobby.unwrap().server_run
    };
    let mut client = MatchmakerClient::connect(port, 9).await;
    client.overview().await;
    until(async || servers.iter().map(|server| server.metric("connections")).sum::<i64>() == 1).await;
    let matchmakers_run =
        run_of(servers.iter().find(|server| server.metric("connections") == 1).unwrap()).await;
    let mut players = loop {
        let (_, mut players) = begin_quick_match(port).await;
        if players[0].client.session.lobby.as_ref().unwrap().server_run != matchmakers_run {
            break players;
        }
        players[1].socket.send(&ToRoom::Leave).await;
        stored_result(&mut players[0]).await;
    };
    let finished = finish_match(&mut players).await;
    assert_eq!(finished.ratings, [(1500, 1742), (1500, 1258)]);
    for server in &servers {
        let mut client = MatchmakerClient::connect(server.port, 1).await;
        assert_eq!(client.overview().await.own.unwrap().rating, 1742);
        let fetch = ToMatchmaker::Fetch(finished.id.clone().unwrap());
        assert_eq!(client.ask(fetch).await, FromMatchmaker::Match(finished.record.clone()));
    }

    let code = events::begin_knockout(port).await;
    // Both servers then have the event open, and may act for it.
    servers.iter().for_each(|server| assert_eq!(results(server.port, &code)["phase"], "playing"));
    win_fixture(port, &code, [3, 2]).await;
    win_fixture(port, &code, [1, 3]).await;
    for port in [port, servers[0].port, servers[1].port] {
        events::check_ended(port, &code).await;
    }
    let mut organiser = EventClient::connect(port, &code, 0, Some(ORGANISER)).await;
    assert_eq!(organiser.ask(ToEvent::Delete, |_| false).await, Err(Refusal::NoSuchEvent));
    clubs::check_a_clubs_life(servers.each_ref().map(|server| server.port)).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test runs it"]
async fn rooms_play_on_while_the_database_is_down_and_their_matches_are_stored_when_it_is_back() {
    let (home, mut postgres) = (home(), Postgres::new().await);
    let server = Server::start(&home, &["--database", &postgres.url]);
    postgres.stop();
    let mut players = begin_match(server.port, "brave").await;
    assert_eq!(finish_match(&mut players).await.id, None);
    let refuse = async {
        let answer =
            MatchmakerClient::connect(server.port, 1).await.ask(ToMatchmaker::Seek("Ann".into())).await;
        assert_eq!(
            (answer, get(server.port, "/api/health").0),
            (FromMatchmaker::Refused(Refusal::NoDatabase), 503)
        );
        let paired = Player::join(server.port, "q-abcdefghjk", hello(1, "Ann")).await;
        assert_eq!((paired.phase(), paired.refusals), (None, vec![Refusal::NoDatabase]));
        postgres.start().await;
    };
    let has_link = |player: &Player| {
        player.client.session.finished.as_ref().is_some_and(|finished| finished.id.is_some())
    };
    tokio::join!(refuse, play_until(&mut players, has_link));
    until(async || {
        (server.metric("matches_total"), server.metric("unstored"), server.health()) == (1, 0, 200)
    })
    .await;
}
