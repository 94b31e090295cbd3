//! Teams, handicaps and places, and the second version of a match, which holds them.

use proptest::prelude::*;
use tetris_core::{MatchRecord, Mode, Player, Ranking, Replay, Round, Setup, Side, Terms};

use crate::support;

/// Makes a match from each seat's team and handicap, and each round's merit for each seat.
fn record(seats: &[(Option<u8>, u8)], merits: &[Vec<u8>]) -> MatchRecord {
    let player = |(seat, &(team, handicap))| Player {
        terms: Terms { team, handicap },
        ..Player::named(&format!("P{seat}"))
    };
    let players: Vec<_> = seats.iter().enumerate().map(player).collect();
    let sides = Side::group(players.iter().map(|player| player.terms));
    let game = Replay::new(Setup::new(Mode::Versus, 2).validate().unwrap());
    let round = |merits: &Vec<u8>| Round {
        games: vec![game.clone(); seats.len()],
        ranking: Ranking::by(&sides, |side| side.seats().map(|seat| merits[seat]).max()),
    };
    MatchRecord::new(players, merits.iter().map(round).collect()).unwrap()
}

fn places(record: &MatchRecord) -> Vec<usize> {
    (0..record.players().len()).map(|seat| record.ranking().place(seat)).collect()
}

fn example() -> MatchRecord {
    let seats = [(Some(0), 0), (Some(1), 40), (Some(0), 95), (Some(2), 0)];
    record(&seats, &[vec![0, 2, 3, 1], vec![1, 3, 0, 2], vec![0, 1, 3, 2]])
}

#[test]
fn a_team_wins_together_and_sides_with_equal_wins_are_ordered_by_their_places() {
    assert_eq!((example().wins(), places(&example())), (vec![2, 1, 2, 0], vec![0, 1, 0, 2]));
    let alone = record(&[(None, 0); 4], &[vec![3, 1, 1, 2]]);
    assert_eq!(places(&alone), [0, 2, 2, 1]);
    assert_eq!(record(&[(None, 0); 2], &[vec![1, 1]]).ranking().winner(), None);
}

#[test]
fn a_duel_on_equal_terms_is_written_in_the_first_version() {
    let label =
        |handicap| record(&[(None, 0), (None, handicap)], &[vec![1, 0]]).encode().unwrap()[..3].to_owned();
    assert_eq!([label(0), label(5)], ["fm1", "fm2"]);
}

#[test]
fn the_sample_of_the_second_version_opens_whole() {
    let sample = include_str!("../samples/match-2.txt").trim();
    assert_eq!(example().encode().unwrap(), sample);
    assert_eq!(MatchRecord::decode(sample).unwrap(), example());
}

proptest! {
    #![proptest_config(support::seeded(200))]

    #[test]
    fn terms_and_places_survive_a_link_and_a_change_of_first_seat(
        seats in prop::collection::vec((prop::option::of(0..4u8), 0..=Terms::MAX_HANDICAP), 2..=32),
        merits in prop::collection::vec(prop::collection::vec(0..6u8, 32), 1..4),
        first in 0..32usize,
    ) {
        let (record, first) = (record(&seats, &merits), first % seats.len());
        prop_assert_eq!(&MatchRecord::decode(&record.encode().unwrap()).unwrap(), &record);
        let mut expected = places(&record);
        expected.rotate_left(first);
        prop_assert_eq!(places(&record.with_first_seat(first)), expected);
    }
}
