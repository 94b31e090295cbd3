//! What happens in an event with nobody asking: its start, its pairings, walkovers and its end.

use tetris_net::event::{Bracket, Change, Date, FixtureId, LogEntry, Outcome};
use tetris_net::room::RoomPhase;

use super::{Director, KeyedEntry};

/// A fixture whose room has not been open for this long is one that neither player has come to.
pub const FIXTURE_LAPSE_MS: Date = 40_000;
/// Matches that are in play when an arena's time is up have this long to finish, which outlasts any round.
const OVERTIME_MS: Date = 16 * 60_000;

impl Director {
    /// The changes that are due. `last_open` gives the date at which a fixture's room was last known to be open.
    /// Call it again once they have been applied, since each step may lead to another.
    pub fn due(&self, now: Date, last_open: impl Fn(FixtureId) -> Option<Date>) -> Vec<KeyedEntry> {
        let entry = |at, change| KeyedEntry { entry: LogEntry { at, change }, key: None };
        let changes = match self.event.phase() {
            RoomPhase::Waiting => {
                return self.start_time(now).map(|at| entry(at, self.start())).into_iter().collect();
            }
            RoomPhase::Playing if self.is_over(now) => vec![Change::Ended],
            RoomPhase::Playing => {
                let walkover = |id| Some(Change::Decided(id, self.lapse(id, now, last_open(id))?));
                let pairings = self
                    .event
                    .bracket()
                    .map_or_else(|| self.arena_pairings(now), |own| self.knockout_pairings(own));
                self.event.open_fixtures().filter_map(walkover).chain(pairings).collect()
            }
            RoomPhase::Ended => Vec::new(),
        };
        changes.into_iter().map(|change| entry(now, change)).collect()
    }

    /// An arena starts on time. A knockout cannot take latecomers, so it also waits for two players.
    fn start_time(&self, now: Date) -> Option<Date> {
        let has_players = self.event.kind().is_arena() || self.event.seeds().len() >= 2;
        self.event.info.starts_at.filter(|&at| at <= now && has_players)
    }

    pub(super) fn start(&self) -> Change {
        Change::Started(if self.event.kind().is_arena() { Vec::new() } else { self.event.seeds() })
    }

    fn is_over(&self, now: Date) -> bool {
        match self.event.ends_at() {
            Some(end) => {
                let is_late = now >= end.max(self.watching_since) + OVERTIME_MS;
                now >= end && (self.event.open_fixtures().next().is_none() || is_late)
            }
            None => self.event.bracket().is_none_or(|bracket| bracket.champion().is_some()),
        }
    }

    /// The outcome of an open fixture that will never be played.
    fn lapse(&self, id: FixtureId, now: Date, last_open: Option<Date>) -> Option<Outcome> {
        let fixture = &self.event.fixtures()[id];
        let silent_since = fixture.paired_at.max(self.watching_since).max(last_open.unwrap_or(0));
        walkover(fixture.players.map(|player| self.event.is_in(player)))
            .or_else(|| (now >= silent_since + FIXTURE_LAPSE_MS).then(|| Outcome::walkover(None)))
    }

    fn knockout_pairings(&self, bracket: &Bracket) -> Vec<Change> {
        let due = bracket.slots().iter().enumerate().filter_map(|(slot, own)| Some((slot, own.due()?)));
        let changes = (self.event.fixtures().len()..).zip(due).flat_map(|(id, (slot, players))| {
            let outcome = walkover(players.map(|player| self.event.is_in(player)));
            [
                Some(Change::Paired { players, slot: Some(slot) }),
                outcome.map(|outcome| Change::Decided(id, outcome)),
            ]
        });
        changes.flatten().collect()
    }
}

/// Takes whether each of two players will come, and returns the outcome unless both will.
fn walkover(will_come: [bool; 2]) -> Option<Outcome> {
    let winner = will_come.iter().position(|&comes| comes).map(|winner| winner as u8);
    (will_come != [true; 2]).then(|| Outcome::walkover(winner))
}
