//! Takes a room's match from stage to stage.

use rand::RngExt;
use tetris_net::MatchId;
use tetris_net::room::{FromRoom, MatchResult, MemberKind};

use super::member::Member;
use super::state::{Room, Stage};
use crate::output::{MatchClaim, RoomOutput};
use crate::report::MatchReport;
use crate::server_match::{Participant, ServerMatch};
use crate::types::ServerTime;

/// How long a round's last boards stay in view.
const BETWEEN_ROUNDS_MS: ServerTime = 1600;
/// How long the end of a match waits for the database.
const STORE_TIMEOUT_MS: ServerTime = 4000;

impl Room {
    pub(super) fn advance_match(&mut self, now: ServerTime) {
        if matches!(self.stage, Stage::Round) {
            self.advance_round(now);
        }
        let is_over = self.is_closing || self.latest_match.as_ref().is_some_and(ServerMatch::is_over);
        match self.stage {
            Stage::Waiting | Stage::Ended(_) if self.can_begin_match() => self.propose_match(now),
            Stage::BetweenRounds(_) if is_over => self.end_match(now),
            Stage::BetweenRounds(due) if now >= due => self.begin_round(now),
            Stage::Storing(_, due) if now >= due => self.announce_end(),
            _ => {}
        }
        if let (Stage::Round, Some(latest_match)) = (&self.stage, &mut self.latest_match) {
            self.output.extend(latest_match.round.take_bot_tasks().map(Box::new).map(RoomOutput::Think));
        }
    }

    pub(super) fn can_begin_match(&self) -> bool {
        let seats = || self.members.iter().filter(|member| member.holds_seat());
        let has_player = seats().any(|member| !matches!(member.kind, MemberKind::Bot(_)));
        let is_free = !self.is_closing && self.claim.is_none();
        is_free && has_player && seats().count() >= 2 && seats().all(Member::can_begin)
    }

    /// Only the server knows whether a player is in a rated match elsewhere, so such a match waits for its word.
    fn propose_match(&mut self, now: ServerTime) {
        let id = MatchId::new(|| self.id_random.random());
        match self.pair().map(|pair| pair.each_ref().map(|player| player.key)) {
            Some(players) => {
                self.claim = Some(id.clone());
                self.output.push(RoomOutput::Claim(MatchClaim { id, players }));
            }
            None => self.begin_match(id, now),
        }
    }

    pub(super) fn begin_match(&mut self, id: MatchId, now: ServerTime) {
        self.members.retain(|member| member.holds_seat() || !member.is_seated);
        let mut participants = Vec::new();
        for member in &mut self.members {
            (member.board, member.is_ready) = (member.is_seated.then_some(participants.len() as u8), false);
            participants.extend(member.is_seated.then(|| member.as_participant()));
        }
        self.epochs += 1;
        self.latest_match =
            Some(ServerMatch::new(id, participants, self.rules, self.epochs, now, &mut self.random));
        self.announce_round();
    }

    fn begin_round(&mut self, now: ServerTime) {
        self.epochs += 1;
        if let Some(latest_match) = &mut self.latest_match {
            latest_match.begin_round(self.epochs, now, &mut self.random);
        }
        self.announce_round();
    }

    fn announce_round(&mut self) {
        (self.stage, self.lobby_changed) = (Stage::Round, true);
        self.broadcast_lobby();
        self.members.iter_mut().for_each(|member| (member.needs_snapshot, member.next_snapshot) = (true, 0));
    }

    fn advance_round(&mut self, now: ServerTime) {
        let Some(latest_match) = &mut self.latest_match else { return };
        latest_match.round.advance(now, &mut self.random);
        let end = latest_match.round.decided_at();
        self.relay(end.is_some());
        let Some(end) = end else { return };
        // The result refers to the boards that the members have, so anyone who lacks them is sent them first.
        self.members.iter_mut().for_each(|member| member.next_snapshot = 0);
        self.broadcast_lobby();
        self.send_snapshots(now);
        let Some(latest_match) = &mut self.latest_match else { return };
        self.output.push(RoomOutput::RoundOver(latest_match.round.garbage_totals()));
        let result = latest_match.round.end_at(end);
        latest_match.record_round(&result);
        self.send_to_all(FromRoom::Over(result));
        (self.stage, self.lobby_changed) = (Stage::BetweenRounds(now + BETWEEN_ROUNDS_MS), true);
    }

    fn end_match(&mut self, now: ServerTime) {
        let Some(latest_match) = &mut self.latest_match else { return };
        let record = latest_match.finish().and_then(|record| record.encode().ok()).unwrap_or_default();
        let winner = latest_match.winner();
        let player = |participant: &Participant| Some((participant.key?, participant.name.clone()));
        self.output.push(RoomOutput::Store(MatchReport {
            id: latest_match.id.clone(),
            record: record.clone(),
            players: latest_match.participants.iter().map(player).collect(),
            winner,
            is_rated: self.pair.is_some() && latest_match.was_contested(),
            duration_ms: (now - latest_match.began) as u32,
        }));
        self.stage = Stage::Storing(
            MatchResult { winner, record, id: None, ratings: Vec::new() },
            now + STORE_TIMEOUT_MS,
        );
    }

    pub(super) fn apply_stored(&mut self, id: &MatchId, ratings: Option<Vec<(u16, u16)>>) {
        let (Stage::Storing(finished, _) | Stage::Ended(finished)) = &mut self.stage else { return };
        let Some(latest_match) = self.latest_match.as_ref().filter(|latest_match| latest_match.id == *id)
        else {
            return;
        };
        (finished.id, finished.ratings) = (ratings.as_ref().map(|_| id.clone()), ratings.unwrap_or_default());
        for (participant, change) in latest_match.participants.iter().zip(&mut finished.ratings) {
            let Some(key) = participant.key else {
                *change = (0, 0);
                continue;
            };
            let paired = self.pair.iter_mut().flat_map(|pair| &mut pair.players);
            paired.filter(|player| player.key == key).for_each(|player| player.rating = change.1);
            let members = self.members.iter_mut().filter(|member| member.key() == Some(key));
            members.for_each(|member| member.rating = Some(change.1));
        }
        self.announce_end();
    }

    fn announce_end(&mut self) {
        if let Stage::Storing(finished, _) | Stage::Ended(finished) = &self.stage {
            let finished = finished.clone();
            (self.stage, self.lobby_changed) = (Stage::Ended(finished.clone()), true);
            self.broadcast_lobby();
            self.send_to_all(FromRoom::Finished(Box::new(finished)));
        }
    }
}
