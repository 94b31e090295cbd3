//! The program's part in an event, from its entry to the end.

use std::io;
use std::time::Duration;

use tetris_net::event::{
    self, Basis, EntrantStatus, EventHello, EventSession, FixtureId, FromEvent, ToEvent,
};
use tetris_net::room::RoomPhase;
use tetris_net::{EventCode, Refusal};

use super::guest::Guest;
use super::room::Stay;
use crate::failure::Failure;
use crate::online::{Connection, Incoming};

/// How long a read of the event waits, during a match and between matches.
const WAIT_IN_MATCH: Duration = Duration::from_millis(1);
const WAIT: Duration = Duration::from_millis(100);

struct Entry {
    code: EventCode,
    connection: Connection,
    hello: EventHello,
    session: EventSession,
    stay: Option<(FixtureId, Stay)>,
}

pub fn play(guest: &mut Guest, code: &EventCode) -> Result<(), Failure> {
    let hello = EventHello { key: guest.key, organiser: None };
    let connection = Connection::open(&guest.site, event::path(code), &hello)?;
    let mut entry =
        Entry { code: code.clone(), connection, hello, session: EventSession::default(), stay: None };
    let outcome = entry.run(guest);
    // Nobody should be left waiting for a program that has gone.
    entry.connection.send(&ToEvent::Leave);
    outcome
}

impl Entry {
    fn run(&mut self, guest: &mut Guest) -> Result<(), Failure> {
        while !guest.is_done() {
            match self.connection.read(if self.stay.is_some() { WAIT_IN_MATCH } else { WAIT }, &self.hello)? {
                Incoming::Message(message) => self.receive(guest, message)?,
                Incoming::Lost => self.session.disconnect(),
                Incoming::Nothing => {}
            }
            self.play_fixture(guest)?;
            let (Some((event, own)), None) = (self.session.event.as_ref().zip(self.session.own), &self.stay)
            else {
                continue;
            };
            if event.entrants()[own].status == EntrantStatus::Removed {
                return Err(io::Error::other(Refusal::Barred).into());
            }
            if event.phase() == RoomPhase::Ended {
                let table = event.standings();
                let place = table.iter().find(|row| row.id == own).map_or(table.len(), |row| row.place);
                guest.tell(&format!("has place {place} of {}.", table.len()));
                break;
            }
            let wish = self.session.seek(event.kind().is_arena());
            wish.iter().for_each(|wish| self.connection.send(wish));
        }
        Ok(())
    }

    fn receive(&mut self, guest: &Guest, message: FromEvent) -> Result<(), Failure> {
        use Refusal::{Closing, NoDatabase, Silent, TooFast, Unread};
        let is_new = self.session.own.is_none();
        match &message {
            FromEvent::Refused(Closing | Silent | TooFast | Unread) => {}
            FromEvent::Refused(NoDatabase) if !is_new => {}
            FromEvent::Refused(refusal) if refusal.is_fatal() && *refusal != Refusal::NoSuchEvent => {
                return Err(io::Error::other(*refusal).into());
            }
            FromEvent::Refused(refusal) => return Err(Failure::bad_input(refusal)),
            FromEvent::Welcome(welcome) if !welcome.info.settings.rules.game_type.suits_bots() => {
                return Err(Failure::bad_input(Refusal::NoBotForGame));
            }
            FromEvent::Welcome(_) if is_new => {
                self.connection.send(&ToEvent::Enter { name: guest.name.clone(), is_program: true })
            }
            FromEvent::Changed(_, Some(_)) if is_new => {
                guest.tell("is in the event, and will play each of its matches.")
            }
            _ => {}
        }
        self.session.receive(message, guest.now()).iter().for_each(|answer| self.connection.send(answer));
        Ok(())
    }

    /// A room is left once its fixture is decided and, if that was by a match, the match has been reported.
    fn play_fixture(&mut self, guest: &mut Guest) -> Result<(), Failure> {
        if let Some((id, stay)) = &mut self.stay {
            let is_closed = stay.step(guest)? == Some(Refusal::NoShow);
            let outcome =
                self.session.event.as_ref().and_then(|event| event.fixtures().get(*id)?.outcome.as_ref());
            if outcome.is_some_and(|outcome| {
                is_closed || stay.has_result() || !matches!(outcome.basis, Basis::Played(..))
            }) {
                self.stay = None;
            }
        } else if let Some(id) = self.session.fixture() {
            self.stay = Some((id, Stay::new(guest, &self.code.room(id))?));
        }
        Ok(())
    }
}
