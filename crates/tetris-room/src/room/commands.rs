//! Carries out the messages that members send.

use tetris_net::room::{InputBatch, MAX_BOT_LEVEL, MemberKind, ToRoom};
use tetris_net::{Refusal, RoomRules, clean_name};

use super::member::{Member, Status};
use super::state::{Room, Stage};
use crate::output::RoomOutput;
use crate::types::ServerTime;

fn require(condition: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(otherwise) }
}

impl Room {
    pub(super) fn handle(&mut self, index: usize, message: ToRoom, now: ServerTime) -> Result<(), Refusal> {
        let id = self.members[index].id;
        if matches!(message, ToRoom::SetRules(_) | ToRoom::AddBot(_) | ToRoom::Remove(_)) {
            require(self.host().is_some_and(|host| host.id == id), Refusal::NotHost)?;
        }
        match message {
            ToRoom::Input(batch) => self.play(index, &batch, now)?,
            ToRoom::Pong(stamp) => self.members[index].delay = (now as u16).wrapping_sub(stamp).max(1),
            ToRoom::Ready(is_ready) => {
                require(self.members[index].is_seated, Refusal::NotSeated)?;
                self.check_not_in_play()?;
                self.members[index].is_ready = is_ready;
            }
            ToRoom::Rename(name) => self.rename(index, &name)?,
            ToRoom::Sit(wants_seat) if wants_seat == self.members[index].is_seated => {}
            ToRoom::Sit(true) => self.seat(id)?,
            ToRoom::Sit(false) => {
                self.check_not_in_play()?;
                let member = &mut self.members[index];
                (member.is_seated, member.is_ready) = (false, false);
            }
            ToRoom::Leave => self.remove_member(index),
            ToRoom::SetRules(rules) => self.set_rules(rules)?,
            ToRoom::AddBot(level) => {
                require((1..=MAX_BOT_LEVEL).contains(&level), Refusal::OutOfRange)?;
                self.check_free_seat()?;
                self.add_member(String::new(), MemberKind::Bot(level));
                self.seat(self.last_id)?;
            }
            ToRoom::Remove(other) => {
                // They may have just left by themselves.
                let is_there = |member: &Member| member.id == other && member.status != Status::Gone;
                if let Some(other) = self.members.iter().position(is_there).filter(|&other| other != index) {
                    // Otherwise a host who was losing could win by removing the opponent.
                    require(!(self.members[other].is_seated && self.is_playing()), Refusal::InPlay)?;
                    self.ban(other, self.members[index].key());
                }
            }
        }
        Ok(())
    }

    fn rename(&mut self, index: usize, typed: &str) -> Result<(), Refusal> {
        self.members[index].name = self.checked_name(typed, self.members[index].kind)?;
        let member = &self.members[index];
        // A player's first rated match puts them on the ladder, under the name that they have at its end.
        if let Some((latest_match, board)) = self.latest_match.as_mut().zip(member.board) {
            latest_match.participants[usize::from(board)].name.clone_from(&member.name);
        }
        // The ladder does not mark programs, so a name that only a program may take stays off it.
        let for_ladder = member.key().zip(clean_name(typed));
        self.output.extend(for_ladder.map(|(key, name)| RoomOutput::Renamed(key, name)));
        Ok(())
    }

    fn play(&mut self, index: usize, batch: &InputBatch, now: ServerTime) -> Result<(), Refusal> {
        let member = &self.members[index];
        require(member.is_seated, Refusal::NotSeated)?;
        match (&self.stage, &mut self.latest_match, member.board) {
            (Stage::Round, Some(latest_match), Some(board)) => {
                let clock = latest_match.round.clock(now);
                latest_match.round.boards[usize::from(board)].play(batch, clock)
            }
            // The batch was on its way when the round ended.
            _ => Ok(()),
        }
    }

    /// A change of rules clears everyone's Ready, since nobody has agreed to the new ones.
    fn set_rules(&mut self, rules: RoomRules) -> Result<(), Refusal> {
        self.check_not_in_play()?;
        require((1..=RoomRules::MAX_WINS).contains(&rules.wins), Refusal::OutOfRange)?;
        if std::mem::replace(&mut self.rules, rules) != rules {
            self.members.iter_mut().for_each(|member| member.is_ready = false);
        }
        Ok(())
    }
}
