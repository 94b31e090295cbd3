//! Short links for studies.

use tetris_net::matchmaking::{FromMatchmaker, ToMatchmaker};
use tetris_server::store::{DAY_MS, NotShared, STUDY_BYTES_A_PLAYER, SharedStudy, Store};
use tetris_study::{ShortId, Study};

use crate::support::clients::{MatchmakerClient, key_of};
use crate::support::data::{FAIL_WRITES, MEND, holds, player, run_sql, today};
use crate::support::postgres::Postgres;
use crate::support::studies::{Answer, announce, answer, code, fetch, post, share, share_with};
use crate::support::{Server, exchange, get_with, home, log, until};

const OTHER_ADDRESS: [&str; 1] = ["X-Real-IP: 192.0.2.1"];

fn status(answer: Answer) -> u16 {
    answer.map_or_else(|(status, _)| status, |_| 200)
}

#[test]
fn a_code_has_one_id_which_gives_it_to_any_origin_even_after_a_restart() {
    let (home, code) = (home(), code(1, 100));
    let server = Server::start(&home, &[]);
    let id = share(server.port, 1, &code).unwrap();
    assert_eq!(ShortId::parse(&id).unwrap().as_str(), id);
    assert_eq!(share(server.port, 2, &format!("{code}\r\n")).unwrap(), id);
    assert_ne!(share(server.port, 1, &Study::default().encode()).unwrap(), id);
    server.stop();
    let key = key_of(1).to_hex();
    assert!(!holds(&home.path().join("data"), &key) && !log(&home).contains(&key));

    let (server, path) = (Server::start(&home, &[]), format!("/{}", ShortId::parse(&id).unwrap().path()));
    let response = get_with(server.port, &path, &["Origin: https://wiki.example"]);
    for line in ["x-content-type-options: nosniff", "cache-control: no-cache", &format!("etag: \"{id}\"")] {
        assert!(response.1.contains(line), "{}", response.1);
    }
    assert_eq!(answer(response), Ok(code));
    let (cached, _, body) = get_with(server.port, &path, &[&format!("If-None-Match: W/\"{id}\"")]);
    assert_eq!((cached, body.len()), (304, 0));
    assert_eq!(["abcdefghijkl", "abc"].map(|id| status(fetch(server.port, id))), [404; 2]);
}

#[test]
fn what_is_not_a_key_and_a_code_alone_is_refused_with_its_reason() {
    let (home, code) = (home(), code(1, 100));
    let server = Server::start(&home, &[]);
    for bad in ["", "hello", &code[..40], &code.replacen("fs1", "fs9", 1), &format!("{code}AAAA")] {
        assert_eq!(share(server.port, 1, bad), Err((400, Study::decode(bad).unwrap_err().to_string())));
    }
    assert_eq!(status(share(server.port, 1, &format!("<script></script>#study={code}"))), 400);
    for body in [code.as_bytes(), format!("abc\n{code}").as_bytes(), b"\xff\n\xff", b""] {
        assert_eq!(status(post(server.port, &[], body)), 400);
    }
}

#[test]
fn a_body_over_the_limit_is_refused_before_it_ends() {
    let home = home();
    let server = Server::start(&home, &[]);
    let full = format!("{}\n{}", key_of(1).to_hex(), code(1, 0));
    let full = full.clone() + &" ".repeat(200_000 - full.len());
    assert_eq!(status(post(server.port, &[], full.as_bytes())), 200);
    assert_eq!(status(announce(server.port, 200_001)), 413);
    let (headers, chunk) = (["Transfer-Encoding: chunked", "Connection: close"], format!("fffff\r\n{full} "));
    let unended = exchange(server.port, "POST /api/studies HTTP/1.1", &headers, chunk.as_bytes());
    assert_eq!(status(answer(unended)), 413);
}

#[test]
fn only_the_origins_that_may_play_may_share() {
    let home = home();
    let server = Server::start(&home, &["--origin", "https://games.example", "--origin", "null"]);
    let from = |origin| status(share_with(server.port, &[&format!("Origin: {origin}")], 1, &code(1, 0)));
    let origins = ["http://127.0.0.1", "https://games.example", "null", "https://other.example"];
    assert_eq!(origins.map(from), [200, 200, 200, 403]);
}

#[tokio::test]
async fn while_nothing_can_be_stored_sharing_fails_and_links_still_open() {
    let home = home();
    let (server, data) = (Server::start(&home, &[]), home.path().join("data"));
    let id = share(server.port, 1, &code(1, 0)).unwrap();
    run_sql(&data, FAIL_WRITES).await;
    assert_eq!(status(share(server.port, 1, &code(2, 0))), 503);
    until(async || server.health() == 503).await;
    assert_eq!([share(server.port, 1, &code(2, 0)), fetch(server.port, &id)].map(status), [503, 200]);
    run_sql(&data, MEND).await;
    until(async || server.health() == 200).await;
    assert_eq!(status(share(server.port, 1, &code(2, 0))), 200);
}

#[test]
fn an_address_may_share_only_so_often_and_a_school_can_still_read() {
    let home = home();
    let server = Server::start(&home, &["--behind-proxy"]);
    let id = share(server.port, 1, &code(1, 0)).unwrap();
    let mut answers = (1..5000).map(|count| (count, share(server.port, 1, "a bad code counts too")));
    let refused = answers.find(|(_, answer)| answer.as_ref().is_err_and(|(_, why)| why.contains("too many")));
    assert!(matches!(refused, Some((600.., Err((429, _))))), "{refused:?}");
    assert_eq!(status(share_with(server.port, &OTHER_ADDRESS, 1, &code(2, 0))), 200);
    assert!((0..100 * 20).all(|_| fetch(server.port, &id).is_ok()));
    assert!((0..50_000).any(|_| status(fetch(server.port, &id)) == 429));
}

#[test]
fn an_address_may_store_only_so_much_a_day_whatever_its_keys() {
    let home = home();
    let (server, mut stored) = (Server::start(&home, &["--behind-proxy"]), 0);
    let refused = (0..120).find_map(|who| {
        let code = code(who.into(), 190_000);
        stored += code.len();
        share(server.port, who, &code).err().map(|refusal| (code, refusal))
    });
    let (last, (refusal, reason)) = refused.unwrap();
    assert!(refusal == 429 && reason.contains("today") && stored > 20_000_000, "{reason} {stored}");
    assert_eq!(status(share_with(server.port, &OTHER_ADDRESS, 1, &last)), 200);
    assert_eq!(status(share(server.port, 2, &last)), 200, "a study that is there takes no more room");
}

#[tokio::test]
async fn a_deletion_takes_the_studies_that_nobody_else_shared_out_of_links_and_files() {
    let home = home();
    let (server, data) = (Server::start(&home, &[]), home.path().join("data"));
    let codes = [code(1, 100), code(2, 20_000), code(3, 100)];
    let ids = codes.each_ref().map(|code| share(server.port, 1, code).unwrap());
    share(server.port, 2, &codes[2]).unwrap();
    for (who, kept) in [(1, [false, false, true]), (2, [false; 3])] {
        let mut client = MatchmakerClient::connect(server.port, who).await;
        assert_eq!(client.ask(ToMatchmaker::Forget).await, FromMatchmaker::Forgotten);
        assert_eq!(ids.each_ref().map(|id| fetch(server.port, id).is_ok()), kept);
        assert_eq!(codes.each_ref().map(|code| holds(&data, &code[code.len() - 40..])), kept);
    }
    let tag = format!("If-None-Match: \"{}\"", ids[0]);
    assert_eq!(get_with(server.port, &format!("/api/studies/{}", ids[0]), &[&tag]).0, 404);
}

#[tokio::test]
async fn the_guides_statement_takes_a_study_down_for_good() {
    let home = home();
    let server = Server::start(&home, &[]);
    let id = share(server.port, 1, &code(1, 0)).unwrap();
    let mut guide = include_str!("../../../../docs/hosts/hosting.md").lines();
    let statement = guide.find(|line| line.starts_with("UPDATE studies")).unwrap().replace("ID", &id);
    run_sql(&home.path().join("data"), &statement).await;
    assert_eq!([share(server.port, 2, &code(1, 0)), fetch(server.port, &id)].map(status), [409, 404]);
}

async fn check_store(store: &Store) {
    let (date, study) = (today(), SharedStudy::new(code(1, 0)));
    let share =
        async |study: &SharedStudy, who, date| store.share_study(study, player(who), date).await.unwrap();
    let stored = async || store.study(&study.id).await.unwrap();
    let mut same_id = SharedStudy::new(code(2, 0));
    same_id.id = study.id.clone();
    for who in [1, 1, 2] {
        assert_eq!(share(&study, who, date).await, Ok(()));
    }
    assert_eq!(share(&same_id, 3, date).await, Err(NotShared::IdTaken));

    let much_later = date + 10_000 * DAY_MS;
    store.sweep_some(much_later, much_later).await.unwrap();
    store.sweep_clubs(much_later, much_later).await.unwrap();
    for who in [1, 2] {
        assert_eq!(stored().await.as_ref(), Some(&study.code));
        assert!(store.delete_player(player(who), date).await.unwrap());
    }
    assert_eq!(share(&study, 1, date - 1).await, Err(NotShared::PlayerDeleted));
    assert_eq!(share(&same_id, 3, date).await, Err(NotShared::IdTaken));
    assert_eq!(stored().await, None);
    assert_eq!(share(&study, 1, date + 1).await, Ok(()));
    assert_eq!(stored().await.as_ref(), Some(&study.code));

    let large = |number| SharedStudy::new(format!("{number:04}").repeat(50_000));
    for number in (0..STUDY_BYTES_A_PLAYER / 200_000).chain([0]) {
        assert_eq!(share(&large(number), 4, date).await, Ok(()));
    }
    assert_eq!(share(&study, 4, date).await, Err(NotShared::PlayerFull));
}

#[tokio::test]
async fn sqlite_keeps_one_code_for_an_id_until_its_last_sharer_is_deleted() {
    let home = home();
    check_store(&Store::sqlite(home.path()).await.unwrap()).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test runs it"]
async fn postgres_keeps_one_code_for_an_id_until_its_last_sharer_is_deleted() {
    let postgres = Postgres::new().await;
    check_store(&Store::postgres(&postgres.url).await.unwrap()).await;
}
