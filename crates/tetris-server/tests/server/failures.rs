//! A server whose database is unsound says so, and loses no match.

use std::fs;
use std::os::unix::fs::FileExt;

use tetris_net::Refusal;
use tetris_net::matchmaking::{FromMatchmaker, ToMatchmaker};
use tetris_server::store::Store;

use crate::support::clients::{
    MatchmakerClient, Player, begin_quick_match, finish_match, hello, pair_up, play_until,
};
use crate::support::data::{FAIL_WRITES, MEND, contents, finished, run_sql, today};
use crate::support::{Server, command, failure_of, free_port, home, log, until};

#[tokio::test]
async fn while_it_cannot_store_it_is_unhealthy_and_begins_no_quick_match() {
    let home = home();
    let (server, data) = (Server::start(&home, &[]), home.path().join("data"));
    let code = pair_up(server.port).await;
    let mut waiting = MatchmakerClient::connect(server.port, 3).await;
    waiting.seek("Cy").await;
    run_sql(&data, FAIL_WRITES).await;
    let join = async |who, name| Player::join(server.port, code.as_str(), hello(who, name)).await;
    play_until(&mut [join(1, "Ann").await, join(2, "Bo").await], |player| {
        player.refusals == [Refusal::NoDatabase]
    })
    .await;
    let refused = FromMatchmaker::Refused(Refusal::NoDatabase);
    assert_eq!((waiting.answer().await, server.health()), (refused.clone(), 503));
    assert_eq!(waiting.ask(ToMatchmaker::Seek("Cy".into())).await, refused);
    assert!(Player::join(server.port, "friends", hello(3, "Cy")).await.lobby().is_host());

    run_sql(&data, MEND).await;
    until(async || server.health() == 200).await;
    pair_up(server.port).await;
}

#[tokio::test]
async fn it_notices_by_itself_that_it_cannot_store() {
    let home = home();
    let server = Server::start(&home, &[]);
    run_sql(&home.path().join("data"), "ALTER TABLE seats RENAME TO lost").await;
    until(async || server.health() == 503).await;
}

#[tokio::test]
async fn it_is_unhealthy_once_its_database_has_been_replaced_under_it() {
    let home = home();
    let (server, data) = (Server::start(&home, &[]), home.path().join("data"));
    fs::copy(data.join("fangkuai.sqlite"), data.join("backup")).unwrap();
    fs::rename(data.join("backup"), data.join("fangkuai.sqlite")).unwrap();
    until(async || server.health() == 503).await;
    assert!(log(&home).contains("has been removed or replaced"));
}

#[tokio::test]
async fn a_match_that_waits_for_the_database_outlasts_a_stop_and_a_kill() {
    let try_with = async |end: fn(Server)| {
        let home = home();
        let (server, data) = (Server::start(&home, &[]), home.path().join("data"));
        let (_, mut players) = begin_quick_match(server.port).await;
        run_sql(&data, FAIL_WRITES).await;
        assert_eq!(finish_match(&mut players).await.id, None);
        drop(players);
        end(server);
        assert!(failure_of(&mut command(home.path(), &[])).contains("cannot write to"));

        run_sql(&data, MEND).await;
        let server = Server::start(&home, &[]);
        until(async || server.metric("matches_total") == 1 && contents(&data, "waiting-").is_empty()).await;
        let own = MatchmakerClient::connect(server.port, 1).await.overview().await.own.unwrap();
        assert_eq!((own.rating, own.matches), (1742, 1));
    };
    try_with(drop).await;
    try_with(Server::stop).await;
}

#[tokio::test]
async fn a_damaged_database_is_named_and_not_used() {
    for (offset, length) in [(0, 4096), (3 * 4096, 8 * 4096)] {
        let home = home();
        let (store, file) = (Store::sqlite(home.path()).await.unwrap(), home.path().join("fangkuai.sqlite"));
        store.save_match(&finished(1, [1, 2], today()), today()).await.unwrap();
        store.close().await;
        fs::File::options().write(true).open(file).unwrap().write_all_at(&vec![7; length], offset).unwrap();
        let words = failure_of(&mut command(home.path(), &["--data", "."]));
        assert!(words.contains("fangkuai.sqlite\" is damaged"), "{words}");
    }
}

#[test]
fn servers_that_start_together_on_a_new_folder_all_run() {
    for _ in 0..5 {
        let home = home();
        std::thread::scope(|scope| {
            let starts = [(); 3].map(|()| scope.spawn(|| Server::start(&home, &[])));
            assert_eq!(starts.map(|start| start.join().unwrap()).each_ref().map(Server::health), [200; 3]);
        });
    }
}

#[test]
fn only_its_own_variable_chooses_the_database_and_the_log_names_that() {
    let (home, url) = (home(), format!("postgres://127.0.0.1:{}/other", free_port()));
    let mut with_other = command(home.path(), &[]);
    drop(Server::spawn(&home, with_other.env("DATABASE_URL", &url).env("FANGKUAI_DATABASE_URL", "")));
    let log = log(&home);
    assert!(log.contains("DATABASE_URL is ignored") && log.contains("is SQLite, in /"), "{log}");
    assert!(
        failure_of(command(home.path(), &[]).env("FANGKUAI_DATABASE_URL", &url))
            .contains("\"other\" at 127.0.0.1")
    );
}
