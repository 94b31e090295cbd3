//! What each release has stored must open whole.

use std::fs;

use sqlx::{AnyConnection, Connection, Executor};
use tetris_core::{Day, MatchRecord, Replay};
use tetris_net::club::{Period, Table, TableResult};
use tetris_net::event::{Event, EventKind};
use tetris_net::{ClubCode, EventCode, GameType, MatchId, RoomCode, RoomRules};
use tetris_room::RoomSettings;
use tetris_server::spool::Spool;
use tetris_server::store::{SharedStudy, Store, TableQuery};
use tetris_study::{ShortId, Study};

use crate::support::data::player;
use crate::support::postgres::Postgres;

/// The day on which the samples' match was played.
const DATE: i64 = 1_798_541_644_735;
pub const SQLITE: [&str; 4] = [
    include_str!("../samples/database-1.sqlite.sql"),
    include_str!("../samples/database-2.sqlite.sql"),
    include_str!("../samples/database-3.sqlite.sql"),
    include_str!("../samples/database-4.sqlite.sql"),
];
const POSTGRES: [&str; 4] = [
    include_str!("../samples/database-1.postgres.sql"),
    include_str!("../samples/database-2.postgres.sql"),
    include_str!("../samples/database-3.postgres.sql"),
    include_str!("../samples/database-4.postgres.sql"),
];

/// Checks that the store has all of the sample of this version.
pub async fn check_contents(store: &Store, version: usize) {
    let ladder: Vec<_> = store
        .ladder(DATE)
        .await
        .unwrap()
        .into_iter()
        .map(|row| (row.name, row.rating, row.matches))
        .collect();
    assert_eq!(ladder, [("Ann".into(), 1742, 1), ("Bo".into(), 1258, 1)]);
    assert_eq!(store.ladder_entry(player(1), DATE).await.unwrap().unwrap().name, "Ann");
    let record = store.record(&MatchId::parse("66j7fq84exvmjw").unwrap()).await.unwrap().unwrap();
    assert_eq!(MatchRecord::decode(&record).unwrap().wins(), [2, 0]);
    let pairing = store.pairing(&RoomCode::parse("q-22yme7qs89").unwrap(), DATE).await.unwrap().unwrap();
    assert_eq!((pairing.players.map(|paired| paired.key), pairing.is_used), ([player(1), player(2)], true));
    if version >= 2 {
        let settings = RoomSettings { rules: RoomRules::new(GameType::Dig, 3), host: player(1) };
        assert_eq!(store.room_settings(&RoomCode::parse("club").unwrap(), 0).await.unwrap(), Some(settings));
        assert_eq!(store.changes(0).await.unwrap().iter().filter(|change| change.is_deletion).count(), 1);
        assert!(store.claim_expiry(player(2), DATE).await.unwrap().is_some());
    }
    if version >= 3 {
        check_club(store).await;
        check_event(store).await;
    }
    if version >= 4 {
        check_studies(store).await;
    }
}

/// Two players have shared one study, and another has been deleted. This deletes both players.
async fn check_studies(store: &Store) {
    let [kept, deleted] = ["11fm8xq26776", "46q1yhgxqunq"].map(|id| ShortId::parse(id).unwrap());
    assert_eq!(store.study(&deleted).await.unwrap(), None);
    for who in [20, 21] {
        let code = store.study(&kept).await.unwrap().unwrap();
        assert_eq!(Study::decode(&code).unwrap().title, "TKI 方块");
        assert_eq!(SharedStudy::new(code).id, kept);
        store.delete_player(player(who), DATE).await.unwrap();
    }
    assert_eq!(store.study(&kept).await.unwrap(), None);
}

async fn check_club(store: &Store) {
    let (club, today) = (ClubCode::parse("c-abcdefgh").unwrap(), Day::of(DATE as u64));
    assert_eq!(store.clubs_of(player(1)).await.unwrap(), [(club.clone(), "Tuesday 方块".into())]);
    assert_eq!(store.club(&club).await.unwrap().unwrap().organiser, Some(player(8)));
    let asked = TableQuery { club: &club, table: Table::Ultra, period: Period::Day, today, own: player(1) };
    let row = store.table(&asked).await.unwrap().0.remove(0);
    assert_eq!((&*row.name, row.result), ("Ann", TableResult::Score(2454)));
    let replay = Replay::decode(&store.entry_replay(row.entry.unwrap()).await.unwrap().unwrap()).unwrap();
    assert_eq!(replay.game_at(replay.end()).state().score(), 2454);
}

/// The event is a double knockout in mid-play, with a match, a walkover and a ruling behind it.
async fn check_event(store: &Store) {
    let code = EventCode::parse("e-7hk2m9pq").unwrap();
    let stored = store.event(&code).await.unwrap().unwrap();
    let (settings, rules) =
        (&stored.info.settings, RoomRules { level: Some(9), ..RoomRules::new(GameType::Classic, 2) });
    assert_eq!(
        (&*settings.title, settings.kind, settings.rules),
        ("Cup", EventKind::DoubleElimination, rules)
    );
    assert_eq!(stored.organisers, [player(9), player(8)]);
    let mut event = Event::new(stored.info);
    store.event_log(&code, 0).await.unwrap().unwrap().iter().for_each(|keyed| event.apply(&keyed.entry));
    let table: Vec<_> =
        event.standings().iter().map(|row| (&*event.entrants()[row.id].name, row.won, row.played)).collect();
    assert_eq!(table, [("Ann", 2, 2), ("Bo", 0, 1), ("Cy", 1, 2), ("Di", 0, 1)]);
    let open = event.open_fixtures().next().unwrap();
    assert_eq!(store.fixture_players(&code, open).await.unwrap().unwrap().map(|own| own.name), ["Di", "Bo"]);
}

/// Loads a sample, checks that all of it is read, and then makes it look newer than the server.
async fn check(
    url: &str,
    sample: &'static str,
    version: usize,
    open: impl AsyncFn() -> anyhow::Result<Store>,
) {
    sqlx::any::install_default_drivers();
    let mut database = AnyConnection::connect(url).await.unwrap();
    database.execute(sample).await.unwrap();
    let store = open().await.unwrap();
    check_contents(&store, version).await;
    store.close().await;

    // Opening fails if the checksum differs, which shows that the sample's migrations were the released ones.
    database.execute("UPDATE _sqlx_migrations SET checksum = substr(checksum, 2)").await.unwrap();
    assert!(open().await.err().unwrap().to_string().contains("modified"));
    database.execute("UPDATE _sqlx_migrations SET version = 999 WHERE version = 1").await.unwrap();
    assert!(open().await.err().unwrap().to_string().contains("newer"));
}

#[tokio::test]
async fn sqlite_of_each_version_opens_whole_and_one_from_a_newer_server_is_refused() {
    for (version, sample) in (1..).zip(SQLITE) {
        let folder = tempfile::tempdir().unwrap();
        let url = format!("sqlite://{}/fangkuai.sqlite?mode=rwc", folder.path().display());
        check(&url, sample, version, async || Store::sqlite(folder.path()).await).await;
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test runs it"]
async fn postgres_of_each_version_opens_whole_and_one_from_a_newer_server_is_refused() {
    for (version, sample) in (1..).zip(POSTGRES) {
        let postgres = Postgres::new().await;
        check(&postgres.url, sample, version, async || Store::postgres(&postgres.url).await).await;
    }
}

#[tokio::test]
async fn a_waiting_match_of_version_1_is_read_and_a_damaged_one_is_passed_over_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let damaged = folder.path().join("waiting-1.json");
    fs::write(&damaged, "{").unwrap();
    fs::write(folder.path().join("waiting-2.json"), include_str!("../samples/waiting-1.json")).unwrap();
    let waiting = Spool::open(folder.path()).await.unwrap().oldest().await.unwrap();
    assert_eq!(waiting.report.players, [Some((player(1), "Ann".into())), Some((player(2), "Bo".into()))]);
    assert_eq!((waiting.ended_at, waiting.report.winner, waiting.report.is_rated), (DATE, Some(0), true));
    assert_eq!(MatchRecord::decode(&waiting.report.record).unwrap().wins(), [2, 0]);
    assert!(damaged.exists());
}
