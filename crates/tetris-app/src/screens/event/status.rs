//! How an event stands, and how the player stands in it.

use tetris_net::event::{Basis, Date, EntrantId, EntrantStatus, Event, FixtureId};
use tetris_net::room::RoomPhase;
use tetris_play::words::{Message, text};

use super::EventScreen;
use crate::stats::places::describe_place;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OwnStatus {
    /// The player has no part in it, and can take none.
    Watching,
    CanEnter,
    Removed,
    AwaitingStart,
    Seeking,
    OnBreak,
    /// In a knockout, another match must end first.
    AwaitingOpponent,
    Paired(FixtureId),
    /// Holds their place, and the number of players.
    Finished(usize, usize),
}

/// What an event's clock says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timer {
    AwaitingOrganiser,
    AwaitingPlayers,
    /// Each of these two holds the ms that are left.
    StartsIn(Date),
    EndsIn(Date),
    /// An arena's time is up, and its last matches are being played.
    Overtime,
    UnderWay,
    Ended,
}

impl OwnStatus {
    pub fn words(self) -> Option<Message> {
        Some(match self {
            OwnStatus::Watching | OwnStatus::CanEnter => return None,
            OwnStatus::Removed => text::SERVER_BARRED.into(),
            OwnStatus::AwaitingStart => text::EVENT_YOU_ARE_IN.into(),
            OwnStatus::Seeking => text::ONLINE_SEEKING.into(),
            OwnStatus::OnBreak => text::EVENT_ON_BREAK.into(),
            OwnStatus::AwaitingOpponent => text::EVENT_AWAITING_OPPONENT.into(),
            OwnStatus::Paired(_) => text::EVENT_PAIRED.into(),
            OwnStatus::Finished(place, players) => {
                text::EVENT_YOU_FINISHED.with([describe_place(place, players)])
            }
        })
    }

    /// Whether the player has more matches to come.
    pub fn is_in(self) -> bool {
        use OwnStatus::*;
        matches!(self, AwaitingStart | Seeking | OnBreak | AwaitingOpponent | Paired(_))
    }
}

fn final_place(event: &Event, own: EntrantId) -> Option<OwnStatus> {
    let is_placed = event.bracket().map_or(event.phase() == RoomPhase::Ended, |bracket| {
        bracket.is_out(own) || bracket.champion().is_some()
    });
    let table = is_placed.then(|| event.standings())?;
    let row = table.iter().find(|row| row.id == own && row.played > 0)?;
    Some(OwnStatus::Finished(row.place, table.len()))
}

impl EventScreen {
    pub fn own_status(&self) -> OwnStatus {
        let Some(event) = self.event().filter(|_| !self.is_big_screen) else { return OwnStatus::Watching };
        let is_open = event.phase() != RoomPhase::Ended;
        let Some(own) = self.session.own else {
            return if is_open && event.bracket().is_none() {
                OwnStatus::CanEnter
            } else {
                OwnStatus::Watching
            };
        };
        match event.entrants()[own].status {
            EntrantStatus::Removed => OwnStatus::Removed,
            _ if let Some(finished) = final_place(event, own) => finished,
            _ if !is_open || event.bracket().is_some_and(|bracket| !bracket.seeds().contains(&own)) => {
                OwnStatus::Watching
            }
            EntrantStatus::Left => OwnStatus::CanEnter,
            _ if let Some(fixture) = self.session.fixture() => OwnStatus::Paired(fixture),
            _ if event.phase() == RoomPhase::Waiting => OwnStatus::AwaitingStart,
            _ if !event.kind().is_arena() => OwnStatus::AwaitingOpponent,
            _ if self.is_on_break => OwnStatus::OnBreak,
            EntrantStatus::In => OwnStatus::Seeking,
        }
    }

    pub(super) fn is_entered(&self) -> bool {
        self.own_status().is_in()
    }

    pub(super) fn would_miss_matches(&self) -> bool {
        self.is_entered() && self.event().is_some_and(|event| event.bracket().is_some())
    }

    pub fn timer(&self, now: f64) -> Option<Timer> {
        let (event, date) = (self.event()?, self.session.date(now));
        Some(match (event.phase(), event.info.starts_at, event.ends_at()) {
            (RoomPhase::Waiting, None, _) => Timer::AwaitingOrganiser,
            (RoomPhase::Waiting, Some(start), _) if start > date => Timer::StartsIn(start - date),
            (RoomPhase::Waiting, ..) if event.kind().is_arena() || event.seeds().len() >= 2 => {
                Timer::StartsIn(0)
            }
            (RoomPhase::Waiting, ..) => Timer::AwaitingPlayers,
            (RoomPhase::Playing, _, Some(end)) if end > date => Timer::EndsIn(end - date),
            (RoomPhase::Playing, _, Some(_)) => Timer::Overtime,
            (RoomPhase::Playing, _, None) => Timer::UnderWay,
            (RoomPhase::Ended, ..) => Timer::Ended,
        })
    }

    /// Says how the player's last match went, and gives its fixture if it has a report.
    pub fn last_result(&self) -> Option<(Message, Option<FixtureId>)> {
        let (event, own) = (self.event()?, self.session.own?);
        let mut fixtures = event
            .fixtures()
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, own_fixture)| own_fixture.players.contains(&own));
        let (id, fixture, outcome) =
            fixtures.find_map(|(id, fixture)| Some((id, fixture, fixture.outcome.as_ref()?)))?;
        let (opponent, has_won) = (self.name_of(fixture.opponent_of(own)), fixture.winner() == Some(own));
        let words = match outcome.basis {
            Basis::Played(_, [first, second]) => {
                let score = format!("{}–{}", first.max(second), first.min(second)).into();
                let words = if has_won { text::EVENT_YOU_BEAT } else { text::EVENT_YOU_LOST };
                return Some((words.with([opponent, score]), Some(id)));
            }
            _ if fixture.is_void() => text::EVENT_VOID,
            Basis::Absence if has_won => text::EVENT_WALKOVER_WON,
            Basis::Absence => text::EVENT_WALKOVER_LOST,
            Basis::Ruling if has_won => text::EVENT_RULING_WON,
            Basis::Ruling => text::EVENT_RULING_LOST,
        };
        Some((words.with([opponent]), None))
    }
}
