//! Garbage and time, over a slow network.

use tetris_core::{Action, Event, Game, Phase};
use tetris_net::room::{self, InputBatch, Presence, ToRoom};
use tetris_net::{ClientInput, GameType, Refusal, RoomRules, Timed, rows_sent};
use tetris_room::SimpleBot;

use crate::simulation::{Simulation, hello};

const ONE_ROUND: RoomRules = RoomRules::new(GameType::Versus, 1);

/// Plays instantly up to and including the first attack. Everyone has the same pieces, and so sends the same
/// rows.
fn attack(sim: &mut Simulation, peer: usize) -> u32 {
    let (game, mut bot) = (sim.game(peer), SimpleBot::new(u32::MAX));
    while rows_sent(game) == 0 && game.state().modern().unwrap().attack() == 0 {
        bot.press_next_key(game);
    }
    rows_sent(game)
}

fn top_out(sim: &mut Simulation, peer: usize) {
    let game = sim.game(peer);
    while game.state().is_playing() {
        game.tap(Action::HardDrop, 0);
    }
}

fn rows_received(game: &Game) -> u32 {
    let lines = |event| if let Event::Garbage { lines, .. } = event { u32::from(lines) } else { 0 };
    game.replay().inputs().iter().map(|input| lines(input.event)).sum()
}

fn slow(players: u8) -> Simulation {
    let mut sim = Simulation::playing(players, ONE_ROUND);
    sim.peers.iter_mut().for_each(|peer| peer.delay = 500);
    sim.run(100);
    sim
}

#[test]
fn attacks_that_cross_cancel_and_one_alone_lands() {
    for gap in [0, 100, 400] {
        let mut sim = slow(2);
        let sent = attack(&mut sim, 0);
        sim.run(gap);
        assert_eq!(attack(&mut sim, 1), sent);
        sim.run(3000);
        assert_eq!([0, 1].map(|peer| rows_received(sim.game(peer))), [0, 0], "{gap}");
    }
    let mut sim = slow(2);
    let sent = attack(&mut sim, 0);
    sim.run(3000);
    assert_eq!([0, 1].map(|peer| rows_received(sim.game(peer))), [0, sent]);
}

#[test]
fn a_board_attacks_the_next_that_is_standing() {
    let mut sim = slow(4);
    top_out(&mut sim, 3);
    sim.run(1000);
    let sent = attack(&mut sim, 2);
    sim.run(3000);
    assert_eq!([0, 1].map(|peer| rows_received(sim.game(peer))), [sent, 0]);
}

#[test]
fn garbage_that_a_client_ignores_is_applied_by_the_server() {
    let mut sim = slow(2);
    sim.peers[1].cheat = Some(|_, messages| {
        for message in messages {
            if let ToRoom::Input(batch) = message {
                batch.inputs.items.retain(|(_, input)| *input != ClientInput::ReceiveAttack);
                batch.first = 0;
            }
        }
    });
    let sent = attack(&mut sim, 0);
    sim.run(6000);
    assert_eq!(rows_received(sim.peers[0].round().boards[1].game()), sent);
}

#[test]
fn of_two_top_outs_the_earlier_in_game_time_loses_though_it_arrives_later() {
    let mut sim = Simulation::playing(2, ONE_ROUND);
    sim.run(500);
    sim.peers[0].stalled_until = sim.now + 2000;
    top_out(&mut sim, 0);
    sim.run(300);
    top_out(&mut sim, 1);
    sim.run(3000);
    assert_eq!(sim.reports[0].winner, Some(1));
    let game = &sim.record().rounds()[0].games[1].clone();
    assert_eq!(game.game_at(game.end()).state().phase(), Phase::Playing);
}

#[test]
fn a_short_cut_loses_no_key_and_a_reload_keeps_the_board() {
    let mut sim = slow(2);
    sim.cut(0, false, Some(1000));
    sim.game(0).tap(Action::HardDrop, 0);
    sim.run(5000);
    assert_eq!((sim.peers[0].corrections, sim.peers[1].round().boards[0].game().state().pieces()), (0, 1));

    sim.reload(0, false, 20_000);
    sim.run(15_000);
    assert_eq!(sim.peers[1].lobby().seats[0].presence, Presence::Away);
    sim.run(7000);
    assert_eq!(
        (sim.peers[0].lobby().own_seat(), sim.peers[0].phase()),
        (Some(0), Some(room::RoomPhase::Playing))
    );
    assert!(sim.game(0).state().pieces() >= 1 && sim.game(0).state().time() > 26_000);
}

#[test]
fn a_board_that_is_too_far_behind_is_run_with_no_keys() {
    let mut sim = Simulation::playing(2, ONE_ROUND);
    sim.run(100);
    sim.game(0).key(Action::SoftDrop, true, 0);
    sim.run(250);
    sim.peers[0].stalled_until = sim.now + 5000;
    sim.game(0).tap(Action::HardDrop, 0);
    sim.run(6000);
    let (corrections, state) = (sim.peers[0].corrections, sim.game(0).state());
    assert_eq!((corrections, state.pieces(), state.down().is_empty()), (1, 0, true));
}

#[test]
fn a_seat_is_held_for_a_minute_and_then_the_match_is_lost() {
    let mut sim = Simulation::playing(2, RoomRules::default());
    sim.cut(0, true, Some(70_000));
    sim.run(59_000);
    assert!(sim.reports.is_empty());
    sim.run(12_000);
    assert_eq!((sim.reports[0].winner, sim.record().wins()), (Some(1), vec![0, 2]));
    assert_eq!(sim.peers[0].refusals, [Refusal::WrongToken]);
}

#[test]
fn a_race_is_won_by_the_first_to_finish_and_has_no_garbage() {
    let mut sim = Simulation::playing(3, RoomRules::new(GameType::Sprint, 1));
    (sim.peers[0].key_interval, sim.peers[1].key_interval, sim.peers[2].key_interval) =
        (Some(60), Some(20), Some(40));
    sim.run(60_000);
    let round = sim.record().rounds()[0].clone();
    let games: Vec<_> = round.games.iter().map(|game| game.game_at(game.end())).collect();
    assert_eq!((round.winner(), games[1].state().phase()), (Some(1), Phase::Done));
    assert!(games.iter().all(|game| rows_received(game) == 0));
}

#[test]
fn invalid_input_is_refused_by_name_and_changes_nothing() {
    let drop = |before| (before, ClientInput::key(Action::HardDrop, true));
    let cases = [
        (0, 5000, vec![drop(0)], Refusal::Early),
        (0, 1000, vec![drop(900)], Refusal::Late),
        (0, 1100, vec![drop(0), drop(50)], Refusal::Late),
        (3, 1000, vec![drop(0)], Refusal::Repeated),
        (0, 1000, vec![drop(0), (0, ClientInput::ReceiveAttack)], Refusal::NoSuchAttack),
        (0, 1000, vec![drop(0); 401], Refusal::TooManyKeys),
    ];
    for (first, until, items, refusal) in cases {
        let mut sim = Simulation::playing(2, ONE_ROUND);
        sim.run(800);
        let batch = InputBatch { epoch: 1, first, inputs: Timed { until, items } };
        let spectator = sim.join(hello(9));
        sim.send(spectator, ToRoom::Input(batch.clone()));
        sim.send(0, ToRoom::Input(batch));
        sim.run(2000);
        assert_eq!(
            (&sim.peers[0].refusals[..], &sim.peers[2].refusals[..]),
            (&[refusal][..], &[Refusal::NotSeated][..])
        );
        assert!(sim.peers[1].round().boards.iter().all(|board| board.game().replay().inputs().is_empty()));
    }
}
