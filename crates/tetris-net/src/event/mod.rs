//! An event: an arena or a knockout.
//!
//! An event is its settings and a log of changes. The database keeps that log and every client is sent it, so a
//! restarted server, a second server and the page all work out the same table from it.

mod bracket;
mod log;
mod messages;
mod session;
mod settings;
mod standings;
mod state;

pub use self::bracket::{Bracket, Occupant, Section, Slot};
pub use self::log::{Basis, Change, Date, EntrantId, FixtureId, LogEntry, Outcome};
pub use self::messages::{EventHello, FromEvent, ToEvent, Welcome, path};
pub use self::session::EventSession;
pub use self::settings::{EventInfo, EventKind, EventSettings, FIXTURE_WAIT_MS, MAX_ENTRANTS, NewEvent};
pub use self::standings::Standing;
pub use self::state::{Entrant, EntrantStatus, Event, Fixture};
