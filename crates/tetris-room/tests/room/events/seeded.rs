//! A thousand seeded events, with latecomers, leavers, cuts and restarts.

use tetris_core::MatchRecord;
use tetris_net::event::{Basis, EventKind, ToEvent};
use tetris_net::room::RoomPhase;

use super::evening::Evening;
use super::info;

const EVENTS: u64 = 1000;
const PARTS: u64 = 2;
const KINDS: [EventKind; 3] =
    [EventKind::Arena { minutes: 1 }, EventKind::SingleElimination, EventKind::DoubleElimination];

#[derive(Debug, Default)]
struct Coverage {
    played: usize,
    walkovers: usize,
    rulings: usize,
    restarts: usize,
    largest: usize,
}

fn cause_trouble(evening: &mut Evening, coverage: &mut Coverage) {
    let mut roll = |below: usize| evening.random.rand_range(0..below as u32) as usize;
    let (player, fixture, length) =
        (roll(evening.players.len()), roll(evening.event.fixtures().len() + 1), roll(100_000) as i64);
    match roll(1000) {
        0..20 => evening.cut(player, length / 20),
        20..24 => evening.cut(player, length),
        24..26 => evening.cut(player, i64::MAX / 2),
        26..29 => evening.request(player, &ToEvent::Leave),
        29..32 => evening.request(player, &ToEvent::Enter { name: "Back".into(), is_program: false }),
        32..34 => evening.request(0, &ToEvent::Remove(player)),
        34..44 => evening.request(0, &ToEvent::SetWinner(fixture, length as u8 % 2)),
        44..48 => {
            evening.restart(player % 2);
            coverage.restarts += 1;
        }
        _ => {}
    }
}

fn play(seed: u64, coverage: &mut Coverage) -> Evening {
    let size = match seed % 50 {
        0 => 256,
        1 => 33 + seed as usize % 223,
        _ => 3 + (seed as usize * 7 % 30) * (seed as usize % 4) / 3,
    };
    let mut evening =
        Evening::new(seed, info(KINDS[seed as usize % 3], 1 + u8::from(seed.is_multiple_of(7))), size);
    for player in &mut evening.players[3..] {
        let mut roll = |below| evening.random.rand_range(0..below);
        player.away_until = if roll(8) == 0 && size < 256 { roll(50_000).into() } else { 0 };
        (player.comes, player.plays) = (roll(25) > 0, roll(25) > 0);
    }
    while evening.event.phase() != RoomPhase::Ended {
        assert!(evening.now < 3_600_000, "event {seed} does not end");
        evening.step();
        if evening.event.phase() == RoomPhase::Playing {
            cause_trouble(&mut evening, coverage);
        }
    }
    (0..30).for_each(|_| evening.step());
    evening
}

/// Works out each entrant's points, wins and losses anew, taking the winner of every played match from its record.
fn tally(evening: &Evening, coverage: &mut Coverage) -> Vec<(u32, u32, u32)> {
    let (event, mut played) = (&evening.event, 0);
    let (mut table, mut streaks) = (vec![(0, 0, 0); event.entrants().len()], vec![0; event.entrants().len()]);
    for fixture in event.fixtures() {
        let outcome = fixture.outcome.as_ref().expect("a fixture is still open");
        let side = match &outcome.basis {
            Basis::Played(id, score) => {
                let report =
                    evening.stored.iter().find(|report| report.id == *id).expect("a match was not stored");
                let record = MatchRecord::decode(&report.record).unwrap();
                let keys: Vec<_> = report.players.iter().flatten().map(|&(key, _)| key).collect();
                assert_eq!(
                    (keys, record.wins()),
                    (fixture.players.map(|id| evening.key_of(id)).into(), score.map(Into::into).into())
                );
                played += 1;
                record.ranking().winner().map(|side| side.first())
            }
            basis => {
                *if *basis == Basis::Ruling { &mut coverage.rulings } else { &mut coverage.walkovers } += 1;
                outcome.winner.map(usize::from)
            }
        };
        let Some([winner, loser]) = side.map(|side| [fixture.players[side], fixture.players[1 - side]])
        else {
            continue;
        };
        table[winner].0 +=
            [1, 2, 4][usize::from(event.kind().is_arena()) << usize::from(streaks[winner] >= 2)];
        (table[winner].1, table[loser].2) = (table[winner].1 + 1, table[loser].2 + 1);
        (streaks[winner], streaks[loser]) = (streaks[winner] + 1, 0);
    }
    assert_eq!(played, evening.stored.len(), "a stored match is missing from the table, or is in it twice");
    coverage.played += played;
    table
}

fn check(evening: &Evening, seed: u64, coverage: &mut Coverage) {
    let (event, tally) = (&evening.event, tally(evening, coverage));
    let table = event.standings();
    for row in &table {
        assert_eq!((row.points, row.won, row.played - row.won), tally[row.id], "event {seed}");
    }
    if let Some(bracket) = event.bracket() {
        let lives = if event.kind() == EventKind::DoubleElimination { 2 } else { 1 };
        assert_eq!(
            (table[0].place, table[1].place, Some(table[0].id)),
            (1, 2, bracket.champion()),
            "event {seed}"
        );
        assert!(
            table.iter().all(|row| (tally[row.id].2 == lives) == (row.place > 1) && tally[row.id].2 <= lives),
            "event {seed}"
        );
    } else {
        assert!(table.is_sorted_by(|above, below| above.points >= below.points), "event {seed}");
    }
    for player in evening.players.iter().filter(|player| player.session.is_connected()) {
        assert_eq!(
            player.session.event.as_ref().map(|own| own.standings()).as_ref(),
            Some(&table),
            "event {seed}"
        );
    }
    coverage.largest = coverage.largest.max(table.len());
}

fn play_part(part: u64) {
    let (mut coverage, count) = (Coverage::default(), EVENTS / PARTS);
    for seed in part * count..(part + 1) * count {
        check(&play(seed, &mut coverage), seed, &mut coverage);
    }
    let Coverage { played, walkovers, rulings, restarts, largest } = coverage;
    assert!(
        played > 10_000 && walkovers > 500 && rulings > 50 && restarts > 200 && largest == 256,
        "{coverage:?}"
    );
}

#[test]
fn each_of_the_first_half_ends_with_the_table_that_its_matches_give() {
    play_part(0);
}

#[test]
fn each_of_the_second_half_ends_with_the_table_that_its_matches_give() {
    play_part(1);
}
