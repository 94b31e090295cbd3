//! Takes a room's match from stage to stage.

use rand::RngExt;
use tetris_core::{MatchRecord, Ranking};
use tetris_net::MatchId;
use tetris_net::event::{Basis, Outcome};
use tetris_net::room::{FromRoom, MatchResult, RoomKind};

use super::state::{Room, Stage};
use crate::handicap::Performance;
use crate::output::{MatchClaim, RoomOutput};
use crate::report::MatchReport;
use crate::server_match::{Participant, ServerMatch};
use crate::types::ServerTime;

/// How long a round's last boards stay in view.
const BETWEEN_ROUNDS_MS: ServerTime = 1600;
/// How long the end of a match waits for the database.
const STORE_TIMEOUT_MS: ServerTime = 4000;

const MAX_FIXTURE_DRAWS: usize = 3;

impl Room {
    pub(super) fn advance_match(&mut self, now: ServerTime) {
        if matches!(self.stage, Stage::Round) {
            self.advance_round(now);
        }

        match self.stage {
            Stage::Waiting | Stage::Ended(_) if let Some(lineup) = self.lineup(false) => {
                self.propose_match(&lineup, now)
            }
            Stage::BetweenRounds(_) if self.is_match_over() => self.end_match(now),
            Stage::BetweenRounds(due) if now >= due => self.begin_round(now),
            Stage::Storing(_, due) if now >= due => self.announce_end(),
            _ => {}
        }
        if let (Stage::Round, Some(latest_match)) = (&self.stage, &mut self.latest_match) {
            self.output.extend(latest_match.round.take_bot_tasks().map(Box::new).map(RoomOutput::Think));
        }
    }

    fn is_match_over(&self) -> bool {
        // Two who have walked away, or who only draw, must not hold up an event.
        let is_abandoned = |own: &ServerMatch| {
            self.kind() == RoomKind::Fixture && (own.is_unattended() || own.draws() >= MAX_FIXTURE_DRAWS)
        };
        self.is_closing || self.latest_match.as_ref().is_some_and(|own| own.is_over() || is_abandoned(own))
    }

    /// Only the server knows whether a player is in a rated match elsewhere, so such a match waits for its word.
    pub(super) fn propose_match(&mut self, lineup: &[usize], now: ServerTime) {
        let id = MatchId::new(|| self.id_random.random());
        match self.pair().filter(|_| self.kind() == RoomKind::QuickMatch) {
            Some(pair) => {
                let players = pair.each_ref().map(|player| player.key);
                self.claim = Some(id.clone());
                self.output.push(RoomOutput::Claim(MatchClaim { id, players }));
            }
            None => self.begin_match(id, lineup, now),
        }
    }

    pub(super) fn begin_match(&mut self, id: MatchId, lineup: &[usize], now: ServerTime) {
        self.use_pairing();
        self.members.iter_mut().for_each(|member| member.board = None);
        let mut participants = Vec::new();
        for (board, &index) in (0..).zip(lineup) {
            (self.members[index].board, self.members[index].is_ready) = (Some(board), false);
            participants.push(self.members[index].as_participant());
        }
        self.members.retain(|member| member.holds_seat() || !member.is_seated);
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
        self.relay(now);
        let Some(end) = end else { return };
        self.relay_input(true);
        // The result refers to the boards that the members have, so anyone who lacks them is sent them first.
        self.members.iter_mut().for_each(|member| member.next_snapshot = 0);
        self.broadcast_lobby();
        self.send_snapshots(now);
        let Some(latest_match) = &mut self.latest_match else { return };
        self.output.push(RoomOutput::RoundOver(latest_match.round.garbage_totals()));
        let result = latest_match.round.end_at(end);
        latest_match.record_round(&result);
        self.note_forms(&result.ranking);
        self.send_to_all(FromRoom::Over(result));
        (self.stage, self.lobby_changed) = (Stage::BetweenRounds(now + BETWEEN_ROUNDS_MS), true);
    }

    fn note_forms(&mut self, ranking: &Ranking) {
        let Some(ServerMatch { round, .. }) = &self.latest_match else { return };
        let is_handicapped = round.boards.iter().any(|board| board.terms.handicap > 0);
        for member in &mut self.members {
            let Some(index) =
                member.board.map(usize::from).filter(|&index| round.boards[index].has_been_played())
            else {
                continue;
            };
            let (board, others) = (&round.boards[index], round.sides().len() - 1);
            let success = 1.0 - ranking.place(index) as f64 / others as f64;
            member.form.add(Performance { state: board.state(), success, is_handicapped });
        }
    }

    fn end_match(&mut self, now: ServerTime) {
        let Some(record) = self.latest_match.as_mut().map(ServerMatch::finish) else { return };
        let Some(latest_match) = &self.latest_match else { return };
        let wins = [0, 1].map(|board| latest_match.wins(board));
        // A fixture that is cut short is not played again, unless the server is closing.
        let is_final = self.kind() == RoomKind::Fixture && !self.is_closing;
        let leader = (is_final && wins[0] != wins[1]).then_some(u8::from(wins[1] > wins[0]));
        let winner = latest_match.winner().map(|side| side.first() as u8).or(leader);
        let ranking = winner.and(record.as_ref()).map(MatchRecord::ranking).unwrap_or_default();
        let record = record.and_then(|record| record.encode().ok()).unwrap_or_default();
        let played = Basis::Played(latest_match.id.clone(), wins);
        let outcome = match winner {
            Some(_) => Some(Outcome { winner, basis: played }),
            None => is_final.then(|| Outcome::walkover(None)),
        };
        let player = |participant: &Participant| Some((participant.key?, participant.name.clone()));
        self.output.push(RoomOutput::Store(MatchReport {
            id: latest_match.id.clone(),
            record: record.clone(),
            players: latest_match.participants.iter().map(player).collect(),
            winner,
            is_rated: self.kind() == RoomKind::QuickMatch && latest_match.was_contested(),
            duration_ms: (now - latest_match.began) as u32,
            fixture: outcome.and_then(|outcome| self.fixture_result(outcome)),
        }));
        self.keep_winner_on(&ranking);

        self.stage = Stage::Storing(
            MatchResult { ranking, record, id: None, ratings: Vec::new() },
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
