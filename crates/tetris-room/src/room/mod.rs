//! A room. The server passes in connections, messages and the time through the methods here, and then
//! collects what it must do from [`Room::take_output`].
//!
//! Each module uses only those after it: `commands`, `hosting`, `bots`, `deletion`, `paired`, `settings`,
//! `membership`, `play`, `broadcast`, `lineup`, `state`, `member`.

mod bots;
mod broadcast;
mod commands;
mod deletion;
mod hosting;
mod lineup;
mod member;
mod membership;
mod paired;
mod play;
mod settings;
mod state;

use std::panic::{AssertUnwindSafe, catch_unwind};

use tetris_net::room::{FromRoom, RoomHello, RoomPhase, ToRoom};
use tetris_net::wire::PING_INTERVAL_MS;
use tetris_net::{MatchId, Refusal};

use self::member::Status;
pub use self::settings::RoomSettings;
use self::state::Stage;
pub use self::state::{ArrangedFixture, Pairing, Room, RoomConfig};
use crate::secret_hash::SecretHash;
use crate::server_bot::BotMove;
use crate::types::{ConnectionId, ServerTime};

impl Room {
    pub fn connect(&mut self, connection: ConnectionId, hello: &RoomHello, now: ServerTime) {
        match self.admit(hello) {
            Ok(index) => {
                if let Some(earlier) = self.members[index].connection() {
                    self.refuse(earlier, Refusal::Replaced, now);
                }
                self.attach(index, connection, now);
            }
            Err(refusal) => self.refuse(connection, refusal, now),
        }
        self.advance(now);
        if let (Stage::Ended(finished), Some(_)) = (&self.stage, self.find(connection)) {
            self.send(connection, FromRoom::Finished(Box::new(finished.clone())));
        }
    }

    pub fn receive(&mut self, connection: ConnectionId, message: ToRoom, now: ServerTime) {
        let Some(index) = self.find(connection) else { return };
        self.members[index].status = Status::Connected(connection, now);
        let changes_lobby = !matches!(message, ToRoom::Input(_) | ToRoom::Pong(_) | ToRoom::Aim(_));
        match self.handle(index, message, now) {
            Ok(()) => self.lobby_changed |= changes_lobby,
            Err(refusal) => self.refuse(connection, refusal, now),
        }
        self.advance(now);
    }

    pub fn disconnect(&mut self, connection: ConnectionId, now: ServerTime) {
        // A room that was opened in two tabs must not keep a second seat that everyone waits for.
        let is_spare = |index: &usize| {
            let key = self.members[*index].key();
            let tabs = self
                .members
                .iter()
                .filter(|member| member.is_seated && member.connection().is_some() && member.key() == key);
            self.phase() == RoomPhase::Waiting && tabs.count() > 1
        };
        match self.find(connection).filter(is_spare) {
            Some(index) => self.remove_member(index),
            None => self.detach(connection, now),
        }
        self.advance(now);
    }

    /// Takes the database's answer to a report: each player's rating before and after, or `None` if it
    /// failed.
    pub fn stored(&mut self, id: &MatchId, ratings: Option<Vec<(u16, u16)>>, now: ServerTime) {
        self.apply_stored(id, ratings);
        self.advance(now);
    }

    /// Takes the database's answer to a claim: the players who are in another rated match, or `None` if it
    /// failed. With no such player, the claim has been granted.
    pub fn claimed(&mut self, busy: Option<&[SecretHash]>, now: ServerTime) {
        self.apply_claim(busy, now);
        self.advance(now);
    }

    pub fn bot_moved(&mut self, found: &BotMove, now: ServerTime) {
        if let Some(latest_match) = &mut self.latest_match {
            latest_match.round.receive_bot_move(found);
        }
        self.advance(now);
    }

    /// Removes a player who has deleted themselves, as if they had left, and forgets their name and rating.
    pub fn forget(&mut self, key: SecretHash, now: ServerTime) {
        self.remove_player(key);
        self.advance(now);
    }

    /// Makes a change, and returns false if that panicked. The room is then abandoned, with nothing stored, and
    /// its members are told that their match does not count.
    pub fn guard(&mut self, change: impl FnOnce(&mut Room)) -> bool {
        let has_panicked = catch_unwind(AssertUnwindSafe(|| change(self))).is_err();
        if has_panicked {
            (self.stage, self.latest_match, self.claim) = (Stage::Waiting, None, None);
            self.disconnect_all(Refusal::Restarted);
        }
        !has_panicked
    }

    /// Tells the room that the server is stopping. A round in play is finished, and no other begins.
    pub fn close(&mut self, now: ServerTime) {
        self.is_closing = true;
        self.advance(now);
    }

    /// The time at which [`Room::advance`] must next be called.
    pub fn next_due(&self) -> ServerTime {
        let own = match self.stage {
            Stage::Round => {
                let round = self.latest_match.as_ref().and_then(|latest_match| latest_match.round.next_due());
                round.into_iter().chain(self.next_relay).min()
            }
            Stage::BetweenRounds(due) | Stage::Storing(_, due) => Some(due),
            Stage::Waiting | Stage::Ended(_) => None,
        };
        let snapshots = self
            .members
            .iter()
            .filter(|member| self.is_due_snapshot(member))
            .map(|member| member.next_snapshot);
        snapshots
            .chain(own)
            .chain(self.lobby_changed.then(|| self.next_lobby()))
            .fold(self.next_ping, ServerTime::min)
    }

    /// Does whatever is due by `now`, and whatever follows from the messages so far.
    pub fn advance(&mut self, now: ServerTime) {
        let is_ping_due = now >= self.next_ping;
        if is_ping_due {
            self.next_ping = now + ServerTime::from(PING_INTERVAL_MS);
            self.check_timeouts(now);
        }
        if self.lobby_changed {
            self.settle_host();
        }
        self.check_no_show(now);
        self.advance_match(now);
        if self.is_closing && self.phase() != RoomPhase::Playing {
            self.broadcast_lobby();
            self.disconnect_all(Refusal::Closing);
        }
        self.broadcast_lobby_if_due(now);
        self.send_snapshots(now);
        if is_ping_due {
            self.ping(now);
        }
    }
}
