//! Seeded evenings at a club with two servers. Players queue, play, idle, leave and delete themselves from two tabs
//! each, while servers restart and the database fails.
//!
//! The rooms, the queue, the store and the spool are the real ones. What joins them in a server, with
//! its sockets and its clock, is tested through the program itself.

mod audit;
mod club;
mod node;
mod players;
mod servers;
mod tab;

use self::audit::Coverage;
use self::club::Club;

const EVENINGS: u64 = 12;
const EVENING_MS: u64 = 15 * 60_000;

#[tokio::test]
async fn no_rating_moves_without_a_played_match_and_no_name_outlives_its_deletion() {
    let mut coverage = Coverage::default();
    for seed in 0..EVENINGS {
        println!("evening {seed}");
        let mut club = Club::open(seed, &mut coverage).await;
        while club.now < EVENING_MS {
            club.step().await;
        }
    }
    println!("{coverage:?}");
    // The evenings prove little unless each of these really occurred in them.
    let Coverage { rated, unplayed, waited, deletions, deleted_while_waiting, restarts, turned_away } =
        coverage;
    assert!([rated, unplayed, waited, deletions, restarts, turned_away].iter().all(|&count| count >= 30));
    assert!(deleted_while_waiting >= 3);
}
