//! Arenas and knockouts on the real server.

use serde_json::json;
use tetris_net::event::{EventKind, NewEvent, ToEvent};
use tetris_net::matchmaking::{FromMatchmaker, ToMatchmaker};
use tetris_net::{EventCode, Refusal, Secret};

use crate::support::clients::{MatchmakerClient, Player, hello};
use crate::support::data::{holds, names_in};
use crate::support::gatherings::{
    EventClient, ORGANISER, begin_fixture, make_event, new_event, results, start, win_fixture,
};
use crate::support::{Server, get, home, log, until};

const NAMES: [&str; 3] = ["=Ann<b>;\"", "Bo the deleted", "方块"];

/// The first of the three has a bye.
pub async fn begin_knockout(port: u16) -> EventCode {
    let code = make_event(port, new_event("Cup", EventKind::SingleElimination)).await;
    for (who, name) in (1..).zip(NAMES) {
        EventClient::enter(port, &code, who, name).await;
    }
    start(port, &code).await;
    code
}

pub async fn check_ended(port: u16, code: &EventCode) {
    until(async || results(port, code)["phase"] == "ended").await;
    let row = |place, name: &str, played, won| json!({ "place": place, "name": name, "points": won, "played": played, "won": won, "bot": false });
    let results = results(port, code);
    assert_eq!(
        results["standings"],
        json!([row(1, NAMES[0], 1, 1), row(2, NAMES[2], 2, 1), row(3, NAMES[1], 1, 0)])
    );
    let matches = results["matches"].as_array().unwrap();
    assert_eq!(matches.iter().map(|own| &own["winner"]).collect::<Vec<_>>(), [NAMES[2], NAMES[0]]);
}

#[tokio::test]
async fn a_knockout_outlasts_a_kill_and_its_results_are_json_and_csv() {
    let home = home();
    let server = Server::start(&home, &[]);
    let code = begin_knockout(server.port).await;
    let first = win_fixture(server.port, &code, [3, 2]).await;
    assert_eq!(
        (names_in(&first.record), &first.ratings[..]),
        (vec![NAMES[1].into(), NAMES[2].into()], &[][..])
    );
    let _cut_short = begin_fixture(server.port, &code, [3, 1]).await;
    drop(server);

    let server = Server::start(&home, &[]);
    let before = results(server.port, &code);
    assert_eq!((&before["phase"], &before["matches"][1]["winner"]), (&json!("playing"), &json!(null)));
    assert!(
        before["matches"][0]["link"]
            .as_str()
            .unwrap()
            .ends_with(&format!("/?match={}", first.id.unwrap().as_str()))
    );
    win_fixture(server.port, &code, [1, 3]).await;
    check_ended(server.port, &code).await;
    let csv = |file: &str| get(server.port, &format!("/api/events/{}/{file}.csv", code.as_str())).1;
    assert!(
        csv("standings").contains("\u{feff}\"place\",")
            && csv("standings").contains("\n1,\"'=Ann<b>;\"\"\",1,1,1,")
    );
    assert!(csv("matches").contains("\"Bo the deleted\",\"方块\",0,1,\"方块\""), "{}", csv("matches"));
    let late = Player::join(server.port, code.room(0).as_str(), hello(2, "Bo")).await;
    assert_eq!(late.refusals, [Refusal::NoShow], "a fixture is played once");
    assert!(
        !log(&home).contains(&ORGANISER.to_hex()) && !holds(&home.path().join("data"), &ORGANISER.to_hex())
    );
}

#[tokio::test]
async fn an_arena_starts_by_itself_pairs_a_latecomer_and_scores_two_for_a_win() {
    let home = home();
    let server = Server::start(&home, &[]);
    let code = make_event(
        server.port,
        NewEvent { starts_in: Some(0), ..new_event("Arena", EventKind::Arena { minutes: 5 }) },
    )
    .await;
    let mut first = EventClient::enter(server.port, &code, 1, "Ann").await;
    until(async || results(server.port, &code)["phase"] == "playing").await;
    let mut second = EventClient::enter(server.port, &code, 2, "Ann").await;
    assert_eq!(tokio::join!(first.fixture(), second.fixture()), (0, 0));
    win_fixture(server.port, &code, [2, 1]).await;
    let table = &results(server.port, &code)["standings"];
    assert_eq!(
        [&table[0]["name"], &table[0]["points"], &table[1]["points"]],
        [&json!("Ann 2"), &json!(2), &json!(0)]
    );
}

#[tokio::test]
async fn only_the_secret_changes_an_event_and_bad_settings_are_named() {
    let home = home();
    let server = Server::start(&home, &[]);
    let (port, code) = (server.port, begin_knockout(server.port).await);
    let mut guesser = EventClient::connect(port, &code, 1, Some(Secret([1; 16]))).await;
    assert_eq!(guesser.ask(ToEvent::Delete, |_| false).await, Err(Refusal::NotOrganiser));
    assert_eq!(
        make_event(port, new_event("Again", EventKind::SingleElimination)).await,
        code,
        "one secret makes one event"
    );
    for (title, minutes, refusal) in
        [(" \u{200b}", 5, Refusal::BadTitle), ("A", 0, Refusal::OutOfRange), ("A", 361, Refusal::OutOfRange)]
    {
        let request = ToMatchmaker::MakeEvent(Box::new(new_event(title, EventKind::Arena { minutes })));
        assert_eq!(
            MatchmakerClient::connect(port, 1).await.ask(request).await,
            FromMatchmaker::Refused(refusal)
        );
    }
    let mut organiser = EventClient::connect(port, &code, 9, Some(ORGANISER)).await;
    assert_eq!(organiser.ask(ToEvent::Delete, |_| false).await, Err(Refusal::NoSuchEvent));
    assert_eq!(get(port, &format!("/api/events/{}", code.as_str())).0, 404);
}

#[tokio::test]
async fn a_player_who_deletes_themselves_leaves_no_name_and_holds_nobody_up() {
    let home = home();
    let server = Server::start(&home, &[]);
    let code = begin_knockout(server.port).await;
    assert_eq!(
        MatchmakerClient::connect(server.port, 2).await.ask(ToMatchmaker::Forget).await,
        FromMatchmaker::Forgotten
    );
    until(async || results(server.port, &code)["matches"][1]["players"] == json!([NAMES[0], NAMES[2]])).await;
    assert!(!results(server.port, &code).to_string().contains(NAMES[1]));
    assert!(!holds(&home.path().join("data"), NAMES[1]));
}
