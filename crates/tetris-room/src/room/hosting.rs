//! What only a host may do.

use tetris_core::Terms;
use tetris_net::room::{MAX_BOT_LEVEL, MemberKind};
use tetris_net::{Refusal, RoomRules};

use super::member::{Member, Status};
use super::state::Room;
use crate::handicap::{self, Form};
use crate::types::{ServerTime, require};

impl Room {
    pub(super) fn set_rules(&mut self, rules: RoomRules) -> Result<(), Refusal> {
        self.check_not_in_play()?;
        require(rules.is_valid(), Refusal::OutOfRange)?;
        require(rules.game_type.suits_bots() || self.bots() == 0, Refusal::NoBotForGame)?;
        let before = std::mem::replace(&mut self.rules, rules);
        if before != rules {
            self.ask_again();
        }
        // A handicap, and the rounds that it came from, mean nothing in another game.
        for member in self.members.iter_mut().filter(|_| before.game_type != rules.game_type) {
            (member.terms.handicap, member.form) = (0, Form::default());
        }
        if before.format != rules.format {
            self.members.iter_mut().for_each(|member| member.terms.team = None);
            self.queue().into_iter().for_each(|index| self.assign_team(index));
        }
        Ok(())
    }

    /// Clears everyone's Ready, since nobody has agreed to what has changed.
    fn ask_again(&mut self) {
        self.members.iter_mut().for_each(|member| member.is_ready = false);
    }

    pub(super) fn add_bot(&mut self, level: u8) -> Result<(), Refusal> {
        require((1..=MAX_BOT_LEVEL).contains(&level), Refusal::OutOfRange)?;
        require(self.rules.game_type.suits_bots(), Refusal::NoBotForGame)?;
        self.check_free_seat()?;
        self.add_member(String::new(), MemberKind::Bot(level));
        self.seat(self.last_id)
    }

    pub(super) fn remove(&mut self, host: usize, id: u32) -> Result<(), Refusal> {
        // They may have just left by themselves.
        let is_there = |member: &Member| member.id == id && member.status != Status::Gone;
        if let Some(other) = self.members.iter().position(is_there).filter(|&other| other != host) {
            // Otherwise a host who was losing could win by removing the opponent.
            require(!self.is_in_match(&self.members[other]), Refusal::InPlay)?;
            self.ban(other, self.members[host].key());
        }
        Ok(())
    }

    pub(super) fn set_handicap(&mut self, id: u32, handicap: u8) -> Result<(), Refusal> {
        self.check_not_in_play()?;
        require(handicap <= Terms::MAX_HANDICAP, Refusal::OutOfRange)?;
        let terms = &mut self.seated_mut(id)?.terms;
        if std::mem::replace(&mut terms.handicap, handicap) != handicap {
            self.ask_again();
        }
        Ok(())
    }

    pub(super) fn suggest_handicaps(&mut self) -> Result<(), Refusal> {
        self.check_not_in_play()?;
        let seats = self.members.iter().filter(|member| member.holds_seat());
        let present = seats.clone().map(|member| member.terms.handicap);
        let (ids, forms): (Vec<_>, Vec<_>) = seats.map(|member| (member.id, &member.form)).unzip();
        let suggested = handicap::suggest(self.rules.game_type.contest(), &forms).ok_or(Refusal::NoRounds)?;
        require(!present.eq(suggested.iter().copied()), Refusal::SameHandicaps)?;
        ids.into_iter().zip(suggested).try_for_each(|(id, handicap)| self.set_handicap(id, handicap))
    }

    /// The host's press also says that they are ready themselves.
    pub(super) fn start(&mut self, host: usize, now: ServerTime) -> Result<(), Refusal> {
        self.check_not_in_play()?;
        (self.members[host].is_ready, self.lobby_changed) = (self.members[host].is_seated, true);
        let lineup = self.lineup(true).ok_or(Refusal::TooFewReady)?;
        self.propose_match(&lineup, now);
        Ok(())
    }
}
