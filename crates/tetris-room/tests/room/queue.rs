//! Who is paired with whom for a quick match.

use tetris_room::{ConnectionId, MatchQueue, RatedPlayer, Seeker, ServerTime};

use crate::simulation::key;

fn seeker(connection: u64, (number, rating): (u8, u16), since: ServerTime) -> Seeker {
    let player = RatedPlayer { key: key(number), name: String::new(), rating };
    Seeker { connection: ConnectionId(connection), player, since }
}

fn queue_of(players: &[(u8, u16)]) -> MatchQueue {
    let mut queue = MatchQueue::default();
    (0..).zip(players).for_each(|(connection, &player)| _ = queue.join(seeker(connection, player, 0)));
    queue
}

fn pairs(queue: &mut MatchQueue, now: ServerTime) -> Vec<[u16; 2]> {
    queue.pair(now).into_iter().map(|pair| pair.map(|seeker| seeker.player.rating)).collect()
}

#[test]
fn the_closest_are_paired_at_once_and_the_rest_as_they_wait() {
    let mut queue = queue_of(&[(1, 1500), (2, 2100), (3, 1590), (4, 1600)]);
    assert_eq!(pairs(&mut queue, 0), [[1590, 1600]]);
    assert!(pairs(&mut queue, 19_000).is_empty());
    assert_eq!(pairs(&mut queue, 20_000), [[1500, 2100]]);
    assert!(queue.seekers().is_empty());
}

#[test]
fn nobody_is_paired_with_themselves_or_after_leaving() {
    let mut queue = queue_of(&[(1, 1500), (1, 1500), (2, 1500)]);
    queue.leave(ConnectionId(2));
    assert!(pairs(&mut queue, 600_000).is_empty());
}

#[test]
fn a_second_tab_takes_over_the_place_of_the_first() {
    let mut queue = queue_of(&[(1, 1500)]);
    assert_eq!(queue.join(seeker(0, (1, 1500), 4000)), None);
    assert_eq!(queue.join(seeker(7, (1, 1500), 5000)), Some(ConnectionId(0)));
    let [only] = queue.seekers() else { panic!("a key has two places") };
    assert_eq!((only.connection, only.since), (ConnectionId(7), 0));
}
