//! The program's stay in one room.

use std::io;
use std::time::Duration;

use tetris_net::room::{self, FromRoom, Lobby, RoomHello, RoomKind, RoomPhase, ToRoom};
use tetris_net::{Client, Refusal, RoomCode, Session};

use super::guest::Guest;
use crate::failure::Failure;
use crate::online::{Connection, Incoming, new_secret};

/// A read waits only this long, so that the bot's game keeps moving between messages.
const WAIT: Duration = Duration::from_millis(5);

/// It leaves the room when it is dropped.
pub struct Stay {
    connection: Connection,
    client: Client,
}

fn hello(guest: &Guest) -> Result<RoomHello, Failure> {
    Ok(RoomHello { is_program: true, ..RoomHello::new(new_secret()?, guest.key, guest.name.clone()) })
}

pub fn play(guest: &mut Guest, code: &RoomCode) -> Result<(), Failure> {
    let hello = hello(guest)?;
    let connection = Connection::open(&guest.site, room::path(code), &hello)?;
    let mut stay = Stay { connection, client: Client::new(Session::new(hello)) };
    while !guest.is_done() {
        match stay.step(guest)? {
            // After these refusals, the bot carries on over a new connection.
            None | Some(Refusal::Silent | Refusal::Unread | Refusal::WrongToken | Refusal::Restarted) => {}
            Some(refusal) => return Err(io::Error::other(refusal).into()),
        }
    }
    Ok(())
}

impl Stay {
    pub fn new(guest: &Guest, code: &RoomCode) -> Result<Stay, Failure> {
        let client = Client::new(Session::new(hello(guest)?));
        Ok(Stay { connection: Connection::new(&guest.site, room::path(code)), client })
    }

    pub fn has_result(&self) -> bool {
        self.client.session.finished.is_some()
    }

    /// Reads a message and plays on. Returns the refusal with which the room has closed the connection, if it has.
    pub fn step(&mut self, guest: &mut Guest) -> Result<Option<Refusal>, Failure> {
        let mut refusal = None;
        match self.connection.read(WAIT, &self.client.session.hello)? {
            Incoming::Message(message) => {
                if let FromRoom::Refused(own) = message {
                    refusal = own.is_fatal().then_some(own);
                }
                self.receive(guest, message)?;
            }
            Incoming::Lost => self.client.session.disconnect(),
            Incoming::Nothing => {}
        }
        let round = self.client.session.round.as_ref();
        let starts_late =
            round.is_some_and(|round| (round.own().unwrap_or(0) + round.number as usize).is_multiple_of(2));
        if let Some(game) = self.client.game(guest.now()).filter(|game| game.state().modern().is_some()) {
            guest.player.play(game, starts_late)?;
        }
        self.client.poll(guest.now()).iter().for_each(|message| self.connection.send(message));
        Ok(refusal)
    }

    fn receive(&mut self, guest: &mut Guest, message: FromRoom) -> Result<(), Failure> {
        match (&message, &self.client.session.lobby) {
            (FromRoom::Lobby(lobby), None) if lobby.kind == RoomKind::Friends => {
                guest.tell("is in the room, and will play when everyone is ready.")
            }
            (FromRoom::Finished(finished), Some(lobby)) => guest.report(lobby, finished)?,
            _ => {}
        }
        let lobby = if let FromRoom::Lobby(lobby) = &message { Some(lobby.clone()) } else { None };
        if self.client.receive(message, guest.now()) {
            guest.player.reset();
        }
        lobby.map_or(Ok(()), |lobby| self.get_ready(guest, &lobby))
    }

    fn get_ready(&mut self, guest: &mut Guest, lobby: &Lobby) -> Result<(), Failure> {
        let (session, can_play) = (&mut self.client.session, lobby.rules.game_type.suits_bots());
        if can_play {
            guest.player.follow_rules(lobby.rules)?;
        }
        // A match's result arrives just after its lobby. If that match is the last, the bot must not ask for a rematch.
        let is_last =
            lobby.phase == RoomPhase::Ended && session.finished.is_none() && guest.matches_left == Some(1);
        match lobby.own_seat().map(|seat| &lobby.seats[seat]) {
            _ if lobby.phase == RoomPhase::Playing => {}
            Some(_) if !can_play => session.send(ToRoom::Sit(false)),
            None if can_play && lobby.has_free_seat() => session.send(ToRoom::Sit(true)),
            Some(own) if !(own.is_ready || is_last && own.board.is_some()) => {
                session.send(ToRoom::Ready(true))
            }
            _ => {}
        }
        Ok(())
    }
}

impl Drop for Stay {
    fn drop(&mut self) {
        self.connection.send(&ToRoom::Leave);
    }
}
