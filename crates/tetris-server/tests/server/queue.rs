//! One place in the queue and one rated match for each key, on one server and on two.

use tetris_net::Refusal;
use tetris_net::matchmaking::{FromMatchmaker, ToMatchmaker};
use tetris_net::room::ToRoom;

use crate::support::clients::{
    MatchmakerClient, Player, begin_quick_match, finish_match, hello, meanwhile, play_until, stored_result,
};
use crate::support::{Server, home, until};

fn seek(name: &str) -> ToMatchmaker {
    ToMatchmaker::Seek(name.into())
}

#[tokio::test]
async fn a_second_tab_takes_the_place_of_the_first_on_any_server() {
    let home = home();
    let servers = [(); 2].map(|()| Server::start(&home, &[]));
    let mut first = MatchmakerClient::named(servers[0].port, 1, "Ann").await;
    first.seek("Ann").await;
    let mut second = MatchmakerClient::named(servers[0].port, 1, "Ann").await;
    second.seek("Ann").await;
    assert_eq!(first.answer().await, FromMatchmaker::Refused(Refusal::SeekingElsewhere));

    let mut third = MatchmakerClient::named(servers[1].port, 1, "Ann").await;
    third.seek("Ann").await;
    // Whoever comes to the first server is not paired with the tab that has lost its place.
    let mut bo = MatchmakerClient::named(servers[0].port, 2, "Bo").await;
    bo.seek("Bo").await;
    assert_eq!(second.answer().await, FromMatchmaker::Refused(Refusal::SeekingElsewhere));
    let paired = MatchmakerClient::named(servers[0].port, 3, "Cy").await.ask(seek("Cy")).await;
    assert!(matches!(paired, FromMatchmaker::Paired(_)) && bo.answer().await == paired);
}

#[tokio::test]
async fn a_player_in_a_rated_match_can_neither_queue_nor_take_a_rematch_on_any_server() {
    let home = home();
    let servers = [(); 2].map(|()| Server::start(&home, &[]));
    let (code, mut players) = begin_quick_match(servers[0].port).await;
    meanwhile(&mut players, async {
        for server in &servers {
            let answer = MatchmakerClient::named(server.port, 1, "Ann").await.ask(seek("Ann")).await;
            assert_eq!(answer, FromMatchmaker::Refused(Refusal::InRatedMatch));
        }

        let join = async |who, name| Player::join(servers[1].port, code.as_str(), hello(who, name)).await;
        let mut tabs = [join(1, "Ann").await, join(2, "Bo").await];
        tabs.iter_mut().for_each(|tab| tab.client.session.send(ToRoom::Ready(true)));
        play_until(&mut tabs, |tab| tab.refusals == [Refusal::InRatedMatch]).await;
    })
    .await;
}

#[tokio::test]
async fn a_match_that_is_left_in_its_countdown_moves_no_rating_and_frees_its_players_at_once() {
    let home = home();
    let server = Server::start(&home, &[]);
    let (_, [mut ann, mut bo]) = begin_quick_match(server.port).await;
    bo.socket.send(&ToRoom::Leave).await;
    let mut again = MatchmakerClient::named(server.port, 2, "Bo").await;
    let (result, ()) = tokio::join!(stored_result(&mut ann), again.seek("Bo"));
    assert_eq!((result.ranking.is_won_by(0), result.ratings), (true, vec![]));
    assert_eq!(MatchmakerClient::connect(server.port, 1).await.overview().await.ladder, []);
}

#[tokio::test]
async fn a_new_rating_and_each_new_name_reach_an_open_page_on_any_server() {
    let home = home();
    let servers = [(); 2].map(|()| Server::start(&home, &[]));
    let mut page = MatchmakerClient::connect(servers[1].port, 1).await;
    assert_eq!(page.overview().await.own, None);
    let mut sees = async |name: &str| {
        until(async || page.overview().await.own.is_some_and(|own| (&*own.name, own.rating) == (name, 1742)))
            .await
    };
    let play = async {
        let (_, mut players) = begin_quick_match(servers[0].port).await;
        finish_match(&mut players).await;
        players
    };
    let (mut players, ()) = tokio::join!(play, sees("Ann"));
    players[0].socket.send(&ToRoom::Rename("Anna".into())).await;
    sees("Anna").await;
    let _other_tab = MatchmakerClient::named(servers[0].port, 1, "Annie").await;
    sees("Annie").await;
}
