//! The store, with the same checks on SQLite and on PostgreSQL.

use futures_util::future::join_all;
use sqlx::{AnyConnection, Connection, Executor};
use tetris_core::{MatchRecord, Mode, Player, Replay, Round, Setup};
use tetris_net::{MatchId, RoomCode};
use tetris_room::{MatchReport, RatedPlayer, SecretHash};
use tetris_server::store::{DAY_MS, Store};

use crate::support::clients::key_of;
use crate::support::home;
use crate::support::postgres::Postgres;

const DATE: i64 = 1_800_000_000_000;

fn player(who: u8) -> SecretHash {
    SecretHash::of(key_of(who))
}

fn name(who: u8) -> String {
    format!("方'); DROP TABLE players; --{who}")
}

/// A match that the first of the two players has won.
fn report(number: u32, players: [u8; 2], is_rated: bool) -> MatchReport {
    let game = Replay::new(Setup::new(Mode::Versus, number).validate().unwrap());
    let named = players.map(|who| Player::named(&name(who))).to_vec();
    MatchReport {
        id: MatchId::parse(&format!("{number:014}")).unwrap(),
        record: MatchRecord::new(named, vec![Round::new(vec![game; 2], Some(0))]).unwrap().encode().unwrap(),
        players: players.map(|who| Some((player(who), name(who)))).to_vec(),
        winner: Some(0),
        is_rated,
    }
}

async fn matches_of(store: &Store, who: u8) -> u32 {
    store.ladder_entry(player(who)).await.unwrap().map_or(0, |ladder_entry| ladder_entry.matches)
}

async fn a_match_counts_once_however_often_it_is_stored(store: &Store) {
    let won = report(1, [1, 2], true);
    for ratings in join_all([(); 4].map(|()| store.save_match(&won, DATE))).await {
        // By Glickman's formulas, two at 1500 ± 500 have g = 0.533, v = 14.1, φ' = 2.28, and so ±242.
        assert_eq!(ratings.unwrap(), [(1500, 1742), (1500, 1258)]);
    }
    assert_eq!(store.record(&won.id).await.unwrap(), Some(won.record));
    assert_eq!(store.save_match(&report(2, [1, 2], false), DATE).await.unwrap(), []);
    let own = store.ladder_entry(player(1)).await.unwrap().unwrap();
    assert_eq!((own.name, own.rating, own.matches, own.is_provisional), (name(1), 1742, 1, true));
}

async fn matches_that_end_together_all_count_and_settle_a_rating(store: &Store) {
    let reports: Vec<_> = (0..40)
        .map(|number| report(100 + number, if number % 2 == 0 { [3, 4] } else { [4, 3] }, true))
        .collect();
    assert!(
        join_all(reports.iter().map(|report| store.save_match(report, DATE))).await.iter().all(Result::is_ok)
    );
    assert_eq!((matches_of(store, 3).await, matches_of(store, 4).await), (40, 40));
    let ladder = store.ladder().await.unwrap();
    assert_eq!(ladder.iter().map(|row| row.is_provisional).collect::<Vec<_>>(), [false, false, true, true]);

    store.save_match(&report(200, [3, 4], true), DATE + 3000 * DAY_MS).await.unwrap();
    assert!(
        store.ladder_entry(player(3)).await.unwrap().unwrap().is_provisional,
        "years away leave it unsure"
    );
}

async fn a_player_is_forgotten_and_a_match_with_its_last(store: &Store) {
    let reports: Vec<_> = (300..360).map(|number| report(number, [5, 6], true)).collect();
    for report in &reports {
        store.save_match(report, DATE).await.unwrap();
    }
    while store.forget_some(player(5)).await.unwrap() {}
    assert_eq!((matches_of(store, 5).await, matches_of(store, 6).await), (0, 60));
    for report in &reports {
        let record = MatchRecord::decode(&store.record(&report.id).await.unwrap().unwrap()).unwrap();
        assert_eq!(record.players(), [Player::default(), Player::named(&name(6))]);
    }
    while store.forget_some(player(6)).await.unwrap() {}
    assert_eq!(store.record(&reports[59].id).await.unwrap(), None);
}

async fn a_pairing_is_live_for_a_while_and_all_is_swept_in_time(store: &Store) {
    let (code, pair) = (
        RoomCode::quick(|| 1),
        [7, 8].map(|who| RatedPlayer { key: player(who), name: name(who), rating: 1500 }),
    );
    store.begin_pairing(&code, &pair, DATE).await.unwrap();
    assert_eq!((store.pairing(&code).await.unwrap(), store.live(DATE).await.unwrap()), (Some(pair), vec![]));
    store.mark_live(&[&code], DATE + 10).await.unwrap();
    assert_eq!(store.live(DATE).await.unwrap()[0].players[1], (name(8), 1500));
    assert_eq!(store.live(DATE + 10).await.unwrap(), []);

    while store.sweep_some(DATE + 2 * DAY_MS, DATE + 1).await.unwrap() {}
    let is_kept = async |number| store.record(&report(number, [0, 0], false).id).await.unwrap().is_some();
    assert_eq!(
        (store.pairing(&code).await.unwrap(), is_kept(1).await, is_kept(200).await),
        (None, false, true)
    );
    assert_eq!(matches_of(store, 1).await, 1);
}

async fn check(store: &Store) {
    a_match_counts_once_however_often_it_is_stored(store).await;
    matches_that_end_together_all_count_and_settle_a_rating(store).await;
    a_player_is_forgotten_and_a_match_with_its_last(store).await;
    a_pairing_is_live_for_a_while_and_all_is_swept_in_time(store).await;
}

#[tokio::test]
async fn sqlite() {
    let home = home();
    check(&Store::sqlite(home.path()).await.unwrap()).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test runs it"]
async fn postgres() {
    let postgres = Postgres::new().await;
    let (store, other) = tokio::join!(Store::postgres(&postgres.url), Store::postgres(&postgres.url));
    check(&other.and(store).expect("two servers can migrate at once")).await;
}

/// Loads a sample of version 1, checks that all of it is read, and then makes it look newer than the server.
async fn check_version_1(url: &str, sample: &'static str, open: impl AsyncFn() -> anyhow::Result<Store>) {
    sqlx::any::install_default_drivers();
    let mut database = AnyConnection::connect(url).await.unwrap();
    database.execute(sample).await.unwrap();

    let store = open().await.unwrap();
    let ladder: Vec<_> =
        store.ladder().await.unwrap().into_iter().map(|row| (row.name, row.rating, row.matches)).collect();
    assert_eq!(ladder, [("Ann".into(), 1742, 1), ("Bo".into(), 1258, 1)]);
    let id: String = sqlx::query_scalar("SELECT id FROM matches").fetch_one(&mut database).await.unwrap();
    let record = store.record(&MatchId::parse(&id).unwrap()).await.unwrap().unwrap();
    assert_eq!((MatchRecord::decode(&record).unwrap().wins(), matches_of(&store, 1).await), (vec![2, 0], 1));
    let pair = store.pairing(&RoomCode::parse("q-22yme7qs89").unwrap()).await.unwrap().unwrap();
    assert_eq!(pair.map(|paired| paired.key), [player(1), player(2)]);

    // Opening fails if the checksum differs, which shows that the migration above was the released one.
    database.execute("UPDATE _sqlx_migrations SET checksum = substr(checksum, 2)").await.unwrap();
    assert!(open().await.err().unwrap().to_string().contains("modified"));
    database.execute("UPDATE _sqlx_migrations SET version = 999 WHERE version = 1").await.unwrap();
    assert!(open().await.err().unwrap().to_string().contains("newer"));
}

#[tokio::test]
async fn sqlite_of_version_1_opens_whole_and_one_from_a_newer_server_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let url = format!("sqlite://{}/fangkuai.sqlite?mode=rwc", folder.path().display());
    let sample = include_str!("../samples/database-1.sqlite.sql");
    check_version_1(&url, sample, async || Store::sqlite(folder.path()).await).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test runs it"]
async fn postgres_of_version_1_opens_whole_and_one_from_a_newer_server_is_refused() {
    let postgres = Postgres::new().await;
    let sample = include_str!("../samples/database-1.postgres.sql");
    check_version_1(&postgres.url, sample, async || Store::postgres(&postgres.url).await).await;
}
