//! What members are sent to keep them up to date: pings, lobbies, snapshots and each other's input.

use tetris_net::Format;
use tetris_net::room::{FromRoom, Lobby, Ping, RoundSnapshot};
use tetris_net::wire::PING_INTERVAL_MS;

use super::member::{Member, Status};
use super::state::{Room, Stage};
use crate::output::RoomOutput;
use crate::server_match::ServerMatch;
use crate::types::{ConnectionId, ServerTime};

/// After a burst, lobbies are sent only this often, so that no member can flood the others with them.
const LOBBY_INTERVAL_MS: ServerTime = 250;
const LOBBY_BURST_MS: ServerTime = 20 * LOBBY_INTERVAL_MS;
/// One member is sent a snapshot at most this often, and a large one less often still.
const SNAPSHOT_INTERVAL_MS: ServerTime = 500;
const SNAPSHOT_BYTES_PER_MS: usize = 100;
/// Among more than two boards, input gathers for this long. Each member then gets one message, not one for each board.
const RELAY_DELAY_MS: ServerTime = 200;
/// Players who hear each other's input know that they are connected, and need a ping only to measure their delay.
const PING_IN_PLAY_MS: ServerTime = 10_000;

impl Room {
    pub(super) fn ping(&mut self, now: ServerTime) {
        let round = self
            .latest_match
            .as_ref()
            .filter(|_| matches!(self.stage, Stage::Round))
            .map(|latest_match| &latest_match.round);
        let is_in_play = |member: &Member| {
            let is_heard = matches!(member.status, Status::Connected(_, last) if now < last + ServerTime::from(PING_INTERVAL_MS));
            is_heard
                && round
                    .zip(member.board)
                    .is_some_and(|(round, board)| round.boards[usize::from(board)].is_standing())
        };
        if now < self.pinged_at + PING_IN_PLAY_MS
            && self.members.len() > 1
            && self.members.iter().all(is_in_play)
        {
            return;
        }
        self.pinged_at = now;
        let clock = round.map(|round| round.clock(now) as i32);
        let delays =
            self.members.iter().filter(|member| member.is_seated).map(|member| member.delay).collect();
        self.send_to_all(FromRoom::Ping(Ping { stamp: now as u16, clock, delays }));
    }

    pub(super) fn next_lobby(&self) -> ServerTime {
        self.lobby_quota.saturating_sub(LOBBY_BURST_MS)
    }

    pub(super) fn broadcast_lobby_if_due(&mut self, now: ServerTime) {
        if self.lobby_changed && (now >= self.next_lobby() || self.announced_phase != self.phase()) {
            self.lobby_quota = self.lobby_quota.max(now) + LOBBY_INTERVAL_MS;
            self.broadcast_lobby();
        }
    }

    pub(super) fn broadcast_lobby(&mut self) {
        if std::mem::take(&mut self.lobby_changed) {
            self.announced_phase = self.phase();
            (0..self.members.len()).for_each(|index| self.send_lobby(index));
        }
    }

    /// During a match, players are not sent the list of spectators, which would only use up their bandwidth.
    pub(super) fn send_lobby(&mut self, index: usize) {
        let (receiver, phase) = (&self.members[index], self.phase());
        let Some(connection) = receiver.connection() else { return };
        let queue = if self.rules.format == Format::WinnerStays { self.queue() } else { Vec::new() };
        let list = |is_seated: bool| {
            let members = self.members.iter().enumerate().filter(|(_, member)| member.is_seated == is_seated);
            let place = |index| queue.iter().position(|&other| other == index).map(|place| place as u8);
            members.map(|(index, member)| member.describe(self.latest_match.as_ref(), place(index))).collect()
        };
        let lobby = Lobby {
            server_run: self.server_run,
            phase,
            rules: self.rules,
            kind: self.kind(),
            seats: list(true),
            spectators: if self.is_in_match(receiver) { Vec::new() } else { list(false) },
            you: receiver.id,
            host: self.host().map(|host| host.id),
        };
        self.send(connection, FromRoom::Lobby(Box::new(lobby)));
    }

    /// The connections of those who have the round, and whose board, if they have one, is accepted.
    fn audience(members: &[Member], accepts: impl Fn(Option<u8>) -> bool) -> Vec<ConnectionId> {
        let members = members.iter().filter(|member| !member.needs_snapshot && accepts(member.board));
        members.filter_map(Member::connection).collect()
    }

    /// Sends each board's attacks to its player, and its new input to everyone else if that is due.
    pub(super) fn relay(&mut self, now: ServerTime) {
        let Some(ServerMatch { round, .. }) = &mut self.latest_match else { return };
        for (index, board) in (0..).zip(&mut round.boards) {
            while let Some(attack) = board.take_unsent_attack() {
                let player = Room::audience(&self.members, |own| own == Some(index));
                self.output.push(RoomOutput::Send(player, FromRoom::Attack(attack)));
            }
        }
        if round.boards.len() <= 2 || now >= *self.next_relay.get_or_insert(now + RELAY_DELAY_MS) {
            self.relay_input(false);
        }
    }

    pub(super) fn relay_input(&mut self, is_urgent: bool) {
        let Some(ServerMatch { round, .. }) = &mut self.latest_match else { return };
        self.next_relay = None;
        let boards = (0..).zip(&mut round.boards);
        let played: Vec<_> =
            boards.filter_map(|(index, board)| Some((index, board.take_unrelayed(is_urgent)?))).collect();
        if !played.is_empty() {
            let others =
                Room::audience(&self.members, |own| played.iter().any(|&(board, _)| Some(board) != own));
            self.output.push(RoomOutput::Send(others, FromRoom::Played(played)));
        }
    }

    pub(super) fn is_due_snapshot(&self, member: &Member) -> bool {
        let Some(ServerMatch { round, .. }) =
            self.latest_match.as_ref().filter(|_| member.connection().is_some())
        else {
            return false;
        };
        let board =
            member.board.filter(|_| round.result.is_none()).map(|board| &round.boards[usize::from(board)]);
        member.needs_snapshot || board.is_some_and(|board| board.needs_resync)
    }

    pub(super) fn send_snapshots(&mut self, now: ServerTime) {
        let mut games = None;
        for index in 0..self.members.len() {
            if !self.is_due_snapshot(&self.members[index]) || now < self.members[index].next_snapshot {
                continue;
            }
            if games.is_none() && matches!(self.stage, Stage::Round) {
                // Relay first, or input that the snapshot already holds would be sent again after it.
                self.relay_input(false);
            }
            let member = &mut self.members[index];
            let (Some(latest_match), Some(connection)) = (&mut self.latest_match, member.connection()) else {
                continue;
            };
            let boards: Vec<String> = games.get_or_insert_with(|| latest_match.games()).clone();
            let wait = SNAPSHOT_INTERVAL_MS
                + (boards.iter().map(String::len).sum::<usize>() / SNAPSHOT_BYTES_PER_MS) as ServerTime;
            (member.needs_snapshot, member.next_snapshot) = (false, now + wait);
            let snapshot = RoundSnapshot {
                number: latest_match.round_number(),
                clock: latest_match.round.clock(now).min(i32::MAX.into()) as i32,
                boards,
                terms: latest_match.round.boards.iter().map(|board| board.terms).collect(),
                own: member
                    .board
                    .map(usize::from)
                    .map(|board| latest_match.round.boards[board].resume_point(board, &mut self.epochs)),
                result: latest_match.round.result.clone(),
            };
            self.send(connection, FromRoom::Round(Box::new(snapshot)));
        }
    }
}
