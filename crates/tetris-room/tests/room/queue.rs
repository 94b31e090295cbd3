//! Who is paired with whom for a quick match.

use tetris_net::Secret;
use tetris_room::{ConnectionId, MatchQueue, RatedPlayer, SecretHash, ServerTime};

fn queue_of(ratings: &[(u8, u16)]) -> MatchQueue {
    let mut queue = MatchQueue::default();
    for (connection, &(key, rating)) in (0..).zip(ratings) {
        queue.join(
            ConnectionId(connection),
            RatedPlayer { key: SecretHash::of(Secret([key; 16])), name: String::new(), rating },
            0,
        );
    }
    queue
}

fn pairs(queue: &mut MatchQueue, now: ServerTime) -> Vec<[u16; 2]> {
    queue.pair(now).into_iter().map(|pair| pair.map(|(_, player)| player.rating)).collect()
}

#[test]
fn the_closest_are_paired_at_once_and_the_rest_as_they_wait() {
    let mut queue = queue_of(&[(1, 1500), (2, 2100), (3, 1590), (4, 1600)]);
    assert_eq!(pairs(&mut queue, 0), [[1590, 1600]]);
    assert!(pairs(&mut queue, 19_000).is_empty());
    assert_eq!(pairs(&mut queue, 20_000), [[1500, 2100]]);
    assert_eq!(queue.seekers(), 0);
}

#[test]
fn nobody_is_paired_with_themselves_or_after_leaving() {
    let mut queue = queue_of(&[(1, 1500), (1, 1500), (2, 1500)]);
    queue.leave(ConnectionId(2));
    assert!(pairs(&mut queue, 600_000).is_empty());
}
