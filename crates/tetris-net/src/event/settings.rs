//! What an organiser chooses when they make an event.

use serde::{Deserialize, Serialize};

use super::log::Date;
use crate::names::{ClubCode, Secret};
use crate::player_name::clean_title;
use crate::refusal::Refusal;
use crate::rules::{Format, RoomRules};

pub const MAX_ENTRANTS: usize = 256;
/// A fixture's room waits this long for both players, and then gives a walkover.
pub const FIXTURE_WAIT_MS: u32 = 30_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum EventKind {
    Arena { minutes: u16 },
    SingleElimination,
    DoubleElimination,
}

impl EventKind {
    pub const MAX_MINUTES: u16 = 360;

    pub fn is_arena(self) -> bool {
        matches!(self, EventKind::Arena { .. })
    }
}

/// The database keeps this as JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EventSettings {
    pub title: String,
    pub kind: EventKind,
    pub rules: RoomRules,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NewEvent {
    pub settings: EventSettings,
    /// The seconds until it starts by itself. With `None` it waits for its organiser.
    pub starts_in: Option<u32>,
    /// The client makes this up. Asking again with the same secret gives the same event.
    pub organiser: Secret,
    /// The club that keeps the event, and that club's own secret.
    pub club: Option<(ClubCode, Secret)>,
}

impl NewEvent {
    pub const MAX_STARTS_IN: u32 = 30 * 86_400;

    /// Returns the settings with the title as it will be shown.
    pub fn checked_settings(&self) -> Result<EventSettings, Refusal> {
        let EventSettings { title, kind, rules } = self.settings.clone();
        let is_in_range = rules.is_valid()
            && rules.format == Format::FreeForAll
            && self.starts_in.is_none_or(|seconds| seconds <= NewEvent::MAX_STARTS_IN)
            && !matches!(kind, EventKind::Arena { minutes } if minutes == 0 || minutes > EventKind::MAX_MINUTES);
        let title = clean_title(&title).ok_or(Refusal::BadTitle)?;
        if is_in_range { Ok(EventSettings { title, kind, rules }) } else { Err(Refusal::OutOfRange) }
    }
}

/// All of an event that never changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EventInfo {
    pub settings: EventSettings,
    pub starts_at: Option<Date>,
    /// The title of the club that keeps the event. Its code would let anyone at the event join it.
    pub club: Option<String>,
}
