//! Carries out the messages that members send.

use tetris_net::room::{InputBatch, RoomKind, ToRoom};
use tetris_net::{Refusal, Target, clean_name};

use super::state::{Room, Stage};
use crate::output::RoomOutput;
use crate::types::{ServerTime, require};

impl Room {
    pub(super) fn handle(&mut self, index: usize, message: ToRoom, now: ServerTime) -> Result<(), Refusal> {
        let id = self.members[index].id;
        let is_for_host = match message {
            ToRoom::SetTeam(other, _) => other != id,
            ToRoom::SetRules(_) | ToRoom::AddBot(_) | ToRoom::Remove(_) => true,
            ToRoom::SetHandicap(..) | ToRoom::SuggestHandicaps | ToRoom::Start => true,
            _ => false,
        };
        if is_for_host {
            require(self.host().is_some_and(|host| host.id == id), Refusal::NotHost)?;
        }
        match message {
            ToRoom::Input(batch) => self.play(index, &batch, now)?,
            ToRoom::Pong(stamp) => self.members[index].delay = (now as u16).wrapping_sub(stamp).max(1),
            ToRoom::Ready(is_ready) => {
                require(self.members[index].is_seated, Refusal::NotSeated)?;
                require(!self.is_in_match(&self.members[index]), Refusal::InPlay)?;
                self.members[index].is_ready = is_ready;
            }
            ToRoom::Rename(_) if self.kind() == RoomKind::Fixture => {}
            ToRoom::Rename(name) => self.rename(index, &name)?,
            ToRoom::Sit(wants_seat) if wants_seat == self.members[index].is_seated => {}
            ToRoom::Sit(true) => self.seat(id)?,
            ToRoom::Sit(false) => {
                require(!self.is_in_match(&self.members[index]), Refusal::InPlay)?;
                let member = &mut self.members[index];
                (member.is_seated, member.is_ready) = (false, false);
            }
            ToRoom::Leave => self.remove_member(index),
            ToRoom::Aim(target) => self.aim(index, target),
            ToRoom::SetTeam(other, team) => {
                self.check_not_in_play()?;
                require(team < self.rules.format.teams(), Refusal::OutOfRange)?;
                self.seated_mut(other)?.terms.team = Some(team);
            }
            ToRoom::SetRules(rules) => self.set_rules(rules)?,
            ToRoom::AddBot(level) => self.add_bot(level)?,
            ToRoom::Remove(other) => self.remove(index, other)?,
            ToRoom::SetHandicap(other, handicap) => self.set_handicap(other, handicap)?,
            ToRoom::SuggestHandicaps => self.suggest_handicaps()?,
            ToRoom::Start => self.start(index, now)?,
        }
        Ok(())
    }

    fn aim(&mut self, index: usize, target: Target) {
        if let Some((latest_match, board)) = self.latest_match.as_mut().zip(self.members[index].board) {
            latest_match.round.boards[usize::from(board)].target = target;
        }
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
}
