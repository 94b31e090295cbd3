//! Clubs and their tables.

use tetris_core::Day;
use tetris_net::club::{ClubAction, Period, Table, TableResult};
use tetris_net::event::{EventKind, NewEvent, ToEvent};
use tetris_net::matchmaking::{FromMatchmaker, ToMatchmaker};
use tetris_net::{ClubCode, Refusal, Secret};
use tetris_room::CheckedEntry;
use tetris_server::store::{Store, TableQuery};

use crate::support::clients::MatchmakerClient;
use crate::support::data::{holds, player, today};
use crate::support::gatherings::{
    EventClient, ORGANISER, in_club, make_club, make_event, new_event, submit, ultra,
};
use crate::support::postgres::Postgres;
use crate::support::{Server, get, home};

/// Each step may be taken at another server.
pub async fn check_a_clubs_life([port, other]: [u16; 2]) {
    let (code, games) = (make_club(port, "Tuesday").await, [ultra(35), ultra(70)]);
    assert_eq!(submit(port, 1, &games[0]).await, Err(Refusal::NotMember));
    for (who, name) in [(1, "Ann"), (2, "Bo"), (3, "Cy")] {
        assert!(in_club(other, &code, who, ClubAction::Join(name.into())).await.unwrap().is_member);
    }
    assert_eq!(
        [submit(port, 1, &games[0]).await, submit(other, 2, &games[1]).await],
        [Ok(vec![1]), Ok(vec![1])]
    );
    assert_eq!(
        [submit(other, 1, &games[0]).await, submit(port, 3, &games[1]).await],
        [Err(Refusal::RepeatedGame), Err(Refusal::CopiedGame)]
    );

    let event = make_event(
        other,
        NewEvent {
            club: Some((code.clone(), ORGANISER)),
            organiser: Secret([2; 16]),
            ..new_event("Cup", EventKind::SingleElimination)
        },
    )
    .await;
    let mut organiser = EventClient::connect(port, &event, 9, Some(ORGANISER)).await;
    organiser.ask(ToEvent::Pong, |session| session.event.is_some()).await.unwrap();
    assert!(organiser.session.is_organiser, "the club's secret runs its events");
    let view = in_club(port, &code, 1, ClubAction::View).await.unwrap();
    let rows: Vec<_> = view.rows.iter().map(|row| (row.place, &*row.name, row.is_own, row.result)).collect();
    let score = |index: usize| TableResult::Score(games[index].state().score());
    assert_eq!(
        (rows, &view.events[0].code),
        (vec![(1, "Bo", false, score(1)), (2, "Ann", true, score(0))], &event)
    );
    let fetch = async || {
        MatchmakerClient::connect(other, 9)
            .await
            .ask(ToMatchmaker::FetchEntry(view.rows[0].entry.unwrap()))
            .await
    };
    assert_eq!(fetch().await, FromMatchmaker::Entry(games[1].replay().encode().unwrap()));

    let bo = ClubAction::Remove(view.members[1].0);
    assert_eq!(in_club(port, &code, 1, bo.clone()).await, Err(Refusal::NotOrganiser));
    assert_eq!(in_club(port, &code, 0, bo).await.unwrap().rows.len(), 1);
    assert_eq!(in_club(other, &code, 2, ClubAction::Join("Bo".into())).await, Err(Refusal::Barred));
    assert_eq!(fetch().await, FromMatchmaker::Refused(Refusal::NoSuchEntry));
    assert_eq!(in_club(port, &code, 0, ClubAction::Delete).await, Err(Refusal::NoSuchClub));
    assert_eq!(get(other, &format!("/api/events/{}", event.as_str())).0, 404);
}

#[tokio::test]
async fn a_club_checks_its_entries_keeps_its_events_and_obeys_only_its_organiser() {
    let home = home();
    let server = Server::start(&home, &[]);
    check_a_clubs_life([server.port; 2]).await;
}

#[tokio::test]
async fn nobody_adds_an_event_to_anothers_club_and_a_deleted_member_leaves_nothing() {
    let home = home();
    let server = Server::start(&home, &[]);
    let (port, code, game) = (server.port, make_club(server.port, "Tuesday").await, ultra(40));
    let event = NewEvent {
        club: Some((code.clone(), Secret([1; 16]))),
        ..new_event("Cup", EventKind::SingleElimination)
    };
    let mut client = MatchmakerClient::connect(port, 1).await;
    assert_eq!(
        client.ask(ToMatchmaker::MakeEvent(Box::new(event))).await,
        FromMatchmaker::Refused(Refusal::NotOrganiser)
    );
    for club in [&code, &ClubCode::daily()] {
        in_club(port, club, 1, ClubAction::Join("Ann the deleted".into())).await.unwrap();
    }
    assert_eq!(submit(port, 1, &game).await, Ok(vec![1]), "the server's own table is only of the Daily");
    assert_eq!(client.ask(ToMatchmaker::Forget).await, FromMatchmaker::Forgotten);
    let view = in_club(port, &code, 2, ClubAction::View).await.unwrap();
    assert!(view.members.is_empty() && view.rows.is_empty());
    assert!(
        !["Ann the deleted", &game.replay().encode().unwrap()[..60]]
            .iter()
            .any(|text| holds(&home.path().join("data"), text))
    );
}

async fn check_periods(store: Store) {
    let (club, wednesday) = (ClubCode::new(|| 0), Day(Day(20_000).monday().0 + 2));
    store.make_club(&club, "Tuesday", player(0), today()).await.unwrap();
    for (who, name) in [(1, "Ann"), (2, "Bo"), (3, "Cy")] {
        store.join_club(&club, (player(who), name), 0).await.unwrap().unwrap();
    }
    let games = [
        (1, 5, -30_000),
        (1, 1, -50_000),
        (2, 1, -45_000),
        (1, 0, -70_000),
        (1, 0, -60_000),
        (2, 0, -65_000),
        (3, 0, -65_000),
    ];
    for (number, (who, days_ago, merit)) in (0..).zip(games) {
        for table in [Table::Sprint, Table::Daily] {
            let (day, fingerprint) = (Day(wednesday.0 - days_ago), format!("{number}{table:?}"));
            let entry = CheckedEntry { table, day, merit, fingerprint, replay: "fk".into() };
            store.enter_game(player(who), &entry, number).await.unwrap().unwrap();
        }
    }
    let read = async |table, period| {
        let (rows, _) = store
            .table(&TableQuery { club: &club, table, period, today: wednesday, own: player(9) })
            .await
            .unwrap();
        rows.iter()
            .map(|row| format!("{} {} {:?}", row.place, row.name, row.result))
            .collect::<Vec<_>>()
            .join(", ")
    };
    assert_eq!(
        read(Table::Sprint, Period::Day).await,
        "1 Ann Time(60000), 2 Bo Time(65000), 2 Cy Time(65000)"
    );
    assert_eq!(
        read(Table::Sprint, Period::Week).await,
        "1 Bo Time(45000), 2 Ann Time(50000), 3 Cy Time(65000)"
    );
    assert_eq!(
        read(Table::Sprint, Period::AllTime).await,
        "1 Ann Time(30000), 2 Bo Time(45000), 3 Cy Time(65000)"
    );
    assert_eq!(read(Table::Daily, Period::Week).await, "1 Ann Points(4), 1 Bo Points(4), 3 Cy Points(2)");
    assert_eq!(read(Table::Dig, Period::AllTime).await, "");
}

#[tokio::test]
async fn a_table_has_each_members_best_of_the_day_the_week_or_all_time() {
    let folder = tempfile::tempdir().unwrap();
    check_periods(Store::sqlite(folder.path()).await.unwrap()).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test runs it"]
async fn postgres_has_the_same_tables() {
    let postgres = Postgres::new().await;
    check_periods(Store::postgres(&postgres.url).await.unwrap()).await;
}

#[tokio::test]
async fn someone_who_has_left_a_club_before_they_delete_themselves_leaves_nothing() {
    let home = home();
    let server = Server::start(&home, &[]);
    let (port, code) = (server.port, make_club(server.port, "Tuesday").await);
    for action in [ClubAction::Join("Ann the deleted".into()), ClubAction::Leave] {
        in_club(port, &code, 1, action).await.unwrap();
    }
    assert_eq!(
        MatchmakerClient::connect(port, 1).await.ask(ToMatchmaker::Forget).await,
        FromMatchmaker::Forgotten
    );
    assert!(!holds(&home.path().join("data"), "Ann the deleted"));
}
