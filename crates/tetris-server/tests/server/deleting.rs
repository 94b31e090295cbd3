//! After a deletion, the name is nowhere: not in rooms, not in writes on their way, and not in files.

use tetris_net::Refusal;
use tetris_net::matchmaking::{FromMatchmaker, ToMatchmaker};
use tetris_net::room::ToRoom;
use tetris_server::store::Store;

use crate::storage::remove_names;
use crate::support::clients::{
    MatchmakerClient, Player, begin_match, begin_quick_match, finish_match, hello, place_pieces, play_until,
    stored_result,
};
use crate::support::data::{
    FAIL_MATCHES, MEND, contents, finished, holds, match_id, name, names_in, open_sqlite, player, run_sql,
    today,
};
use crate::support::{Server, home, until};

async fn delete(port: u16, who: u8) -> MatchmakerClient {
    let mut client = MatchmakerClient::connect(port, who).await;
    assert_eq!(client.ask(ToMatchmaker::Forget).await, FromMatchmaker::Forgotten);
    client
}

#[tokio::test]
async fn leaving_a_quick_match_and_deleting_at_once_leaves_nothing_but_the_others_win() {
    let home = home();
    let (server, data) = (Server::start(&home, &[]), home.path().join("data"));
    let (code, mut players) = begin_quick_match(server.port).await;
    place_pieces(&mut players).await;
    let [mut ann, mut bo] = players;
    assert!(holds(&data, "Ann"));
    ann.socket.send(&ToRoom::Leave).await;
    let (result, _) = tokio::join!(stored_result(&mut bo), delete(server.port, 1));
    assert_eq!(result.ratings[1], (1500, 1742));

    let newcomer = &mut Player::join(server.port, code.as_str(), hello(3, "Cy")).await;
    let seen = stored_result(newcomer).await;
    let seat = &newcomer.lobby().seats[0];
    assert_eq!(
        (&*seat.name, seat.rating, seen.ratings[0], &*names_in(&seen.record)[0]),
        ("", None, (0, 0), "")
    );
    // The page gives its name on each connection, which must not put it back on the ladder.
    let mut page = MatchmakerClient::named(server.port, 1, "Ann").await;
    assert_eq!(names_in(&page.fetch(&seen.id.unwrap()).await), ["", "Bo"]);
    server.stop();
    assert!(!holds(&data, "Ann") && holds(&data, "Bo"));
}

#[tokio::test]
async fn a_deletion_reaches_the_rooms_of_another_server_and_the_files_of_one_that_runs() {
    let home = home();
    let servers = [(); 2].map(|()| Server::start(&home, &[]));
    let (_, mut players) = begin_quick_match(servers[0].port).await;
    finish_match(&mut players).await;
    let mut other_tab = MatchmakerClient::named(servers[1].port, 1, "Ann").await;
    other_tab.seek("Ann").await;
    delete(servers[1].port, 1).await;
    assert!(!holds(&home.path().join("data"), "Ann"));
    assert_eq!(other_tab.answer().await, FromMatchmaker::Refused(Refusal::Deleted));
    play_until(&mut players, |player| {
        player.refusals == [Refusal::Deleted] || player.lobby().seats[0].name.is_empty()
    })
    .await;
}

#[tokio::test]
async fn a_deletion_reaches_a_match_that_waits_on_the_disk() {
    let home = home();
    let (server, data) = (Server::start(&home, &[]), home.path().join("data"));
    run_sql(&data, FAIL_MATCHES).await;
    let mut players = begin_match(server.port, "club").await;
    assert_eq!(finish_match(&mut players).await.id, None);
    until(async || contents(&data, "waiting-").concat().contains("Ann")).await;
    delete(server.port, 1).await;
    let waiting: serde_json::Value = serde_json::from_str(&contents(&data, "waiting-").concat()).unwrap();
    assert_eq!(names_in(waiting["record"].as_str().unwrap()), ["", "Bo"]);
    assert!(!holds(&data, "Ann"));

    run_sql(&data, MEND).await;
    let id = stored_result(&mut players[1]).await.id.unwrap();
    assert_eq!(names_in(&MatchmakerClient::connect(server.port, 2).await.fetch(&id).await), ["", "Bo"]);
}

#[tokio::test]
async fn a_match_that_cannot_be_decoded_stays_whole_until_its_name_can_be_removed() {
    let home = home();
    let store = Store::sqlite(home.path()).await.unwrap();
    let mut database = open_sqlite(home.path()).await;
    let sound = finished(1, [1, 2], today());
    store.save_match(&sound, today()).await.unwrap();
    store.delete_player(player(1), today()).await.unwrap();
    let (damaged, newer) = (&sound.report.record[..20], sound.report.record.replacen("fm1", "fm9", 1));
    for (stored, served) in [(damaged, Some(damaged)), (&newer, None)] {
        sqlx::query("UPDATE matches SET record = $1").bind(stored).execute(&mut database).await.unwrap();
        remove_names(&store).await;
        let kept: String =
            sqlx::query_scalar("SELECT record FROM matches").fetch_one(&mut database).await.unwrap();
        assert_eq!((&*kept, store.record(&match_id(1)).await.unwrap().as_deref()), (stored, served));
    }
    sqlx::query("UPDATE matches SET record = $1")
        .bind(&sound.report.record)
        .execute(&mut database)
        .await
        .unwrap();
    remove_names(&store).await;
    let kept: String =
        sqlx::query_scalar("SELECT record FROM matches").fetch_one(&mut database).await.unwrap();
    assert_eq!(names_in(&kept), ["", &name(2)]);
}

/// Fills the ladder, changes the lengths of its rows, and then overwrites every name.
fn churn(seed: u32) -> String {
    let mut statements = String::from(
        "PRAGMA secure_delete = ON; DELETE FROM players;
         WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 3000)
         INSERT INTO players SELECT n, 'Gone', 0, 0, 0, 0, 0, 0 FROM numbers;",
    );
    for pass in 1..=10 {
        let name = format!("printf('Gone%*s', rowid * {seed} * {pass} % 37, '')");
        statements += &format!("UPDATE players SET name = {name} WHERE (rowid + {pass}) % 7 = 0;");
    }
    statements + "UPDATE players SET name = replace(name, 'Gone', 'Here'); PRAGMA wal_checkpoint(TRUNCATE)"
}

/// Now and then SQLite leaves a copy of a row as it moves rows between pages, even with `secure_delete`.
#[tokio::test]
async fn no_copy_of_a_name_is_left_in_a_busy_table() {
    let home = home();
    let store = Store::sqlite(home.path()).await.unwrap();
    let mut seeds = 1..37;
    while !holds(home.path(), "Gone") {
        run_sql(home.path(), &churn(seeds.next().expect("no copy was left, so this proves nothing"))).await;
    }
    store.erase_deleted().await.unwrap();
    assert!(!holds(home.path(), "Gone") && holds(home.path(), "Here"));
}
