//! The server's own bots, which think away from their room.

use tetris_net::room::{MemberKind, ToRoom};

use crate::simulation::Simulation;

fn pieces_of_bot(sim: &Simulation) -> u32 {
    sim.peers[0].round().boards[1].game().state().pieces()
}

/// A round against a bot whose searches are not run.
fn with_slow_bot() -> Simulation {
    let mut sim = Simulation::with(1);
    sim.held_tasks = Some(Vec::new());
    sim.send(0, ToRoom::AddBot(6));
    sim.begin();
    sim
}

#[test]
fn a_room_plays_on_while_its_bot_thinks() {
    let mut sim = with_slow_bot();
    sim.run(5000);
    let tasks = sim.held_tasks.take().unwrap();
    assert_eq!((tasks.len(), pieces_of_bot(&sim)), (1, 0));
    assert!(sim.peers[0].round().boards[1].game().state().time() > 4000);
    sim.room.bot_moved(&tasks[0].run(), sim.now);
    sim.run(4000);
    assert!(pieces_of_bot(&sim) >= 5);
}

#[test]
fn a_move_for_a_piece_that_has_locked_is_not_made() {
    let mut sim = with_slow_bot();
    while pieces_of_bot(&sim) == 0 {
        sim.run(1000);
    }
    let late = sim.held_tasks.as_ref().unwrap()[0].run();
    sim.room.bot_moved(&late, sim.now);
    sim.run(3000);
    assert_eq!((sim.held_tasks.as_ref().unwrap().len(), pieces_of_bot(&sim)), (2, 1));
}

#[test]
fn bots_count_only_while_someone_is_there_and_the_last_are_the_first_to_go() {
    let mut sim = Simulation::with(1);
    (1..=3).for_each(|level| sim.send(0, ToRoom::AddBot(level)));
    assert_eq!(sim.room.active_bots(), 3);
    sim.cut(0, true, Some(1000));
    assert_eq!((sim.room.bots(), sim.room.active_bots()), (3, 0));
    sim.room.keep_bots(1);
    sim.run(2000);
    let kinds: Vec<_> = sim.peers[0].lobby().seats.iter().map(|seat| seat.kind).collect();
    assert_eq!(kinds, [MemberKind::Person, MemberKind::Bot(1)]);
}
