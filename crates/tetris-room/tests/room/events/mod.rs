//! Arenas and knockouts.

mod evening;
mod seeded;

use tetris_net::event::{
    Basis, Change, Date, Event, EventInfo, EventKind, EventSettings, FIXTURE_WAIT_MS, LogEntry, Outcome,
    ToEvent,
};
use tetris_net::room::RoomPhase;
use tetris_net::{GameType, Refusal, RoomRules};

use self::evening::Evening;

const START: Date = 5000;

fn info(kind: EventKind, wins: u8) -> EventInfo {
    let settings = EventSettings { title: "Cup".into(), kind, rules: RoomRules::new(GameType::Versus, wins) };
    EventInfo { settings, starts_at: Some(START), club: None }
}

fn run_until(evening: &mut Evening, holds: impl Fn(&Evening) -> bool) {
    while !holds(evening) {
        assert!(evening.now < 1_000_000);
        evening.step();
    }
}

fn has_ended(evening: &Evening) -> bool {
    evening.event.phase() == RoomPhase::Ended
}

#[test]
fn a_knockout_is_seeded_by_rating_and_the_best_get_the_byes() {
    let mut evening = Evening::new(1, info(EventKind::SingleElimination, 1), 6);
    run_until(&mut evening, |evening| !evening.event.fixtures().is_empty());
    let event = &evening.event;
    let seed = |id: usize| {
        1 + event.entrants().iter().filter(|other| other.rating > event.entrants()[id].rating).count()
    };
    assert_eq!(
        event.fixtures().iter().map(|fixture| fixture.players.map(seed)).collect::<Vec<_>>(),
        [[4, 5], [3, 6]]
    );
    run_until(&mut evening, has_ended);
    assert_eq!(evening.event.standings().iter().map(|row| row.place).collect::<Vec<_>>(), [1, 2, 3, 3, 5, 5]);
}

#[test]
fn someone_who_does_not_come_is_not_waited_for_long() {
    let mut evening = Evening::new(1, info(EventKind::DoubleElimination, 1), 4);
    run_until(&mut evening, |evening| evening.now == START - 1000);
    evening.cut(3, i64::MAX / 2);
    run_until(&mut evening, has_ended);
    let absences = evening
        .event
        .fixtures()
        .iter()
        .filter(|fixture| fixture.outcome.as_ref().unwrap().basis == Basis::Absence);
    assert_eq!((absences.count(), evening.event.standings()[3].id), (2, 3));
    assert!(evening.now < START + 3 * Date::from(FIXTURE_WAIT_MS), "{}", evening.now);
}

#[test]
fn an_arena_never_pairs_the_same_two_twice_running_unless_they_are_alone() {
    for players in [2, 3, 8] {
        let mut evening = Evening::new(1, info(EventKind::Arena { minutes: 2 }, 1), players);
        run_until(&mut evening, has_ended);
        let (mut last, mut repeats) = (vec![None; players], 0);
        for [first, second] in evening.event.fixtures().iter().map(|fixture| fixture.players) {
            repeats += usize::from(last[first] == Some(second) && last[second] == Some(first));
            (last[first], last[second]) = (Some(second), Some(first));
        }
        assert!(evening.event.standings().iter().all(|row| row.played >= 5), "{players}");
        assert_eq!(repeats > 0, players == 2, "{players}");
    }
}

#[test]
fn only_the_organiser_changes_an_event_and_never_a_match_that_was_played() {
    let mut evening = Evening::new(1, info(EventKind::SingleElimination, 1), 4);
    run_until(&mut evening, |evening| !evening.stored.is_empty());
    let played = evening.stored[0].fixture.as_ref().unwrap().id;
    for request in
        [ToEvent::Start, ToEvent::End, ToEvent::Remove(0), ToEvent::SetWinner(0, 0), ToEvent::Delete]
    {
        evening.request(1, &request);
    }
    assert_eq!(std::mem::take(&mut evening.refusals), [Refusal::NotOrganiser; 5]);
    evening.request(0, &ToEvent::SetWinner(played, 0));
    evening.request(0, &ToEvent::Remove(1));
    evening.request(1, &ToEvent::Enter { name: "Again".into(), is_program: false });
    assert_eq!(evening.refusals, [Refusal::AlreadyDecided, Refusal::Barred]);
}

#[test]
fn an_event_takes_256_and_a_knockout_nobody_late() {
    let mut evening = Evening::new(1, info(EventKind::SingleElimination, 1), 258);
    evening.players[257].away_until = 2 * START;
    run_until(&mut evening, |evening| evening.now > 2 * START);
    assert_eq!(evening.refusals, [Refusal::EventFull, Refusal::EventBegun]);
    let names: std::collections::HashSet<_> =
        evening.event.entrants().iter().map(|entrant| &entrant.name).collect();
    assert_eq!(names.len(), 256, "each has a name of their own");
}

#[test]
fn a_removed_player_neither_goes_on_nor_comes_back_by_deleting_themselves() {
    let replayed = |kind, changes: Vec<Change>| {
        let mut event = Event::new(info(kind, 1));
        let entered =
            (0..2).map(|id| Change::Entered { id, name: "Ann".into(), rating: 0, is_program: false });
        entered.chain(changes).for_each(|change| event.apply(&LogEntry { at: 0, change }));
        event.standings().iter().map(|row| row.id).collect::<Vec<_>>()
    };
    let ending = |seeds, winner| {
        let (paired, decided) =
            (Change::Paired { players: [0, 1], slot: Some(0) }, Outcome::walkover(winner));
        vec![
            Change::Started(seeds),
            paired,
            Change::Removed(0),
            Change::Decided(0, decided),
            Change::Deleted(0),
        ]
    };
    assert_eq!(replayed(EventKind::Arena { minutes: 1 }, ending(vec![], Some(0))), [1]);
    assert_eq!(replayed(EventKind::SingleElimination, ending(vec![0, 1], None)), [1, 0]);
}

#[test]
fn a_match_that_both_players_walk_away_from_goes_to_whoever_is_ahead() {
    let mut evening = Evening::new(1, info(EventKind::SingleElimination, 3), 2);
    evening.players[1].plays = false;
    run_until(&mut evening, |evening| evening.now > START + 9000);
    evening.players[0].plays = false;
    run_until(&mut evening, has_ended);
    let fixture = &evening.event.fixtures()[0];
    let Some(Outcome { basis: Basis::Played(_, score), .. }) = fixture.outcome else { panic!("{fixture:?}") };
    assert!(fixture.winner() == Some(1) && score.iter().all(|&wins| wins < 3), "{fixture:?}");
}

#[test]
fn one_entrant_cannot_fill_the_log() {
    let mut evening = Evening::new(1, info(EventKind::SingleElimination, 1), 3);
    run_until(&mut evening, |evening| evening.now == START - 1000);
    for number in 0..100 {
        evening.request(1, &ToEvent::Enter { name: format!("Name {number}"), is_program: false });
    }
    assert_eq!((evening.log.len(), evening.refusals.last()), (2 + 30, Some(&Refusal::TooFast)));
}
