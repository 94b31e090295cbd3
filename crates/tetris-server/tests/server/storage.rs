//! The store, with the same checks on SQLite and on PostgreSQL.

use futures_util::future::join_all;
use tetris_net::matchmaking::{MAX_LADDER_ENTRIES, RATED_MATCHES_A_PAIR};
use tetris_net::{Refusal, RoomCode, RoomRules};
use tetris_room::{ConnectionId, MatchClaim, RatedPlayer, RoomSettings, SecretHash, Seeker};
use tetris_server::store::{CLAIM_MS, DAY_MS, IDLE_PLAYER_DAYS, Ratings, Store};

use crate::support::data::{finished, match_id, name, names_in, player, run_sql};
use crate::support::home;
use crate::support::postgres::Postgres;

const DATE: i64 = 1_800_000_000_000;

async fn save(store: &Store, number: u32, players: [u8; 2], date: i64) -> Ratings {
    store.save_match(&finished(number, players, date), date).await.unwrap()
}

async fn matches_of(store: &Store, who: u8) -> u32 {
    store.ladder_entry(player(who), DATE).await.unwrap().map_or(0, |ladder_entry| ladder_entry.matches)
}

async fn names_of(store: &Store, number: u32) -> Option<Vec<String>> {
    store.record(&match_id(number)).await.unwrap().map(|record| names_in(&record))
}

pub async fn remove_names(store: &Store) {
    let mut after = None;
    while let Some(last) = store.remove_some_names(after).await.unwrap() {
        after = Some(last);
    }
    store.erase_deleted().await.unwrap();
}

async fn seeker(store: &Store, who: u8, connection: u64) -> Seeker {
    let connection = ConnectionId(u64::MAX - connection);
    store.add_seeker(player(who), connection, DATE).await.unwrap();
    Seeker { connection, player: RatedPlayer { key: player(who), name: name(who), rating: 1500 }, since: 0 }
}

async fn a_match_counts_once_however_often_it_is_stored(store: &Store) {
    for ratings in join_all([(); 4].map(|()| save(store, 1, [1, 2], DATE))).await {
        // By Glickman's formulas, two at 1500 ± 500 have g = 0.533, v = 14.1, φ' = 2.28, and so ±242.
        assert_eq!(ratings, [(1500, 1742), (1500, 1258)]);
    }
    assert_eq!(store.record(&match_id(1)).await.unwrap(), Some(finished(1, [1, 2], DATE).report.record));
    let mut friendly = finished(2, [1, 2], DATE);
    friendly.report.is_rated = false;
    assert_eq!(store.save_match(&friendly, DATE).await.unwrap(), []);
    let own = store.ladder_entry(player(1), DATE).await.unwrap().unwrap();
    assert_eq!((own.name, own.rating, own.matches, own.is_provisional), (name(1), 1742, 1, true));
}

async fn a_pair_has_only_so_many_rated_matches_a_day_and_they_settle_a_rating(store: &Store) {
    for day in 0..4 {
        let date = DATE + (i64::from(day) - 3) * DAY_MS;
        let saves =
            (0..14).map(|at| save(store, 100 + 20 * day + at, [[3, 4], [4, 3]][at as usize % 2], date));
        let counted = join_all(saves).await.iter().filter(|ratings| !ratings.is_empty()).count();
        assert_eq!(counted as u32, RATED_MATCHES_A_PAIR);
    }
    assert_eq!([matches_of(store, 3).await, matches_of(store, 4).await], [4 * RATED_MATCHES_A_PAIR; 2]);
    assert!(names_of(store, 173).await.is_some(), "a match that does not count is still kept");
    for (date, expected) in [(DATE, [false, false, true, true]), (DATE + 365 * DAY_MS, [true; 4])] {
        let ladder = store.ladder(date).await.unwrap();
        assert_eq!(ladder.iter().map(|row| row.is_provisional).collect::<Vec<_>>(), expected);
        assert_eq!(store.ladder_entry(player(3), date).await.unwrap().unwrap().is_provisional, expected[0]);
    }
}

async fn a_new_name_reaches_only_a_player_who_is_on_the_ladder(store: &Store) {
    store.rename(&[(player(1), "Ann".into()), (player(99), "Cy".into())], DATE + 5).await.unwrap();
    let changes = store.changes(DATE).await.unwrap();
    assert_eq!(
        changes.iter().map(|change| (change.player, change.is_deletion)).collect::<Vec<_>>(),
        [(player(1), false)]
    );
    save(store, 3, [1, 2], DATE).await;
    assert_eq!(store.ladder_entry(player(1), DATE).await.unwrap().unwrap().name, "Ann");
    assert_eq!(matches_of(store, 99).await, 0);
}

async fn a_player_is_deleted_and_a_match_with_its_last(store: &Store) {
    for number in 300..325 {
        save(store, number, [5, 6], DATE).await;
    }
    store.delete_player(player(5), DATE).await.unwrap();
    assert_eq!((matches_of(store, 5).await, matches_of(store, 6).await), (0, RATED_MATCHES_A_PAIR));
    assert_eq!(names_of(store, 324).await.unwrap(), ["", &name(6)], "the name is not served meanwhile");
    remove_names(store).await;
    assert_eq!(store.remove_some_names(None).await.unwrap(), None);
    for number in 300..325 {
        assert_eq!(names_of(store, number).await.unwrap(), ["", &name(6)]);
    }
    for (number, pair) in [(325, [5, 6]), (326, [6, 5])] {
        assert_eq!(save(store, number, pair, DATE + 61_000).await, [], "the pair has still played enough");
    }
    assert!(!store.delete_player(player(98), DATE).await.unwrap(), "a stranger leaves nothing to erase");
    assert!(store.delete_player(player(6), DATE).await.unwrap());
    remove_names(store).await;
    assert_eq!(names_of(store, 324).await, None);
}

async fn a_match_on_its_way_does_not_bring_a_deleted_player_back(store: &Store) {
    store.delete_player(player(11), DATE).await.unwrap();
    assert_eq!(save(store, 400, [10, 11], DATE + 1000).await, [(1500, 1742), (0, 0)]);
    assert_eq!(
        (matches_of(store, 11).await, names_of(store, 400).await.unwrap()),
        (0, vec![name(10), "".into()])
    );
    assert_eq!((save(store, 401, [5, 11], DATE).await, names_of(store, 401).await), (vec![], None));
    save(store, 402, [10, 11], DATE + 61_000).await;
    assert_eq!(matches_of(store, 11).await, 1, "a match that began afterwards is a new start");

    for who in 20..40 {
        let (_, deleted) = tokio::join!(
            save(store, 400 + u32::from(who), [10, who], DATE),
            store.delete_player(player(who), DATE)
        );
        deleted.unwrap();
        assert_eq!(
            (matches_of(store, who).await, &*names_of(store, 400 + u32::from(who)).await.unwrap()[1]),
            (0, "")
        );
    }
}

async fn a_key_has_one_place_in_the_queue_and_one_rated_match(store: &Store) {
    let (older, newer, other) =
        (seeker(store, 7, 1).await, seeker(store, 7, 2).await, seeker(store, 8, 3).await);
    let (code, mut pair) = (RoomCode::quick(|| 1), [older, other]);
    assert_eq!(
        store.begin_pairing(&code, &pair, DATE).await.unwrap(),
        [Some(Refusal::SeekingElsewhere), None]
    );
    pair[0] = newer;
    assert_eq!(store.begin_pairing(&code, &pair, DATE).await.unwrap(), [None, None]);
    let begins_by =
        async || store.pairing(&code, DATE).await.unwrap().unwrap().for_room(DATE + 5000, 100).begins_by;
    assert_eq!(begins_by().await, Some(15_100));

    let claim = async |number, players: [u8; 2], date| {
        store
            .claim(&code, &MatchClaim { id: match_id(number), players: players.map(player) }, date)
            .await
            .unwrap()
    };
    let mut answers = join_all([500, 501].map(|number| claim(number, [7, 8], DATE))).await;
    let granted = 500 + answers.iter().position(Vec::is_empty).unwrap() as u32;
    answers.sort();
    assert_eq!((answers, begins_by().await), (vec![vec![], vec![player(7), player(8)]], None));
    assert_eq!(
        store.check_seeker(&seeker(store, 7, 4).await, DATE).await.unwrap(),
        Some(Refusal::InRatedMatch)
    );
    store.renew_claims(&[match_id(0), match_id(granted)], DATE + CLAIM_MS).await.unwrap();
    assert_eq!(claim(502, [9, 8], DATE + CLAIM_MS).await, [player(8)]);
    assert_eq!(store.claim_expiry(player(8), DATE + 2 * CLAIM_MS).await.unwrap(), None);
    save(store, granted, [7, 8], DATE).await;
    assert_eq!(claim(502, [9, 8], DATE).await, []);
}

async fn a_pairing_is_live_for_a_while_and_all_is_swept_in_time(store: &Store) {
    let (code, friends) = (RoomCode::quick(|| 1), RoomCode::new(|| 1));
    assert_eq!(store.live(DATE).await.unwrap(), []);
    store.mark_live(&[&code], DATE + 10).await.unwrap();
    assert_eq!(store.live(DATE).await.unwrap()[0].players[1], (name(8), 1500));
    assert_eq!(store.live(DATE + 10).await.unwrap(), []);
    let settings = RoomSettings { rules: RoomRules { wins: 7, ..RoomRules::default() }, host: player(8) };
    store.save_rooms(&[(friends.clone(), Some(settings))], 1, DATE).await.unwrap();
    assert_eq!(store.room_settings(&friends, 2).await.unwrap(), Some(settings));

    store.delete_player(player(8), DATE).await.unwrap();
    let [stays, deleted] = store.pairing(&code, DATE).await.unwrap().unwrap().players;
    assert_eq!((stays.rating, deleted.key, &*deleted.name), (1742, SecretHash::NOBODY, ""));
    assert_eq!(store.room_settings(&friends, 2).await.unwrap().unwrap().host, SecretHash::NOBODY);

    while store.sweep_some(DATE + 2 * DAY_MS, DATE + 1).await.unwrap() {}
    assert!(
        store.pairing(&code, DATE).await.unwrap().is_none()
            && store.room_settings(&friends, 2).await.unwrap().is_none()
    );
    assert_eq!((names_of(store, 1).await, names_of(store, 402).await.is_some()), (None, true));
    for (days, matches) in [(IDLE_PLAYER_DAYS, 2), (IDLE_PLAYER_DAYS + 1, 0)] {
        store.sweep_some(DATE + days * DAY_MS, DATE).await.unwrap();
        assert_eq!(matches_of(store, 1).await, matches);
    }
}

async fn check(store: &Store) {
    a_match_counts_once_however_often_it_is_stored(store).await;
    a_pair_has_only_so_many_rated_matches_a_day_and_they_settle_a_rating(store).await;
    a_new_name_reaches_only_a_player_who_is_on_the_ladder(store).await;
    a_player_is_deleted_and_a_match_with_its_last(store).await;
    a_match_on_its_way_does_not_bring_a_deleted_player_back(store).await;
    a_key_has_one_place_in_the_queue_and_one_rated_match(store).await;
    a_pairing_is_live_for_a_while_and_all_is_swept_in_time(store).await;
}

#[tokio::test]
async fn sqlite() {
    let home = home();
    check(&Store::sqlite(home.path()).await.unwrap()).await;
    assert!(
        home.path().join("fangkuai.sqlite").metadata().unwrap().len() > 0,
        "an odd path is taken as it is"
    );
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test runs it"]
async fn postgres() {
    let postgres = Postgres::new().await;
    let (store, other) = tokio::join!(Store::postgres(&postgres.url), Store::postgres(&postgres.url));
    check(&other.and(store).expect("two servers can migrate at once")).await;
}

#[tokio::test]
async fn an_active_player_rises_above_any_number_who_have_long_been_idle() {
    let home = home();
    let store = Store::sqlite(home.path()).await.unwrap();
    let insert = format!(
        "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 500)
         INSERT INTO players SELECT n, 'Idle', 1800, 70, 0.09, 50, {}, 0 FROM numbers;
         INSERT INTO players VALUES ('a', 'Active', 1700, 70, 0.09, 50, {DATE}, 0), ('b', 'Bot 3', 1690, 70, 0.09, 50, {DATE}, 0)",
        DATE - 365 * DAY_MS
    );
    run_sql(home.path(), &insert).await;
    assert_eq!(store.ladder(DATE).await.unwrap()[1].name, "?", "a name that is now refused is not shown");
    for (date, first) in [(DATE - 365 * DAY_MS, "Idle"), (DATE, "Active")] {
        let ladder = store.ladder(date).await.unwrap();
        assert_eq!(
            (ladder.len(), &*ladder[0].name, ladder[0].is_provisional),
            (MAX_LADDER_ENTRIES, first, false)
        );
    }
}
