//! A room's match, from stage to stage, and what its members are sent of it.

use rand::RngExt;
use tetris_net::MatchId;
use tetris_net::room::{FromRoom, MatchResult, MemberKind, RoundSnapshot};

use super::member::Member;
use super::{MatchReport, Room, RoomOutput, Stage};
use crate::ServerTime;
use crate::server_match::{Participant, ServerMatch};

/// How long a round's last boards stay in view.
const INTERVAL_MS: ServerTime = 1600;
/// How long the end of a match waits for the database.
const STORING_MS: ServerTime = 4000;
/// A whole round is sent to one member at most this often, and a large one less often still.
const RESEND_MS: ServerTime = 500;
const RESENT_BYTES_A_MS: usize = 100;

impl Room {
    pub(super) fn play_on(&mut self, now: ServerTime) {
        if matches!(self.stage, Stage::Round) {
            self.play_round(now);
        }
        let is_over = self.is_closing || self.latest_match.as_ref().is_some_and(ServerMatch::is_over);
        match self.stage {
            Stage::Waiting | Stage::Ended(_) if !self.is_closing && self.all_are_ready() => {
                self.begin_match(now)
            }
            Stage::Interval(_) if is_over => self.end_match(now),
            Stage::Interval(due) if now >= due => self.begin_round(now),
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
        self.open_round();
    }

    fn begin_round(&mut self, now: ServerTime) {
        self.epochs += 1;
        if let Some(latest_match) = &mut self.latest_match {
            latest_match.begin_round(self.epochs, now, &mut self.random);
        }
        self.open_round();
    }

    fn open_round(&mut self) {
        (self.stage, self.has_news) = (Stage::Round, true);
        self.tell_lobby();
        self.members.iter_mut().for_each(|member| (member.needs_snapshot, member.next_snapshot) = (true, 0));
    }

    fn play_round(&mut self, now: ServerTime) {
        let Some(latest_match) = &mut self.latest_match else { return };
        latest_match.round.advance(now, &mut self.random);
        let end = latest_match.round.decided_at();
        self.relay(end.is_some());
        let Some(end) = end else { return };
        // A verdict is about the boards that the members have.
        self.members.iter_mut().for_each(|member| member.next_snapshot = 0);
        self.tell_lobby();
        self.tell_rounds(now);
        let Some(latest_match) = &mut self.latest_match else { return };
        self.output.push(RoomOutput::RoundOver(latest_match.round.garbage_totals()));
        let result = latest_match.round.end_at(end);
        latest_match.record_round(&result);
        self.send_to_all(FromRoom::Over(result));
        (self.stage, self.has_news) = (Stage::Interval(now + INTERVAL_MS), true);
    }

    /// Sends each board's new input to everyone else, and its attacks to its player.
    fn relay(&mut self, is_urgent: bool) {
        let Some(latest_match) = &mut self.latest_match else { return };
        for (index, board) in (0..).zip(&mut latest_match.round.boards) {
            let connections = |is_own: bool| {
                let members = self.members.iter().filter(|member| !member.needs_snapshot);
                members
                    .filter(|member| (member.board == Some(index)) == is_own)
                    .filter_map(Member::connection)
                    .collect()
            };
            if let Some(inputs) = board.take_unrelayed(is_urgent) {
                self.output
                    .push(RoomOutput::Send(connections(false), FromRoom::Played { board: index, inputs }));
            }
            while let Some(attack) = board.take_unsent_attack() {
                self.output.push(RoomOutput::Send(connections(true), FromRoom::Attack(attack)));
            }
        }
    }

    pub(super) fn is_owed_round(&self, member: &Member) -> bool {
        let Some(ServerMatch { round, .. }) =
            self.latest_match.as_ref().filter(|_| member.connection().is_some())
        else {
            return false;
        };
        let board =
            member.board.filter(|_| round.result.is_none()).map(|board| &round.boards[usize::from(board)]);
        member.needs_snapshot || board.is_some_and(|board| board.needs_resync)
    }

    pub(super) fn tell_rounds(&mut self, now: ServerTime) {
        let mut games = None;
        for index in 0..self.members.len() {
            if !self.is_owed_round(&self.members[index]) || now < self.members[index].next_snapshot {
                continue;
            }
            if games.is_none() && matches!(self.stage, Stage::Round) {
                // Or its input would come again, after the boards that have it.
                self.relay(false);
            }
            let member = &mut self.members[index];
            let (Some(latest_match), Some(connection)) = (&mut self.latest_match, member.connection()) else {
                continue;
            };
            let boards: Vec<String> = games.get_or_insert_with(|| latest_match.games()).clone();
            let wait =
                RESEND_MS + (boards.iter().map(String::len).sum::<usize>() / RESENT_BYTES_A_MS) as ServerTime;
            (member.needs_snapshot, member.next_snapshot) = (false, now + wait);
            let snapshot = RoundSnapshot {
                number: latest_match.round_number(),
                clock: latest_match.round.clock(now).min(i32::MAX.into()) as i32,
                boards,
                own: member
                    .board
                    .map(usize::from)
                    .map(|board| latest_match.round.boards[board].resume_point(board, &mut self.epochs)),
                result: latest_match.round.result.clone(),
            };
            self.send(connection, FromRoom::Round(Box::new(snapshot)));
        }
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
        self.stage =
            Stage::Storing(MatchResult { winner, record, id: None, ratings: Vec::new() }, now + STORING_MS);
    }

    /// The database's answer to a report: each player's rating before and after, or `None` if it failed.
    pub fn stored(&mut self, report: &MatchReport, ratings: Option<Vec<(u16, u16)>>, now: ServerTime) {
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
        self.advance(now);
    }

    fn announce_end(&mut self) {
        if let Stage::Storing(finished, _) | Stage::Ended(finished) = &self.stage {
            let finished = finished.clone();
            (self.stage, self.has_news) = (Stage::Ended(finished.clone()), true);
            self.tell_lobby();
            self.send_to_all(FromRoom::Finished(Box::new(finished)));
        }
    }
}
