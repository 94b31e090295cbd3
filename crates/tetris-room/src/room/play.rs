//! Takes a room's match from stage to stage.

use rand::RngExt;
use tetris_net::MatchId;
use tetris_net::room::{FromRoom, MatchResult, MemberKind};

use super::member::Member;
use super::state::{Room, Stage};
use crate::output::{MatchReport, RoomOutput};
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
            Stage::Waiting | Stage::Ended(_) if !self.is_closing && self.all_are_ready() => {
                self.begin_match(now)
            }
            Stage::BetweenRounds(_) if is_over => self.end_match(now),
            Stage::BetweenRounds(due) if now >= due => self.begin_round(now),
            Stage::Storing(_, due) if now >= due => self.announce_end(),
            _ => {}
        }
    }

    fn all_are_ready(&self) -> bool {
        let seats = || self.members.iter().filter(|member| member.holds_seat());
        let has_player = seats().any(|member| !matches!(member.kind, MemberKind::Bot(_)));
        has_player && seats().count() >= 2 && seats().all(Member::can_begin)
    }

    fn begin_match(&mut self, now: ServerTime) {
        self.members.retain(|member| member.holds_seat() || !member.is_seated);
        let mut participants = Vec::new();
        for member in &mut self.members {
            (member.board, member.is_ready) = (member.is_seated.then_some(participants.len() as u8), false);
            participants.extend(member.is_seated.then(|| member.as_participant()));
        }
        self.epochs += 1;
        self.latest_match =
            Some(ServerMatch::new(participants, self.rules, self.epochs, now, &mut self.random));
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
        let (winner, id) = (latest_match.winner(), MatchId::new(|| self.random.random()));
        let player = |participant: &Participant| Some((participant.key?, participant.name.clone()));
        let (players, is_rated) =
            (latest_match.participants.iter().map(player).collect(), self.pair.is_some() && winner.is_some());
        self.output.push(RoomOutput::Store(MatchReport {
            id,
            record: record.clone(),
            players,
            winner,
            is_rated,
        }));
        self.stage = Stage::Storing(
            MatchResult { winner, record, id: None, ratings: Vec::new() },
            now + STORE_TIMEOUT_MS,
        );
    }

    pub(super) fn apply_stored(&mut self, report: &MatchReport, ratings: Option<Vec<(u16, u16)>>) {
        if let Stage::Storing(finished, _) | Stage::Ended(finished) = &mut self.stage
            && finished.record == report.record
        {
            (finished.id, finished.ratings) =
                (ratings.as_ref().map(|_| report.id.clone()), ratings.unwrap_or_default());
            for ((key, _), &(_, rating)) in report.players.iter().flatten().zip(&finished.ratings) {
                self.pair
                    .iter_mut()
                    .flatten()
                    .filter(|player| player.key == *key)
                    .for_each(|player| player.rating = rating);
                self.members
                    .iter_mut()
                    .filter(|member| member.key() == Some(*key))
                    .for_each(|member| member.rating = Some(rating));
            }
            self.announce_end();
        }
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
