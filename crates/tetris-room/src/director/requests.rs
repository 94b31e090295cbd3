//! What an event's players and its organiser may ask for.

use tetris_core::Player;
use tetris_net::event::{
    Basis, Change, Date, EntrantId, EntrantStatus, LogEntry, MAX_ENTRANTS, Outcome, ToEvent,
};
use tetris_net::room::RoomPhase;
use tetris_net::{Refusal, clean_name, clean_program_name};

use super::{Client, Director, KeyedEntry};
use crate::types::{ConnectionId, require};

/// Those who have left keep their ids, so these two bound what coming and going can add to a log.
const MAX_EVER_ENTERED: usize = 4 * MAX_ENTRANTS;
const MAX_TIMES_ENTERED: usize = 30;

#[derive(Debug, PartialEq, Eq)]
pub enum Proposal {
    Nothing,
    Append(Box<KeyedEntry>),
    DeleteEvent,
}

impl Director {
    /// `rating` is the sender's, and matters only when they enter.
    pub fn request(
        &mut self,
        connection: ConnectionId,
        request: &ToEvent,
        rating: u16,
        now: Date,
    ) -> Result<Proposal, Refusal> {
        let Some(index) = self.clients.iter().position(|client| client.connection == connection) else {
            return Ok(Proposal::Nothing);
        };
        let client = &self.clients[index];
        let change = match *request {
            ToEvent::Pong => None,
            ToEvent::Seek(is_seeking) => {
                // A wish that has crossed a pairing is not one for the match after it.
                let is_free = client.entrant.is_some_and(|id| self.event.open_fixture_of(id).is_none());
                self.clients[index].seeking_since =
                    (is_seeking && is_free).then(|| client.seeking_since.unwrap_or(now));
                None
            }
            ToEvent::Enter { ref name, is_program } => self.enter(client, name, rating, is_program)?,
            ToEvent::Leave => {
                client.entrant.filter(|&id| self.event.is_in(id) && !self.has_ended()).map(Change::Left)
            }
            _ if !client.is_organiser => return Err(Refusal::NotOrganiser),
            ToEvent::Delete => return Ok(Proposal::DeleteEvent),
            _ if self.has_ended() => return Err(Refusal::EventOver),
            ToEvent::Start if self.event.phase() == RoomPhase::Playing => None,
            ToEvent::Start => {
                require(self.event.seeds().len() >= 2, Refusal::TooFewEntrants)?;
                Some(self.start())
            }
            ToEvent::End => Some(Change::Ended),
            ToEvent::Remove(id) => {
                let entrant = self.event.entrants().get(id).ok_or(Refusal::OutOfRange)?;
                (entrant.status != EntrantStatus::Removed).then_some(Change::Removed(id))
            }
            ToEvent::SetWinner(fixture, winner) => {
                require(winner < 2, Refusal::OutOfRange)?;
                require(self.event.may_rule_on(fixture), Refusal::AlreadyDecided)?;
                Some(Change::Decided(fixture, Outcome { winner: Some(winner), basis: Basis::Ruling }))
            }
        };
        let key = matches!(change, Some(Change::Entered { .. })).then_some(self.clients[index].key);
        let append =
            |change| Proposal::Append(Box::new(KeyedEntry { entry: LogEntry { at: now, change }, key }));
        Ok(change.map_or(Proposal::Nothing, append))
    }

    fn has_ended(&self) -> bool {
        self.event.phase() == RoomPhase::Ended
    }

    fn enter(
        &self,
        client: &Client,
        typed: &str,
        rating: u16,
        is_program: bool,
    ) -> Result<Option<Change>, Refusal> {
        let (entrants, id) = (self.event.entrants(), client.entrant.unwrap_or(self.event.entrants().len()));
        let name = if is_program { clean_program_name(typed) } else { clean_name(typed) };
        let (name, known) = (self.unique_name(&name.ok_or(Refusal::BadName)?, id), entrants.get(id));
        let is_in = known.is_some_and(|known| known.status == EntrantStatus::In);
        if is_in && known.is_some_and(|known| known.name == name) {
            return Ok(None);
        }
        require(!self.has_ended(), Refusal::EventOver)?;
        require(known.is_none_or(|known| known.status != EntrantStatus::Removed), Refusal::Barred)?;
        require(
            self.event.bracket().is_none_or(|bracket| bracket.seeds().contains(&id)),
            Refusal::EventBegun,
        )?;
        let has_room = is_in || self.event.seeds().len() < MAX_ENTRANTS && id < MAX_EVER_ENTERED;
        require(has_room, Refusal::EventFull)?;
        let is_own = |entry: &&LogEntry| matches!(entry.change, Change::Entered { id: own, .. } if own == id);
        require(self.log.iter().filter(is_own).count() < MAX_TIMES_ENTERED, Refusal::TooFast)?;
        Ok(Some(Change::Entered { id, name, rating, is_program }))
    }

    /// A table must tell its players apart, so a name that another entrant has is given a number.
    fn unique_name(&self, name: &str, id: EntrantId) -> String {
        let others = || self.event.entrants().iter().enumerate().filter(|&(other, _)| other != id);
        let numbered = |number: usize| {
            let suffix = format!(" {number}");
            name.chars().take(Player::MAX_NAME - suffix.len()).chain(suffix.chars()).collect()
        };
        let mut names = [name.to_owned()].into_iter().chain((2..).map(numbered));
        names.find(|name| others().all(|(_, other)| other.name != *name)).unwrap_or_default()
    }
}
