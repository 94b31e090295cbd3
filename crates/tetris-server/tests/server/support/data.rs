//! Matches to store, and ways to look into a data folder or to break its database.

use std::fs;
use std::path::Path;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, Connection, Executor, SqliteConnection};
use tetris_core::{MatchRecord, Mode, Player, Replay, Round, Setup};
use tetris_net::MatchId;
use tetris_room::{MatchReport, SecretHash};
use tetris_server::store::FinishedMatch;

use super::clients::key_of;

pub fn today() -> i64 {
    std::time::UNIX_EPOCH.elapsed().unwrap().as_millis() as i64
}

pub fn player(who: u8) -> SecretHash {
    SecretHash::of(key_of(who))
}

pub fn name(who: u8) -> String {
    format!("方'); DROP TABLE players; --{who};")
}

pub fn match_id(number: u32) -> MatchId {
    MatchId::parse(&format!("{number:014}")).unwrap()
}

/// A rated match of one minute, which the first of the two players has won.
pub fn finished(number: u32, players: [u8; 2], ended_at: i64) -> FinishedMatch {
    let game = Replay::new(Setup::new(Mode::Versus, number).validate().unwrap());
    let named = players.map(|who| Player::named(&name(who))).to_vec();
    let report = MatchReport {
        id: match_id(number),
        record: MatchRecord::new(named, vec![Round::new(vec![game; 2], Some(0))]).unwrap().encode().unwrap(),
        players: players.map(|who| Some((player(who), name(who)))).to_vec(),
        winner: Some(0),
        is_rated: true,
        duration_ms: 60_000,
        fixture: None,
    };
    FinishedMatch { report, ended_at }
}

pub fn names_in(record: &str) -> Vec<String> {
    MatchRecord::decode(record).unwrap().players().iter().map(|player| player.name.clone()).collect()
}

/// The contents of the files whose names begin with `prefix`, as far as they are text.
///
/// Closing a file drops this process's locks on it, so no server may share a database that is open here.
pub fn contents(folder: &Path, prefix: &str) -> Vec<String> {
    let files = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let files = files.filter(|file| file.file_name().to_string_lossy().starts_with(prefix));
    files
        .filter_map(|file| Some(String::from_utf8_lossy(&fs::read(file.path()).ok()?).into_owned()))
        .collect()
}

pub fn holds(folder: &Path, text: &str) -> bool {
    contents(folder, "").iter().any(|content| content.contains(text))
}

pub async fn open_sqlite(folder: &Path) -> SqliteConnection {
    let options =
        SqliteConnectOptions::new().filename(folder.join("fangkuai.sqlite")).create_if_missing(true);
    SqliteConnection::connect_with(&options).await.unwrap()
}

pub async fn run_sql(folder: &Path, statements: &str) {
    let mut database = open_sqlite(folder).await;
    database.execute(AssertSqlSafe(statements)).await.unwrap();
    database.close().await.unwrap();
}

/// Makes every transaction fail, as a full disk does.
pub const FAIL_WRITES: &str =
    "CREATE TRIGGER fault BEFORE UPDATE ON write_lock BEGIN SELECT RAISE(ABORT, 'full'); END";
/// Makes only the storing of matches fail, as a disk does that is nearly full.
pub const FAIL_MATCHES: &str =
    "CREATE TRIGGER fault BEFORE INSERT ON matches BEGIN SELECT RAISE(ABORT, 'full'); END";
pub const MEND: &str = "DROP TRIGGER fault";
