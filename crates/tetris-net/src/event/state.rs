//! An event as its log leaves it.

use std::cmp::Reverse;

use super::bracket::Bracket;
use super::log::{Basis, Change, Date, EntrantId, FixtureId, LogEntry, Outcome};
use super::settings::{EventInfo, EventKind};
use crate::room::RoomPhase;

/// Each variant is further from play than those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EntrantStatus {
    In,
    Left,
    Removed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entrant {
    /// This is empty for a player who has deleted themselves.
    pub name: String,
    pub rating: u16,
    pub is_program: bool,
    pub status: EntrantStatus,
    pub latest: Option<FixtureId>,
}

/// A match that the event has arranged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fixture {
    pub players: [EntrantId; 2],
    pub paired_at: Date,
    pub outcome: Option<Outcome>,
}

impl Fixture {
    pub fn winner(&self) -> Option<EntrantId> {
        self.players.get(usize::from(self.outcome.as_ref()?.winner?)).copied()
    }

    /// Whether it is over with no winner, and so is no match at all.
    pub fn is_void(&self) -> bool {
        self.outcome.is_some() && self.winner().is_none()
    }

    pub fn opponent_of(&self, player: EntrantId) -> EntrantId {
        self.players[usize::from(self.players[0] == player)]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    pub info: EventInfo,
    entrants: Vec<Entrant>,
    fixtures: Vec<Fixture>,
    /// A knockout has one from its start.
    bracket: Option<Bracket>,
    started_at: Option<Date>,
    has_ended: bool,
}

impl Event {
    pub fn new(info: EventInfo) -> Event {
        Event {
            info,
            entrants: Vec::new(),
            fixtures: Vec::new(),
            bracket: None,
            started_at: None,
            has_ended: false,
        }
    }

    pub fn kind(&self) -> EventKind {
        self.info.settings.kind
    }

    pub fn entrants(&self) -> &[Entrant] {
        &self.entrants
    }

    pub fn fixtures(&self) -> &[Fixture] {
        &self.fixtures
    }

    pub fn bracket(&self) -> Option<&Bracket> {
        self.bracket.as_ref()
    }

    pub fn phase(&self) -> RoomPhase {
        match self.started_at {
            _ if self.has_ended => RoomPhase::Ended,
            Some(_) => RoomPhase::Playing,
            None => RoomPhase::Waiting,
        }
    }

    /// When an arena that has started stops pairing.
    pub fn ends_at(&self) -> Option<Date> {
        let EventKind::Arena { minutes } = self.kind() else { return None };
        Some(self.started_at?.saturating_add(Date::from(minutes) * 60_000))
    }

    /// The entrants who have not left, from the highest rated.
    pub fn seeds(&self) -> Vec<EntrantId> {
        let mut seeds: Vec<_> = (0..self.entrants.len()).filter(|&id| self.is_in(id)).collect();
        seeds.sort_by_key(|&id| Reverse(self.entrants[id].rating));
        seeds
    }

    pub fn is_in(&self, id: EntrantId) -> bool {
        self.entrants[id].status == EntrantStatus::In
    }

    pub fn open_fixture_of(&self, id: EntrantId) -> Option<FixtureId> {
        self.entrants[id].latest.filter(|&latest| self.fixtures[latest].outcome.is_none())
    }

    /// The fixtures that are not yet decided, each once.
    pub fn open_fixtures(&self) -> impl Iterator<Item = FixtureId> {
        (0..self.entrants.len())
            .filter_map(|id| self.open_fixture_of(id).filter(|&open| self.fixtures[open].players[0] == id))
    }

    /// The organiser may set the result of a fixture that has not been played, until either player has another.
    pub fn may_rule_on(&self, id: FixtureId) -> bool {
        self.fixtures.get(id).is_some_and(|Fixture { players, outcome, .. }| {
            !self.has_ended
                && !matches!(outcome, Some(Outcome { basis: Basis::Played(..), .. }))
                && players.iter().all(|&player| self.entrants[player].latest == Some(id))
        })
    }

    /// A change that does not fit is ignored. A fixture's first result stands, so a match that has been played twice
    /// counts once.
    pub fn apply(&mut self, LogEntry { at, change }: &LogEntry) {
        match *change {
            Change::Deleted(id) => {
                if let Some(entrant) = self.entrants.get_mut(id) {
                    (entrant.name, entrant.rating) = (String::new(), 0);
                    entrant.status = entrant.status.max(EntrantStatus::Left);
                }
            }
            _ if self.has_ended => {}
            Change::Entered { id, ref name, rating, is_program } => self.enter(id, name, rating, is_program),
            Change::Left(id) => self.set_status(id, EntrantStatus::Left),
            Change::Removed(id) => self.set_status(id, EntrantStatus::Removed),
            Change::Started(ref seeds) => self.start(*at, seeds),
            Change::Paired { players, slot } => self.pair(*at, players, slot),
            Change::Decided(id, ref outcome) => self.decide(id, outcome.clone()),
            Change::Ended => {
                self.fixtures
                    .iter_mut()
                    .for_each(|fixture| _ = fixture.outcome.get_or_insert(Outcome::walkover(None)));
                self.has_ended = true;
            }
        }
    }

    fn enter(&mut self, id: EntrantId, name: &str, rating: u16, is_program: bool) {
        let status = EntrantStatus::In;
        let entrant = Entrant { name: name.into(), rating, is_program, status, latest: None };
        match self.entrants.get_mut(id) {
            Some(known) => *known = Entrant { latest: known.latest, ..entrant },
            None => self.entrants.push(entrant),
        }
    }

    fn set_status(&mut self, id: EntrantId, status: EntrantStatus) {
        if let Some(entrant) = self.entrants.get_mut(id) {
            entrant.status = status;
        }
    }

    fn start(&mut self, at: Date, seeds: &[EntrantId]) {
        self.started_at = Some(at);
        if seeds.len() >= 2 && seeds.iter().all(|&id| id < self.entrants.len()) {
            self.bracket = Some(Bracket::new(seeds.to_vec(), self.kind() == EventKind::DoubleElimination));
        }
    }

    fn pair(&mut self, paired_at: Date, players: [EntrantId; 2], slot: Option<usize>) {
        if players.iter().any(|&player| player >= self.entrants.len()) {
            return;
        }
        let id = self.fixtures.len();
        players.iter().for_each(|&player| self.entrants[player].latest = Some(id));
        self.fixtures.push(Fixture { players, paired_at, outcome: None });
        if let Some((bracket, slot)) = self.bracket.as_mut().zip(slot) {
            bracket.assign(slot, id);
        }
    }

    fn decide(&mut self, id: FixtureId, mut outcome: Outcome) {
        let is_ruled = outcome.basis == Basis::Ruling && self.may_rule_on(id);
        let Some(fixture) = self.fixtures.get_mut(id).filter(|fixture| is_ruled || fixture.outcome.is_none())
        else {
            return;
        };

        // A bracket needs a winner, so with none the better seed goes on, unless only the other is still in.
        if let Some(bracket) = &self.bracket {
            let [first, second] =
                fixture.players.map(|player| (self.entrants[player].status, bracket.seed_of(player)));
            outcome.winner.get_or_insert(u8::from(second < first));
        }
        fixture.outcome = Some(outcome);
        self.bracket.iter_mut().for_each(|bracket| bracket.resolve(&self.fixtures));
    }
}
