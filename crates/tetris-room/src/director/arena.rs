//! Pairs those who are waiting in an arena.

use tetris_net::event::{Change, Date, EntrantId};

use super::Director;

/// Players this many places apart are paired at once. The gap grows as one of them waits, and after `PATIENCE_MS`
/// it takes in the whole table.
const NEAR_PLACES: usize = 4;
const PATIENCE_MS: Date = 1200;
/// Two who have just played each other wait this long for someone who is here but not seeking.
const LONG_WAIT_MS: Date = 10_000;
/// This bounds the log. An arena of 256 would have a third as many in six hours of matches that last a minute.
const MAX_FIXTURES: usize = 150_000;

struct Seeker {
    id: EntrantId,
    place: usize,
    waited: Date,
}

impl Director {
    pub(super) fn arena_pairings(&self, now: Date) -> Vec<Change> {
        let is_open =
            self.event.ends_at().is_some_and(|end| now < end) && self.event.fixtures().len() < MAX_FIXTURES;
        let seekers = if is_open { self.seekers(now) } else { Vec::new() };
        let allows_rematch = self.has_nobody_else(&seekers);
        let mut offers = Vec::new();
        for (index, first) in seekers.iter().enumerate() {
            for second in &seekers[index + 1..] {
                let (gap, waited) =
                    (second.place - first.place, first.waited.max(second.waited).min(PATIENCE_MS));
                let reach =
                    NEAR_PLACES + self.event.entrants().len() * waited as usize / PATIENCE_MS as usize;
                if gap <= reach && (allows_rematch || !self.have_just_played(first.id, second.id)) {
                    offers.push((gap, [first.id, second.id]));
                }
            }
        }
        offers.sort_by_key(|&(gap, _)| gap);
        let mut is_taken = vec![false; self.event.entrants().len()];
        offers.retain(|(_, players)| {
            let is_free = players.iter().all(|&player| !is_taken[player]);
            players.iter().for_each(|&player| is_taken[player] |= is_free);
            is_free
        });
        offers.into_iter().map(|(_, players)| Change::Paired { players, slot: None }).collect()
    }

    /// Lists those who want an opponent, in the order of the table.
    fn seekers(&self, now: Date) -> Vec<Seeker> {
        let mut since = vec![None; self.event.entrants().len()];
        for (id, client) in self.clients.iter().filter_map(|client| Some((client.entrant?, client))) {
            let is_free = self.event.is_in(id) && self.event.open_fixture_of(id).is_none();
            since[id] = since[id].or(client.seeking_since).filter(|_| is_free);
        }
        // The table takes a pass over every match, so it is not worked out for nothing.
        let table = if since.iter().flatten().count() >= 2 { self.event.standings() } else { Vec::new() };
        let seeker = |id: EntrantId, place| Some(Seeker { id, place, waited: (now - since[id]?).max(0) });
        table.into_iter().filter_map(|row| seeker(row.id, row.place)).collect()
    }

    /// Whether two seekers have nobody else to wait for, and so may play each other again.
    fn has_nobody_else(&self, seekers: &[Seeker]) -> bool {
        let is_other = |id: EntrantId| self.event.is_in(id) && seekers.iter().all(|seeker| seeker.id != id);
        let is_anyone_resting = self.clients.iter().filter_map(|client| client.entrant).any(is_other);
        seekers.len() == 2
            && self.event.open_fixtures().next().is_none()
            && (!is_anyone_resting || seekers.iter().all(|seeker| seeker.waited >= LONG_WAIT_MS))
    }

    fn have_just_played(&self, first: EntrantId, second: EntrantId) -> bool {
        let latest = [first, second].map(|id| self.event.entrants()[id].latest);
        let mut fixtures = latest.into_iter().flatten().map(|latest| &self.event.fixtures()[latest]);
        fixtures.any(|fixture| fixture.players.contains(&first) && fixture.players.contains(&second))
    }
}
