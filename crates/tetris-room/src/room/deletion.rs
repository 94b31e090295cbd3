//! Takes a deleted player out of everything that a room remembers.

use tetris_net::Refusal;
use tetris_net::room::FromRoom;

use super::member::Status;
use super::state::{Room, Stage};
use crate::queue::RatedPlayer;
use crate::report::without_name;
use crate::secret_hash::SecretHash;

impl Room {
    pub(super) fn remove_player(&mut self, key: SecretHash) {
        self.remove_members_with(key);
        self.remove_from_match(key);
        self.former_host.take_if(|(host, _)| *host == key);
        for player in
            self.pair.iter_mut().flat_map(|pair| &mut pair.players).filter(|player| player.key == key)
        {
            *player = RatedPlayer { key: SecretHash::NOBODY, name: String::new(), rating: 0 };
        }
    }

    /// A member who stays listed with the latest match is left with only their board and their wins.
    fn remove_members_with(&mut self, key: SecretHash) {
        while let Some(index) = self.members.iter().position(|member| member.key() == Some(key)) {
            let member = &mut self.members[index];
            (member.name, member.secrets, member.rating) = (String::new(), None, None);
            self.lobby_changed = true;
            if let Some(connection) = member.connection() {
                self.send(connection, FromRoom::Refused(Refusal::Deleted));
            }
            if self.members[index].status != Status::Gone {
                self.remove_member(index);
            }
        }
    }

    fn remove_from_match(&mut self, key: SecretHash) {
        let participants =
            self.latest_match.iter_mut().flat_map(|latest_match| &mut latest_match.participants);
        for (board, participant) in participants.enumerate().filter(|(_, other)| other.key == Some(key)) {
            (participant.name, participant.key) = (String::new(), None);
            if let Stage::Storing(finished, _) | Stage::Ended(finished) = &mut self.stage {
                finished.record = without_name(&finished.record, board).unwrap_or_default();
                if let Some(change) = finished.ratings.get_mut(board) {
                    *change = (0, 0);
                }
            }
        }
    }
}
