//! A client's side of an event.

use super::log::{Date, EntrantId, FixtureId};
use super::messages::{FromEvent, ToEvent, Welcome};
use super::state::Event;

/// Every `now` is in ms, and may come from any steady clock.
#[derive(Default)]
pub struct EventSession {
    /// It is kept while the connection is lost.
    pub event: Option<Event>,
    pub own: Option<EntrantId>,
    pub is_organiser: bool,
    /// The welcome of a new connection, until the log has come too.
    welcome: Option<Box<Welcome>>,
    /// The server's date when the caller's clock was at 0.
    epoch: f64,
    is_connected: bool,
    /// Whether the server takes the player to be seeking.
    is_seeking: bool,
}

impl EventSession {
    pub fn is_connected(&self) -> bool {
        self.is_connected
    }

    pub fn disconnect(&mut self) {
        (self.is_connected, self.is_seeking) = (false, false);
    }

    /// Handles a message, and returns the answer that it needs.
    pub fn receive(&mut self, message: FromEvent, now: f64) -> Option<ToEvent> {
        match message {
            FromEvent::Refused(_) => {}
            FromEvent::Ping => return Some(ToEvent::Pong),
            FromEvent::Welcome(welcome) => {
                (self.epoch, self.is_organiser) = (welcome.date as f64 - now, welcome.is_organiser);
                self.welcome = Some(welcome);
            }
            FromEvent::Changed(entries, own) => {
                let before = self.latest_fixture();
                if let Some(welcome) = self.welcome.take() {
                    (self.event, self.is_connected) = (Some(Event::new(welcome.info)), true);
                }
                let event = self.event.as_mut()?;
                entries.iter().for_each(|entry| event.apply(entry));
                self.own = own.filter(|&own| own < event.entrants().len());
                self.is_seeking &= self.latest_fixture() == before;
            }
        }
        None
    }

    /// The server's date at this moment.
    pub fn date(&self, now: f64) -> Date {
        (self.epoch + now) as Date
    }

    pub fn latest_fixture(&self) -> Option<FixtureId> {
        self.event.as_ref()?.entrants()[self.own?].latest
    }

    /// The fixture that the player should be at.
    pub fn fixture(&self) -> Option<FixtureId> {
        self.event.as_ref()?.open_fixture_of(self.own?)
    }

    /// Takes whether the player wants an opponent, and returns the message that says so, if the server does not know.
    pub fn seek(&mut self, is_wanted: bool) -> Option<ToEvent> {
        let is_seeking = is_wanted && self.is_connected && self.own.is_some() && self.fixture().is_none();
        (std::mem::replace(&mut self.is_seeking, is_seeking) != is_seeking)
            .then_some(ToEvent::Seek(is_seeking))
    }
}
