//! Reaching PostgreSQL with TLS, and moving a club to it.

use std::fs;

use tetris_server::store::{SharedStudy, Store};

use crate::samples::{SQLITE, check_contents};
use crate::support::data::{finished, match_id, player, run_sql, today};
use crate::support::postgres::Postgres;
use crate::support::studies::code;
use crate::support::{Server, command, failure_of, home, log};

#[tokio::test]
#[ignore = "needs PostgreSQL and openssl; scripts/test runs it"]
async fn tls_is_used_where_it_is_offered_and_a_certificate_can_be_checked() {
    let (home, mut postgres) = (home(), Postgres::new().await);
    let url = postgres.url.clone();
    let last_logged = |url: &str| {
        assert_eq!(Server::start(&home, &["--database", url]).health(), 200);
        log(&home).lines().rfind(|line| line.contains("the database is PostgreSQL")).unwrap().to_owned()
    };
    let failure =
        |settings| failure_of(&mut command(home.path(), &["--database", &format!("{url}?{settings}")]));
    assert!(last_logged(&url).ends_with("without TLS") && failure("sslmode=require").contains("TLS"));

    let certificate = postgres.require_tls().await;
    assert!(
        last_logged(&url).ends_with("with TLS") && failure("sslmode=verify-full").contains("certificate")
    );
    let verified = format!("{url}?sslmode=verify-full&sslrootcert={}", certificate.display());
    assert!(last_logged(&verified).ends_with("with TLS"));
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test runs it"]
async fn one_command_moves_a_club_whose_server_has_stopped_into_an_empty_database() {
    let (home, elsewhere, postgres) = (home(), home(), Postgres::new().await);
    let mut moving = command(home.path(), &["--move-to-postgres", "--database", &postgres.url]);
    assert!(failure_of(&mut moving).contains("has no fangkuai.sqlite"));

    let data = home.path().join("data");
    fs::create_dir(&data).unwrap();
    run_sql(&data, SQLITE[3]).await;
    let source = Store::sqlite(&data).await.unwrap();
    for number in 0..120 {
        let mut friendly = finished(number, [1, 2], today());
        friendly.report.is_rated = false;
        source.save_match(&friendly, today()).await.unwrap();
    }
    source.close().await;
    let running = Server::start(&elsewhere, &[]);
    let its_data = elsewhere.path().join("data");
    let mut too_soon = command(home.path(), &["--move-to-postgres", "--database", &postgres.url, "--data"]);
    assert!(failure_of(too_soon.arg(its_data)).contains("stop its server first"));
    assert_eq!(running.health(), 200);

    let output =
        command(home.path(), &["--move-to-postgres"]).env("FANGKUAI_DATABASE_URL", &postgres.url).output();
    let output = output.unwrap();
    assert!(
        String::from_utf8_lossy(&output.stdout).starts_with("Copied 2 players and 121 matches"),
        "{output:?}"
    );
    let target = Store::postgres(&postgres.url).await.unwrap();
    check_contents(&target, 4).await;
    assert_eq!(target.record(&match_id(119)).await.unwrap(), Some(finished(119, [1, 2], 0).report.record));
    assert!(failure_of(&mut moving).contains("already has players"));
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test runs it"]
async fn a_move_does_not_replace_a_database_that_has_only_studies() {
    let (home, postgres, study) = (home(), Postgres::new().await, SharedStudy::new(code(0, 0)));
    let target = Store::postgres(&postgres.url).await.unwrap();
    target.share_study(&study, player(1), today()).await.unwrap().unwrap();
    let refusal = Store::sqlite(home.path()).await.unwrap().copy_to(&target).await.unwrap_err();
    assert!(refusal.to_string().contains("or studies"));
    assert_eq!(target.study(&study.id).await.unwrap(), Some(study.code));
}
