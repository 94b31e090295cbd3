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

#[derive(Clone, Debug)]
pub struct Seeker {
    pub connection: ConnectionId,
    pub player: RatedPlayer,
    pub since: ServerTime,
}

/// The waiting players, in order of rating. A key has one place at most.
#[derive(Default)]
pub struct MatchQueue(Vec<Seeker>);

impl MatchQueue {
    pub fn seekers(&self) -> &[Seeker] {
        &self.0
    }

    /// The connection on which this player is waiting.
    pub fn find(&self, key: SecretHash) -> Option<ConnectionId> {
        self.0.iter().find(|seeker| seeker.player.key == key).map(|seeker| seeker.connection)
    }

    /// A player who is already waiting keeps the time that they have waited. If that was on another connection,
    /// it loses its place, and is returned.
    pub fn join(&mut self, mut seeker: Seeker) -> Option<ConnectionId> {
        let earlier = self.0.extract_if(.., |other| other.player.key == seeker.player.key).next();
        seeker.since = earlier.as_ref().map_or(seeker.since, |earlier| earlier.since);
        let displaced = earlier.map(|earlier| earlier.connection).filter(|&other| other != seeker.connection);
        let place = self.0.partition_point(|other| other.player.rating <= seeker.player.rating);
        self.0.insert(place, seeker);
        displaced
    }

    pub fn leave(&mut self, connection: ConnectionId) {
        self.0.retain(|seeker| seeker.connection != connection);
    }

    /// Removes and returns the players who suit each other, closest first.
    pub fn pair(&mut self, now: ServerTime) -> Vec<[Seeker; 2]> {
        let gap = |low: &Seeker, high: &Seeker| {
            let gap = u64::from(high.player.rating - low.player.rating);
            let waited = now.saturating_sub(low.since.min(high.since));
            (gap <= INITIAL_RATING_GAP + waited * RATING_GAP_PER_SECOND / 1000).then_some(gap)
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
                pairs.push([low, high]);
            }
        }
        self.0.extend(left.into_iter().flatten());
        pairs
    }
}
