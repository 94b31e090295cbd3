//! What every request can reach.

use std::sync::Arc;

use crate::events::Events;
use crate::limits::Limits;
use crate::matchmaking::Matchmaker;
use crate::rooms::Rooms;
use crate::services::Services;

pub struct AppState {
    pub services: Arc<Services>,
    pub limits: Arc<Limits>,
    pub rooms: Arc<Rooms>,
    pub events: Arc<Events>,
    pub matchmaker: Arc<Matchmaker>,
    /// The port on which the server listens.
    pub port: u16,
}
