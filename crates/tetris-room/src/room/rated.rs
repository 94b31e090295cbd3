//! When a quick match may begin: only if both players have asked for it, and neither is in another.

use tetris_net::{MatchId, Refusal};

use super::member::Member;
use super::state::{Room, Stage};
use crate::secret_hash::SecretHash;
use crate::types::ServerTime;

impl Room {
    /// The rated match whose claim must be kept alive. One that a player has left is as good as over.
    pub fn rated_match(&self) -> Option<&MatchId> {
        let is_in_play = self.pair.is_some() && matches!(self.stage, Stage::Round | Stage::BetweenRounds(_));
        let latest_match = self.latest_match.as_ref().filter(|_| is_in_play)?;
        latest_match.participants.iter().all(|participant| !participant.has_left).then_some(&latest_match.id)
    }

    pub(super) fn apply_claim(&mut self, busy: Option<&[SecretHash]>, now: ServerTime) {
        let Some(id) = self.claim.take() else { return };
        match busy {
            Some([]) if self.can_begin_match() => {
                self.use_pairing();
                self.begin_match(id, now);
            }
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

    fn use_pairing(&mut self) {
        self.pair.iter_mut().for_each(|pair| pair.begins_by = None);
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
            self.disconnect_all(Refusal::NoShow);
        }
    }
}
