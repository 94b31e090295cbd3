//! Who is in the room and who has a seat. A seat is held for a while after its connection is lost.

use tetris_core::modern::Kicks;
use tetris_net::room::{FromRoom, MAX_SEATS, MemberKind, RoomHello, RoomKind, RoomPhase};
use tetris_net::wire::TIMEOUT_MS;
use tetris_net::{Format, Refusal, clean_name, clean_program_name};

use super::member::{Member, Status};
use super::state::Room;
use crate::output::RoomOutput;
use crate::secret_hash::SecretHash;
use crate::types::{ConnectionId, ServerTime};

const MAX_MEMBERS: usize = 128;
const MAX_BANNED: usize = 200;
/// How long the seat of a disconnected player is held during a match, and outside one.
const HOLD_IN_PLAY_MS: ServerTime = 60_000;
const HOLD_MS: ServerTime = 20_000;
/// A seat is held longer while nobody else is there, as when the host has switched apps to send the link.
pub(super) const HOLD_ALONE_MS: ServerTime = 10 * 60_000;

impl Room {
    pub(super) fn attach(&mut self, index: usize, connection: ConnectionId, now: ServerTime) {
        // The longer hold of an empty room ends now, so those who are away get the usual time to come back.
        if self.phase() != RoomPhase::Playing
            && self.members.iter().all(|member| member.connection().is_none())
        {
            for member in self.members.iter_mut().filter(|member| member.is_client()) {
                member.status = Status::Away(now);
            }
        }
        let member = &mut self.members[index];
        (member.status, member.needs_snapshot, member.next_snapshot) =
            (Status::Connected(connection, now), true, 0);
        self.lobby_changed = true;
        self.send_lobby(index);
    }

    /// Gives a timed-out player's seat to their other tab. They may have opened the room again before the
    /// lost connection was noticed, and been made a spectator.
    fn hand_to_other_tab(&mut self, id: u32, now: ServerTime) {
        let Some(key) =
            self.members.iter().find(|member| member.id == id && member.is_seated).map(Member::key)
        else {
            return;
        };
        let is_other =
            |member: &Member| !member.is_seated && member.key() == key && member.connection().is_some();
        let Some(other) = self.members.iter().position(is_other).map(|index| self.members.remove(index))
        else {
            return;
        };
        if let Some((index, connection)) =
            self.members.iter().position(|member| member.id == id).zip(other.connection())
        {
            self.members[index].secrets = other.secrets;
            self.attach(index, connection, now);
        }
    }

    /// Finds the member whom a hello belongs to, or adds a new one, and returns their index.
    pub(super) fn admit(&mut self, hello: &RoomHello) -> Result<usize, Refusal> {
        let (token, key) = (SecretHash::of(hello.token), SecretHash::of(hello.key));
        let kind = if hello.is_program { MemberKind::Program } else { MemberKind::Person };
        // In an event, a player has the name that is in its table.
        let entered = self
            .pair()
            .filter(|_| self.kind() == RoomKind::Fixture)
            .into_iter()
            .flatten()
            .find(|own| own.key == key);
        let name =
            entered.map_or_else(|| self.checked_name(&hello.name, kind), |own| Ok(own.name.clone()))?;
        let is_entered = entered.is_some();
        if self.banned.contains(&token) || self.banned.contains(&key) {
            return Err(Refusal::Removed);
        }
        let by_token = |member: &Member| member.is_client() && member.secrets == Some((token, key));
        // A tab that was closed has lost its token, so the player's key also gets the seat back.
        let by_key = |member: &Member| matches!(member.status, Status::Away(_)) && member.key() == Some(key);
        // A player who has left or timed out can come back to see the result of their match.
        let is_back = |member: &Member| {
            member.status == Status::Gone && member.key() == Some(key) && self.phase() == RoomPhase::Ended
        };
        let find = |is_own: &dyn Fn(&Member) -> bool| self.members.iter().position(is_own);
        if let Some(index) =
            find(&by_token).or(find(&by_key).or(find(&is_back)).filter(|_| hello.resumes.is_none()))
        {
            self.members[index].secrets = Some((token, key));
            return Ok(index);
        }
        match hello.resumes {
            Some(server_run) if server_run == self.server_run => return Err(Refusal::WrongToken),
            Some(_) => return Err(Refusal::Restarted),
            None if self.is_closing => return Err(Refusal::Closing),
            // Spectators must not be able to keep a player out of their own match.
            None if is_entered && self.members.iter().all(|member| member.key() != Some(key)) => {}
            None if self.members.len() >= MAX_MEMBERS => return Err(Refusal::RoomFull),
            None => {}
        }
        let member = self.add_member(name, kind);
        member.secrets = Some((token, key));
        member.kicks = if hello.has_plus_kicks { Kicks::SrsPlus } else { Kicks::Srs };
        if !hello.is_spectator {
            // Someone who cannot have a seat becomes a spectator.
            _ = self.seat(self.last_id);
        }
        if self.former_host.take_if(|(host, _)| *host == key && kind == MemberKind::Person).is_some() {
            self.settled_host = Some(self.last_id);
        }
        Ok(self.members.len() - 1)
    }

    /// Returns a typed name as it will be shown. A program may call itself a bot, except where a match could put that
    /// name on the ladder, which does not mark programs.
    pub(super) fn checked_name(&self, typed: &str, kind: MemberKind) -> Result<String, Refusal> {
        let may_be_bot = kind == MemberKind::Program && self.kind() != RoomKind::QuickMatch;
        let name = if may_be_bot { clean_program_name(typed) } else { clean_name(typed) };
        name.ok_or(Refusal::BadName)
    }

    pub(super) fn add_member(&mut self, name: String, kind: MemberKind) -> &mut Member {
        self.last_id += 1;
        self.members.push_mut(Member::new(self.last_id, name, kind))
    }

    /// Where the winner stays on, anyone may join the queue during a match.
    pub(super) fn check_free_seat(&self) -> Result<(), Refusal> {
        if self.rules.format != Format::WinnerStays {
            self.check_not_in_play()?;
        }
        if self.members.iter().filter(|member| member.holds_seat()).count() < MAX_SEATS {
            Ok(())
        } else {
            Err(Refusal::NoSeat)
        }
    }

    pub(super) fn check_not_in_play(&self) -> Result<(), Refusal> {
        if self.phase() == RoomPhase::Playing { Err(Refusal::InPlay) } else { Ok(()) }
    }

    pub(super) fn seat(&mut self, id: u32) -> Result<(), Refusal> {
        self.check_free_seat()?;
        let key = self.members.iter().find(|member| member.id == id).and_then(Member::key);
        let is_taken = self.members.iter().any(|member| member.holds_seat() && member.key() == key);
        let player = self.pair().map(|pair| pair.iter().find(|player| Some(player.key) == key && !is_taken));
        let rating =
            player.map(|player| player.ok_or(Refusal::NoSeat)).transpose()?.map(|player| player.rating);
        let (is_expected, is_playing) = (self.is_pairing_unused(), self.is_playing());
        let rating = rating.filter(|_| self.kind() == RoomKind::QuickMatch);
        self.members.retain(|member| is_playing || member.status != Status::Gone);
        if let Some(index) = self.members.iter().position(|member| member.id == id) {
            let member = &mut self.members[index];
            (member.is_seated, member.is_ready, member.rating) = (true, is_expected, rating);
            self.send_to_back(index);
            self.assign_team(index);
        }
        Ok(())
    }

    pub(super) fn seated_mut(&mut self, id: u32) -> Result<&mut Member, Refusal> {
        self.members
            .iter_mut()
            .find(|member| member.id == id && member.holds_seat())
            .ok_or(Refusal::NotSeated)
    }

    pub(super) fn detach(&mut self, connection: ConnectionId, now: ServerTime) {
        if let Some(index) = self.find(connection) {
            (self.members[index].status, self.lobby_changed) = (Status::Away(now), true);
            // Otherwise a reconnection, at which the player may not be looking, could begin a rated match.
            self.members[index].is_ready &= self.pair.is_none() || self.is_pairing_unused();
        }
    }

    pub fn refuse(&mut self, connection: ConnectionId, refusal: Refusal, now: ServerTime) {
        self.send(connection, FromRoom::Refused(refusal));
        if refusal.is_fatal() {
            self.output.push(RoomOutput::Close(connection));
            self.detach(connection, now);
        }
    }

    /// Takes a member out of the room. If they played in the latest match, they stay listed with it.
    pub(super) fn remove_member(&mut self, index: usize) {
        let is_in_play = self.phase() == RoomPhase::Playing;
        let member = &mut self.members[index];
        self.output.extend(member.connection().map(RoomOutput::Close));
        (member.status, member.is_ready, self.lobby_changed) = (Status::Gone, false, true);
        match self.latest_match.as_mut().zip(member.board).filter(|_| member.is_seated) {
            Some((latest_match, board)) if is_in_play => latest_match.withdraw(board.into()),
            Some(_) => {}
            None => _ = self.members.remove(index),
        }
    }

    /// Removes a member for good, along with their other tabs, unless those are the host's own.
    pub(super) fn ban(&mut self, index: usize, host_key: Option<SecretHash>) {
        let (id, (token, key)) = (self.members[index].id, self.members[index].secrets.unzip());
        let key = key.filter(|&key| Some(key) != host_key);
        self.banned.extend(token.into_iter().chain(key));
        self.banned.drain(..self.banned.len().saturating_sub(MAX_BANNED));
        for index in (0..self.members.len()).rev() {
            let member = &self.members[index];
            let is_other_tab = key.is_some() && member.key() == key && !self.is_in_match(member);
            if member.id == id || is_other_tab {
                member
                    .connection()
                    .into_iter()
                    .for_each(|connection| self.send(connection, FromRoom::Refused(Refusal::Removed)));
                self.remove_member(index);
            }
        }
    }

    pub(super) fn disconnect_all(&mut self, refusal: Refusal) {
        self.send_to_all(FromRoom::Refused(refusal));
        self.output
            .extend(self.members.drain(..).filter_map(|member| member.connection()).map(RoomOutput::Close));
    }

    pub(super) fn check_timeouts(&mut self, now: ServerTime) {
        let hold = match self.phase() {
            RoomPhase::Playing => HOLD_IN_PLAY_MS,
            _ if self.members.iter().any(|member| member.connection().is_some()) => HOLD_MS,
            _ => HOLD_ALONE_MS,
        };
        let mut silent = Vec::new();
        for index in (0..self.members.len()).rev() {
            match self.members[index].status {
                Status::Connected(connection, last_message)
                    if now >= last_message + ServerTime::from(TIMEOUT_MS) =>
                {
                    silent.push(self.members[index].id);
                    self.refuse(connection, Refusal::Silent, now);
                }
                Status::Away(since) if now >= since + hold => self.remove_member(index),
                _ => {}
            }
        }
        silent.into_iter().for_each(|id| self.hand_to_other_tab(id, now));
        self.former_host.take_if(|(_, until)| now >= *until);
    }
}
