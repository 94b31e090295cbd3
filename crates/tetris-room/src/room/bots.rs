//! The server's own bots, as far as they count against its limits.

use super::member::Status;
use super::state::Room;

impl Room {
    /// How many of its seats the server's own bots have.
    pub fn bots(&self) -> usize {
        self.members.iter().filter(|member| member.status == Status::Bot).count()
    }

    /// How many of them are playing, or could be soon. Those in a room with nobody there cost nothing.
    pub fn active_bots(&self) -> usize {
        let is_in_use = self.is_playing() || self.members.iter().any(|member| member.connection().is_some());
        if is_in_use { self.bots() } else { 0 }
    }

    /// Removes the bots that were added last, until only this many are left.
    pub fn keep_bots(&mut self, count: usize) {
        while self.bots() > count
            && let Some(index) = self.members.iter().rposition(|member| member.status == Status::Bot)
        {
            self.remove_member(index);
        }
    }
}
