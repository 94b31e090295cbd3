//! When an event opens a fixture's room over itself, and when it closes that again.

use tetris_net::event::{Basis, Event, FixtureId};

use super::{EventScreen, OwnStatus};
use crate::context::Context;
use crate::context::route::{Role, Route};
use crate::screens::room::Room;

/// After a match, the table stays in view this long. A knockout has fewer matches, and gives more time for breath.
const ARENA_REST_MS: f64 = 1500.0;
const KNOCKOUT_REST_MS: f64 = 5000.0;
/// The big screen shows the table for this long, and then a match, for this long at most if others are on.
const TABLE_MS: f64 = 10_000.0;
const MATCH_MS: f64 = 60_000.0;

/// What the rooms over an event are doing, as far as it needs to know.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    fixture: FixtureId,
    /// Whether the match is on, or its last boards are still in view.
    has_more_to_show: bool,
    is_turned_away: bool,
}

impl Visit {
    pub(crate) fn of(room: &Room) -> Option<Visit> {
        let (_, fixture) = room.code.fixture()?;
        Some(Visit {
            fixture,
            has_more_to_show: room.is_playing() || room.shows_round(),
            is_turned_away: room.is_turned_away(),
        })
    }
}

/// The open fixture between the two who are highest in the table.
fn best_match(event: &Event) -> Option<FixtureId> {
    let table = event.standings();
    let place = |id| table.iter().position(|row| row.id == id).unwrap_or(table.len());
    event.open_fixtures().min_by_key(|&open| event.fixtures()[open].players.map(place).iter().sum::<usize>())
}

impl EventScreen {
    fn has_rested(&self, now: f64) -> bool {
        let rest = match self.event() {
            _ if self.is_big_screen => TABLE_MS,
            Some(event) if event.kind().is_arena() => ARENA_REST_MS,
            _ => KNOCKOUT_REST_MS,
        };
        now - self.moved_at >= rest
    }

    /// Nobody is paired in a hidden tab, or while they read a report.
    pub(super) fn wants_opponent(&self, cx: &Context) -> bool {
        self.own_status() == OwnStatus::Seeking
            && !self.is_at_match
            && !self.is_reading
            && !cx.device.is_hidden()
            && self.has_rested(cx.now)
    }

    /// Whether the player has a match that they have not yet been taken to.
    pub(crate) fn has_waiting_match(&self) -> bool {
        self.session.fixture().is_some_and(|fixture| self.entered != Some(fixture))
    }

    pub(super) fn visit(&mut self, cx: &mut Context, fixture: FixtureId) -> Route {
        let role = match self.session.fixture() {
            _ if self.is_big_screen => Role::BigScreen,
            Some(own) if own == fixture => Role::Player,
            _ => Role::Spectator,
        };
        match role {
            Role::Player => (self.entered, self.is_at_match) = (Some(fixture), true),
            Role::BigScreen => self.moved_at = cx.now,
            Role::Spectator => {}
        }
        self.records.close(cx);
        Route::Fixture(self.code.room(fixture), role)
    }

    /// Whether the room that is open should be closed.
    pub(crate) fn ends_visit(&mut self, now: f64, visit: Visit) -> bool {
        let is_over = self.event().is_none_or(|event| {
            match event.fixtures().get(visit.fixture).and_then(|fixture| fixture.outcome.as_ref()) {
                Some(outcome) => !(matches!(outcome.basis, Basis::Played(..)) && visit.has_more_to_show),
                None => {
                    self.is_big_screen
                        && now - self.moved_at >= MATCH_MS
                        && event.open_fixtures().nth(1).is_some()
                }
            }
        });
        let is_own = self.entered == Some(visit.fixture);
        if is_own || self.is_big_screen && (is_over || visit.is_turned_away) {
            self.moved_at = now;
        }
        let ends = is_over || visit.is_turned_away;
        self.is_at_match &= !ends;
        ends
    }

    /// The room to open now. A player's own match comes before whatever else they are doing, once they are looking.
    pub(crate) fn next_visit(&mut self, cx: &mut Context, is_on_top: bool) -> Option<Route> {
        let fixture = match self.event().filter(|_| self.has_rested(cx.now) && !cx.device.is_hidden())? {
            event if self.is_big_screen && is_on_top => best_match(event),
            _ => self.session.fixture().filter(|_| self.has_waiting_match()),
        };
        Some(self.visit(cx, fixture?))
    }
}
