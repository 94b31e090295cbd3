//! A room whose two players the server has chosen. A quick match begins only if both have asked for it and neither is
//! in another, and a fixture goes to whoever has come.

use tetris_net::event::Outcome;
use tetris_net::room::RoomKind;
use tetris_net::{MatchId, Refusal};

use super::member::Member;
use super::state::{Room, Stage};
use crate::output::RoomOutput;
use crate::secret_hash::SecretHash;
use crate::types::ServerTime;

impl Room {
    /// The rated match whose claim must be kept alive. One that a player has left is as good as over.
    pub fn rated_match(&self) -> Option<&MatchId> {
        let is_in_play = self.kind() == RoomKind::QuickMatch
            && matches!(self.stage, Stage::Round | Stage::BetweenRounds(_));
        let latest_match = self.latest_match.as_ref().filter(|_| is_in_play)?;
        latest_match.participants.iter().all(|participant| !participant.has_left).then_some(&latest_match.id)
    }

    /// Whether this is a fixture's room that may yet give its event a result. One with only spectators cannot, and
    /// its match may be on another server.
    pub fn is_awaiting_result(&self) -> bool {
        let has_player = || self.members.iter().any(|member| member.is_seated);
        self.kind() == RoomKind::Fixture && (self.is_playing() || self.is_pairing_unused() && has_player())
    }

    pub(super) fn apply_claim(&mut self, busy: Option<&[SecretHash]>, now: ServerTime) {
        let Some(id) = self.claim.take() else { return };
        match busy {
            Some([]) if let Some(lineup) = self.lineup(false) => self.begin_match(id, &lineup, now),
            Some(busy) => {
                let is_busy = |member: &Member| member.key().is_some_and(|key| busy.contains(&key));
                self.turn_down(is_busy, Refusal::InRatedMatch, now);
            }
            None => {
                // Both have come, so neither may be called a no-show.
                self.use_pairing();
                self.turn_down(|_| true, Refusal::NoDatabase, now);
            }
        }
    }

    /// Takes back the Ready of some seated players, and tells them why.
    fn turn_down(&mut self, is_meant: impl Fn(&Member) -> bool, refusal: Refusal, now: ServerTime) {
        let mut connections = Vec::new();
        for member in self.members.iter_mut().filter(|member| member.is_seated && is_meant(member)) {
            (member.is_ready, self.lobby_changed) = (false, true);
            connections.extend(member.connection());
        }
        connections.into_iter().for_each(|connection| self.refuse(connection, refusal, now));
    }

    pub(super) fn check_no_show(&mut self, now: ServerTime) {
        let is_late = self.pair.as_ref().and_then(|pair| pair.begins_by).is_some_and(|due| now >= due);
        if is_late && self.claim.is_none() && !self.members.is_empty() {
            let has_come =
                |key| self.members.iter().any(|member| member.key() == Some(key) && member.can_begin());
            let winner = self.pair().and_then(|pair| pair.iter().position(|player| has_come(player.key)));
            let result = winner.and_then(|winner| self.fixture_result(Outcome::walkover(Some(winner as u8))));
            self.output.extend(result.map(RoomOutput::Walkover));
            self.disconnect_all(Refusal::NoShow);
        }
    }
}
