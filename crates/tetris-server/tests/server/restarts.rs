//! What a restart keeps, and that it begins nothing.

use tetris_net::room::{RoomPhase, ToRoom};
use tetris_net::{GameType, RoomRules};

use crate::support::clients::{
    MatchmakerClient, Player, begin_quick_match, finish_match, hello, pair_up, play_until,
};
use crate::support::data::open_sqlite;
use crate::support::{Server, home, until};

#[tokio::test]
async fn a_quick_matchs_room_waits_for_a_press_from_each() {
    let home = home();
    let server = Server::start(&home, &[]);
    let (code, mut players) = begin_quick_match(server.port).await;
    finish_match(&mut players).await;
    server.stop();

    let server = Server::start(&home, &[]);
    let back = async |player: &Player| {
        Player::join(server.port, code.as_str(), player.client.session.hello.clone()).await
    };
    let mut players = [back(&players[0]).await, back(&players[1]).await];
    let lobby = players[1].lobby();
    let seats: Vec<_> = lobby.seats.iter().map(|seat| (seat.is_ready, seat.rating)).collect();
    assert_eq!((lobby.is_rated(), seats), (true, vec![(false, Some(1742)), (false, Some(1258))]));
    players.iter_mut().for_each(|player| player.client.session.send(ToRoom::Ready(true)));
    play_until(&mut players, |player| player.phase() == Some(RoomPhase::Playing)).await;
}

#[tokio::test]
async fn the_players_of_a_killed_server_may_queue_again() {
    let home = home();
    let server = Server::start(&home, &[]);
    let _match = begin_quick_match(server.port).await;
    drop(server);
    let server = Server::start(&home, &[]);
    pair_up(server.port).await;
    assert_eq!(MatchmakerClient::connect(server.port, 1).await.overview().await.ladder, []);
}

#[tokio::test]
async fn a_room_of_friends_keeps_its_rules_and_its_host_until_it_is_left() {
    let (home, rules) = (home(), RoomRules::new(GameType::Dig, 5));
    let saved_wins = async || {
        let mut database = open_sqlite(&home.path().join("data")).await;
        sqlx::query_scalar::<_, i64>("SELECT wins FROM rooms").fetch_optional(&mut database).await.unwrap()
    };
    let mut server = Server::start(&home, &[]);
    let mut host = [Player::join(server.port, "club", hello(1, "Ann")).await];
    host[0].client.session.send(ToRoom::SetRules(rules));
    play_until(&mut host, |host| host.lobby().rules == rules).await;

    for is_killed in [false, true] {
        if is_killed {
            drop(server)
        } else {
            server.stop()
        }
        server = Server::start(&home, &[]);
        let mut guest = Player::join(server.port, "club", hello(2, "Bo")).await;
        let mut host = Player::join(server.port, "club", hello(1, "Ann")).await;
        assert_eq!((host.lobby().rules, host.lobby().is_host()), (rules, true));
        if is_killed {
            assert_eq!(saved_wins().await, Some(5));
            guest.socket.send(&ToRoom::Leave).await;
            host.socket.send(&ToRoom::Leave).await;
            until(async || saved_wins().await.is_none()).await;
        }
    }
}
