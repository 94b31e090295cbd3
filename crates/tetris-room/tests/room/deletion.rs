//! What is left in a room of a player who has deleted themselves.

use tetris_core::MatchRecord;
use tetris_net::room::ToRoom;
use tetris_net::{Refusal, RoomRules};

use crate::simulation::{Simulation, hello, key};

fn names(record: &str) -> Vec<String> {
    MatchRecord::decode(record).unwrap().players().iter().map(|player| player.name.clone()).collect()
}

#[test]
fn a_newcomer_sees_neither_the_name_nor_the_rating() {
    let mut sim = Simulation::quick_match();
    sim.lose(1);
    let (id, ratings) = (sim.reports[0].id.clone(), vec![(1500, 1742), (1500, 1258)]);
    sim.room.stored(&id, Some(ratings.clone()), sim.now);
    sim.send(1, ToRoom::Leave);
    sim.room.forget(key(1), sim.now);
    for _ in 0..2 {
        let newcomer = sim.join(hello(sim.peers.len() as u8));
        let (seat, session) = (&sim.peers[newcomer].lobby().seats[1], &sim.peers[newcomer].client.session);
        let finished = session.finished.as_ref().unwrap();
        assert_eq!(
            (&*seat.name, seat.rating, &finished.ratings[..]),
            ("", None, &[(1500, 1742), (0, 0)][..])
        );
        assert_eq!(names(&finished.record), ["Player 0", ""]);
        // The database's answer may also come after the deletion.
        sim.room.stored(&id, Some(ratings.clone()), sim.now);
    }
}

#[test]
fn a_player_in_mid_match_is_removed_and_the_match_is_stored_without_them() {
    let mut sim = Simulation::playing(2, RoomRules::default());
    sim.room.forget(key(0), sim.now);
    sim.run(4000);
    assert_eq!((&sim.peers[0].refusals[..], sim.peers[0].connection), (&[Refusal::Deleted][..], None));
    let report = &sim.reports[0];
    assert_eq!((&report.players[0], names(&report.record)), (&None, vec!["".into(), "Player 1".into()]));
    assert_eq!((report.winner, sim.room.settings().unwrap().host), (Some(1), key(1)));
}
