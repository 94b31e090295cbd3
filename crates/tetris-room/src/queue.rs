//! The queue for quick matches. It pairs by rating, and allows a wider gap the longer a player has waited.

use crate::secret_hash::SecretHash;
use crate::types::{ConnectionId, ServerTime};

const INITIAL_RATING_GAP: u64 = 100;
/// At this rate, any opponent is acceptable after about a minute.
const RATING_GAP_PER_SECOND: u64 = 25;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RatedPlayer {
    pub key: SecretHash,
    pub name: String,
    pub rating: u16,
}

struct Seeker {
    connection: ConnectionId,
    player: RatedPlayer,
    since: ServerTime,
}

/// The waiting players, in order of rating.
#[derive(Default)]
pub struct MatchQueue(Vec<Seeker>);

impl MatchQueue {
    pub fn seekers(&self) -> usize {
        self.0.len()
    }

    pub fn join(&mut self, connection: ConnectionId, player: RatedPlayer, now: ServerTime) {
        self.leave(connection);
        let place = self.0.partition_point(|seeker| seeker.player.rating <= player.rating);
        self.0.insert(place, Seeker { connection, player, since: now });
    }

    pub fn leave(&mut self, connection: ConnectionId) {
        self.0.retain(|seeker| seeker.connection != connection);
    }

    /// Removes and returns the players who suit each other, closest first. Nobody is paired with another tab
    /// of their own.
    pub fn pair(&mut self, now: ServerTime) -> Vec<[(ConnectionId, RatedPlayer); 2]> {
        let gap = |low: &Seeker, high: &Seeker| {
            let gap = u64::from(high.player.rating - low.player.rating);
            let waited = now.saturating_sub(low.since.min(high.since));
            (low.player.key != high.player.key
                && gap <= INITIAL_RATING_GAP + waited * RATING_GAP_PER_SECOND / 1000)
                .then_some(gap)
        };
        let neighbours = self.0.windows(2).enumerate();
        let mut offers: Vec<_> =
            neighbours.filter_map(|(place, two)| Some((gap(&two[0], &two[1])?, place))).collect();
        offers.sort_unstable();
        let mut left: Vec<_> = self.0.drain(..).map(Some).collect();
        let mut pairs = Vec::new();
        for (_, place) in offers {
            if let [low @ Some(_), high @ Some(_)] = &mut left[place..place + 2]
                && let (Some(low), Some(high)) = (low.take(), high.take())
            {
                pairs.push([low, high].map(|seeker| (seeker.connection, seeker.player)));
            }
        }
        self.0.extend(left.into_iter().flatten());
        pairs
    }
}
