//! When a quick match begins, and when it counts.

use tetris_core::Action;
use tetris_net::Refusal;
use tetris_net::room::{RoomHello, RoomPhase, ToRoom};

use crate::simulation::{Simulation, hello, key};

fn ready(sim: &Simulation, peer: usize) -> Vec<bool> {
    sim.peers[peer].lobby().seats.iter().map(|seat| seat.is_ready).collect()
}

/// Waits out the countdown, and lets these peers drop one piece.
fn drop_pieces(sim: &mut Simulation, peers: &[usize]) {
    sim.run(2500);
    peers.iter().for_each(|&peer| sim.game(peer).tap(Action::HardDrop, 0));
    sim.run(1500);
}

#[test]
fn a_quick_match_is_for_its_two_alone_and_begins_by_itself() {
    let mut sim = Simulation::paired(Some(20_000));
    [2, 0, 1].into_iter().for_each(|number| _ = sim.join(hello(number)));
    let lobby = sim.peers[0].lobby();
    assert_eq!((lobby.own_seat(), lobby.host, lobby.phase), (None, None, RoomPhase::Playing));
    assert!(sim.room.rated_match().is_some());
    sim.lose(1);
    assert!(sim.reports[0].is_rated && sim.room.rated_match().is_none());
}

#[test]
fn a_pairing_lapses_unless_both_come_in_time() {
    let mut sim = Simulation::paired(Some(20_000));
    sim.join(hello(0));
    sim.run(23_000);
    sim.join(hello(1));
    assert!(sim.peers.iter().all(|peer| peer.refusals == [Refusal::NoShow]));
}

#[test]
fn a_used_pairing_takes_a_press_from_each_and_calls_nobody_a_no_show() {
    let mut sim = Simulation::paired(None);
    sim.join(hello(0));
    sim.run(60_000);
    sim.join(hello(1));
    assert_eq!((ready(&sim, 0), &sim.peers[0].refusals[..]), (vec![false, false], &[][..]));
    sim.begin();
    assert!(sim.room.is_playing());
}

#[test]
fn a_reconnection_does_not_begin_a_rematch() {
    let mut sim = Simulation::quick_match();
    sim.lose(1);
    sim.send(0, ToRoom::Ready(true));
    sim.cut(0, true, Some(5000));
    sim.send(1, ToRoom::Ready(true));
    sim.run(6000);
    assert_eq!((sim.peers[0].phase(), ready(&sim, 0)), (Some(RoomPhase::Ended), vec![false, true]));
}

#[test]
fn a_rematch_waits_for_a_player_who_is_in_another_rated_match() {
    let mut sim = Simulation::quick_match();
    sim.lose(1);
    sim.busy = Some(vec![key(1)]);
    sim.begin();
    assert_eq!(
        (ready(&sim, 0), &sim.peers[1].refusals[..]),
        (vec![true, false], &[Refusal::InRatedMatch][..])
    );
    assert!(sim.peers[0].refusals.is_empty());
    sim.busy = Some(Vec::new());
    sim.send(1, ToRoom::Ready(true));
    assert!(sim.room.is_playing());
}

#[test]
fn with_no_database_no_rated_match_begins_and_both_are_told() {
    let mut sim = Simulation::paired(Some(20_000));
    sim.busy = None;
    [0, 1].into_iter().for_each(|number| _ = sim.join(hello(number)));
    sim.run(30_000);
    assert!(!sim.room.is_playing() && sim.peers.iter().all(|peer| peer.refusals == [Refusal::NoDatabase]));
}

#[test]
fn a_match_that_is_left_counts_only_if_both_have_played() {
    for (players, is_rated) in [(&[][..], false), (&[0], false), (&[1], false), (&[0, 1], true)] {
        let mut sim = Simulation::quick_match();
        drop_pieces(&mut sim, players);
        sim.send(0, ToRoom::Leave);
        sim.run(4000);
        assert_eq!((sim.reports[0].winner, sim.reports[0].is_rated), (Some(1), is_rated), "{players:?}");
    }
}

#[test]
fn beating_a_player_who_never_pressed_a_key_does_not_count() {
    let mut sim = Simulation::quick_match();
    sim.peers[0].key_interval = Some(40);
    sim.run(400_000);
    assert_eq!((sim.reports[0].winner, sim.reports[0].is_rated), (Some(0), false));
}

#[test]
fn a_resignation_stands_though_the_winner_leaves_at_once() {
    let mut sim = Simulation::paired(Some(20_000));
    [0, 1]
        .into_iter()
        .for_each(|number| _ = sim.join(RoomHello { is_program: number == 1, ..hello(number) }));
    drop_pieces(&mut sim, &[0, 1]);
    [0, 1].into_iter().for_each(|peer| sim.send(peer, ToRoom::Leave));
    sim.run(8000);
    assert_eq!((sim.reports[0].winner, sim.reports[0].is_rated), (Some(1), true));
    assert!(sim.record().players()[1].name.ends_with(" (bot)") && sim.room.is_abandoned());
}

#[test]
fn a_closing_room_finishes_its_round_and_rates_nothing_that_is_undecided() {
    let mut sim = Simulation::quick_match();
    sim.room.close(sim.now);
    sim.run(5000);
    assert!(sim.peers[0].refusals.is_empty());
    sim.lose(0);
    assert_eq!((sim.record().wins(), sim.reports[0].is_rated), (vec![0, 1], false));
    assert_eq!((sim.peers[1].refusals[0], sim.room.is_abandoned()), (Refusal::Closing, true));
}

#[test]
fn not_even_a_program_can_take_a_bots_name_onto_the_ladder() {
    let mut sim = Simulation::paired(Some(20_000));
    sim.join(RoomHello { name: "Bot 3".into(), is_program: true, ..hello(0) });
    assert_eq!(sim.peers[0].refusals, [Refusal::BadName]);
}
