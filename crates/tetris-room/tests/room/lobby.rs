//! Seats, the host, and how a match begins and ends.

use tetris_net::room::{FromRoom, MemberKind, Presence, RoomHello, RoomPhase, ToRoom};
use tetris_net::{GameType, Refusal, RoomRules, Secret};
use tetris_room::{Room, RoomOutput, SimpleBot};

use crate::simulation::{SERVER_RUN, Simulation, hello, key};

#[test]
fn play_begins_when_two_or_more_are_seated_and_all_are_ready() {
    let mut sim = Simulation::with(1);
    sim.send(0, ToRoom::Ready(true));
    sim.join(hello(1));
    sim.join(hello(2));
    sim.send(1, ToRoom::Ready(true));
    assert_eq!(sim.peers[0].phase(), Some(RoomPhase::Waiting));
    sim.send(2, ToRoom::Sit(false));
    assert_eq!((sim.peers[2].phase(), sim.peers[2].round().boards.len()), (Some(RoomPhase::Playing), 2));
}

#[test]
fn a_rematch_takes_a_press_from_each_and_a_late_comer_only_watches() {
    let mut sim = Simulation::playing(2, RoomRules::default());
    sim.join(hello(2));
    sim.lose(0);
    let wins = |sim: &Simulation| sim.peers[2].lobby().seats.iter().map(|seat| seat.wins).collect::<Vec<_>>();
    assert_eq!((sim.peers[2].phase(), wins(&sim)), (Some(RoomPhase::Ended), vec![0, 2]));
    sim.send(0, ToRoom::Ready(true));
    sim.send(1, ToRoom::Ready(true));
    assert_eq!((sim.peers[2].phase(), wins(&sim)), (Some(RoomPhase::Playing), vec![0, 0]));
}

#[test]
fn the_thirty_third_watches_and_a_full_room_says_so() {
    let mut sim = Simulation::with(129);
    assert_eq!((sim.peers[31].lobby().own_seat(), sim.peers[32].lobby().own_seat()), (Some(31), None));
    sim.send(32, ToRoom::Sit(true));
    assert_eq!((sim.peers[32].refusals[0], sim.peers[128].refusals[0]), (Refusal::NoSeat, Refusal::RoomFull));
}

#[test]
fn only_the_host_sets_rules_adds_bots_and_removes() {
    let mut sim = Simulation::with(2);
    let (guest, rules) = (sim.peers[1].lobby().you, RoomRules::new(GameType::Dig, 3));
    for message in [ToRoom::SetRules(rules), ToRoom::AddBot(1), ToRoom::Remove(1)] {
        sim.send(1, message);
    }
    assert_eq!(sim.peers[1].refusals, [Refusal::NotHost; 3]);
    for message in [ToRoom::SetRules(RoomRules { wins: 0, ..rules }), ToRoom::AddBot(0), ToRoom::AddBot(7)] {
        sim.send(0, message);
    }
    assert_eq!(sim.peers[0].refusals, [Refusal::OutOfRange; 3]);

    sim.send(1, ToRoom::Ready(true));
    sim.send(0, ToRoom::SetRules(rules));
    assert_eq!((sim.peers[1].lobby().rules, sim.peers[1].lobby().seats[1].is_ready), (rules, false));
    sim.send(0, ToRoom::Remove(guest));
    let again = sim.join(RoomHello { token: Secret([77; 16]), ..hello(1) });
    assert_eq!(
        (sim.peers[1].refusals[3], sim.peers[again].refusals[0]),
        (Refusal::Removed, Refusal::Removed)
    );
    assert_eq!(sim.peers[0].lobby().seats.len(), 1);
}

#[test]
fn a_bot_takes_a_seat_and_beats_a_player_who_does_nothing() {
    let mut sim = Simulation::with(1);
    sim.send(0, ToRoom::AddBot(6));
    sim.begin();
    assert_eq!(sim.peers[0].lobby().seats[1].kind, MemberKind::Bot(6));
    sim.run(300_000);
    assert_eq!((sim.record().wins(), sim.record().players()[1].bot), (vec![0, 2], Some(6)));
    assert!(sim.garbage_totals[0].landed > 0);
}

#[test]
fn leaving_is_a_loss() {
    let mut sim = Simulation::playing(2, RoomRules::default());
    lose_one_round(&mut sim, 1);
    sim.send(0, ToRoom::Leave);
    sim.run(4000);
    assert_eq!((sim.reports[0].winner, sim.record().wins()), (Some(1), vec![1, 2]));
    assert_eq!(sim.peers[1].lobby().seats[0].presence, Presence::Gone);
    sim.send(1, ToRoom::Leave);
    assert!(sim.room.is_abandoned());
}

fn lose_one_round(sim: &mut Simulation, peer: usize) {
    (sim.peers[peer].bot, sim.peers[peer].key_interval) = (SimpleBot::new(0), Some(20));
    while sim.garbage_totals.is_empty() {
        sim.run(100);
    }
    sim.peers[peer].key_interval = None;
}

#[test]
fn a_seat_goes_only_to_its_own_token_or_key() {
    let mut sim = Simulation::playing(2, RoomRules::default());
    let stranger = sim.join(RoomHello { resumes: Some(SERVER_RUN), ..hello(5) });
    let from_before = sim.join(RoomHello { resumes: Some(SERVER_RUN + 1), ..hello(6) });
    let nameless = sim.join(RoomHello { name: " \u{202e}\n".into(), ..hello(7) });
    let refusals = [stranger, from_before, nameless].map(|peer| sim.peers[peer].refusals[0]);
    assert_eq!(refusals, [Refusal::WrongToken, Refusal::Restarted, Refusal::BadName]);

    let second_tab = sim.join(RoomHello { token: Secret([50; 16]), ..hello(0) });
    assert_eq!(sim.peers[second_tab].lobby().own_seat(), None);
    let copied_tab = sim.join(hello(0));
    assert_eq!(
        (sim.peers[copied_tab].lobby().own_seat(), sim.peers[0].refusals[0]),
        (Some(0), Refusal::Replaced)
    );
    sim.cut(1, true, None);
    let reopened = sim.join(RoomHello { token: Secret([51; 16]), ..hello(1) });
    assert_eq!(sim.peers[reopened].lobby().own_seat(), Some(1));
}

#[test]
fn a_host_who_goes_off_to_send_the_link_finds_the_room_as_it_was() {
    let mut sim = Simulation::with(1);
    sim.send(0, ToRoom::AddBot(3));
    sim.cut(0, true, Some(300_000));
    sim.run(301_000);
    assert_eq!((sim.peers[0].lobby().seats.len(), sim.peers[0].lobby().is_host()), (2, true));
    sim.cut(0, true, None);
    sim.run(603_000);
    assert!(sim.room.is_abandoned());
}

#[test]
fn with_no_database_a_match_still_ends_and_only_lacks_its_link() {
    let mut sim = Simulation::playing(2, RoomRules::default());
    sim.has_database = false;
    sim.lose(0);
    let finished = sim.peers[1].client.session.finished.as_ref().unwrap();
    assert_eq!(
        (finished.ranking.is_won_by(1), &finished.id, &finished.record),
        (true, &None, &sim.reports[0].record)
    );
}

#[test]
fn a_spectator_cannot_flood_a_player_with_lobbies() {
    let mut sim = Simulation::playing(2, RoomRules::default());
    let spectator = sim.join(hello(2));
    let (connection, player) = (sim.peers[spectator].connection.unwrap(), sim.peers[0].connection.unwrap());
    let mut lobbies = 0;
    for step in 0..200 {
        sim.room.receive(connection, ToRoom::Rename("名".repeat(40)), sim.now + step * 10);
        for out in sim.room.take_output() {
            if let RoomOutput::Send(connections, FromRoom::Lobby(lobby)) = out
                && connections == [player]
            {
                assert!(lobby.spectators.is_empty());
                lobbies += 1;
            }
        }
    }
    assert!((8..=30).contains(&lobbies), "{lobbies}");
}

#[test]
fn a_host_cannot_remove_a_player_in_mid_match_and_stays_host_through_a_reload() {
    let mut sim = Simulation::playing(2, RoomRules::default());
    let [host, guest] = [0, 1].map(|peer| sim.peers[peer].lobby().you);
    sim.send(0, ToRoom::Remove(guest));
    sim.cut(0, true, None);
    sim.send(1, ToRoom::Remove(host));
    assert_eq!((sim.peers[0].refusals[0], sim.peers[1].refusals[0]), (Refusal::InPlay, Refusal::NotHost));
}

#[test]
fn a_link_that_is_opened_again_before_the_old_tab_is_missed_still_gets_the_seat() {
    let mut sim = Simulation::playing(2, RoomRules::default());
    sim.cut(1, false, None);
    let reopened = sim.join(RoomHello { token: Secret([51; 16]), ..hello(1) });
    assert_eq!(sim.peers[reopened].lobby().own_seat(), None);
    sim.run(10_000);
    assert_eq!(
        (sim.peers[reopened].lobby().own_seat(), sim.peers[reopened].round().own()),
        (Some(1), Some(1))
    );
}

#[test]
fn a_friend_who_comes_late_does_not_remove_the_absent_host_at_once() {
    let mut sim = Simulation::with(1);
    sim.cut(0, true, Some(130_000));
    sim.run(120_000);
    sim.join(hello(1));
    sim.run(15_000);
    assert!(sim.peers[0].lobby().is_host());
}

#[test]
fn a_second_tab_gives_up_its_seat_as_it_closes_and_is_removed_with_the_first() {
    let mut sim = Simulation::with(2);
    let tabs = [50, 51].map(|token| sim.join(RoomHello { token: Secret([token; 16]), ..hello(1) }));
    sim.cut(tabs[0], true, None);
    sim.run(100);
    assert_eq!(sim.peers[0].lobby().seats.len(), 3);
    sim.send(0, ToRoom::Remove(sim.peers[1].lobby().you));
    assert_eq!((sim.peers[0].lobby().seats.len(), sim.peers[tabs[1]].refusals[0]), (1, Refusal::Removed));
}

#[test]
fn a_player_who_timed_out_comes_back_to_their_result() {
    let mut sim = Simulation::playing(2, RoomRules::default());
    sim.cut(1, true, None);
    sim.run(91_000);
    let back = sim.join(hello(1));
    let back = &sim.peers[back];
    assert!(back.client.session.finished.is_some() && back.lobby().own().unwrap().board == Some(1));
}

#[test]
fn a_player_who_tops_out_among_bots_has_lost_the_round() {
    let mut sim = Simulation::with(1);
    (0..3).for_each(|_| sim.send(0, ToRoom::AddBot(1)));
    sim.begin();
    sim.lose(0);
    assert_eq!(sim.record().wins(), [0, 2, 0, 0]);
}

#[test]
fn a_restored_room_has_its_rules_and_its_host_whoever_comes_back_first() {
    let rules = RoomRules::new(GameType::Dig, 5);
    let mut before = Simulation::with(2);
    before.send(0, ToRoom::SetRules(rules));
    let settings = before.room.settings().unwrap();

    for (wait, is_host_again) in [(5000, true), (700_000, false)] {
        let mut sim = Simulation::new(2, None);
        sim.room.restore(settings, 0);
        sim.join(hello(1));
        assert_eq!((sim.peers[0].lobby().rules, sim.room.settings()), (rules, Some(settings)));
        sim.run(wait);
        sim.join(hello(0));
        assert_eq!([0, 1].map(|peer| sim.peers[peer].lobby().is_host()), [!is_host_again, is_host_again]);
    }
}

#[test]
fn a_new_name_is_passed_on_and_only_a_program_may_take_a_bots() {
    let mut sim = Simulation::with(1);
    let program = sim.join(RoomHello { name: "Bot 3".into(), is_program: true, ..hello(1) });
    sim.send(program, ToRoom::Rename("Bot 4".into()));
    sim.send(0, ToRoom::Rename(" Ann ".into()));
    sim.send(0, ToRoom::Rename("Bot 3".into()));
    assert_eq!((&sim.peers[0].refusals[..], &sim.peers[1].refusals[..]), (&[Refusal::BadName][..], &[][..]));
    assert_eq!(sim.renames, [(key(0), "Ann".into())]);
}

#[test]
fn a_panic_ends_the_room_and_its_players_are_told() {
    let mut sim = Simulation::playing(2, RoomRules::default());
    assert!(sim.room.guard(|room| room.advance(sim.now)) && sim.room.is_playing());
    assert!(!sim.room.guard(|_: &mut Room| panic!("a planted fault")));
    sim.run(5000);
    assert!(sim.peers.iter().all(|peer| peer.refusals == [Refusal::Restarted] && peer.connection.is_none()));
    assert!(sim.room.is_abandoned() && sim.reports.is_empty());
}
