//! How a game stands against a past one that had the same pieces.

use tetris_core::{Ms, Playback, Replay, State};

use super::Category;
use crate::words::{Message, Text, format, text};

/// How far the player is ahead. A negative amount means that the player is behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lead {
    Ms(i64),
    Points(i64),
    /// The lead is in lines when one game never got as far as the other.
    Lines(i64),
}

impl Lead {
    pub fn amount(self) -> i64 {
        let (Lead::Ms(amount) | Lead::Points(amount) | Lead::Lines(amount)) = self;
        amount
    }

    fn pick(self, [behind, level, ahead]: [Text; 3]) -> Text {
        [behind, level, ahead][(self.amount().signum() + 1) as usize]
    }

    pub fn title(self) -> Text {
        self.pick([text::RACE_BEHIND, text::RACE_LEVEL, text::RACE_AHEAD])
    }

    /// Describes the size of the lead. A time has only tenths of a second, so that it can be read while it runs.
    pub fn size(self) -> Message {
        let size = self.amount().unsigned_abs();
        match self {
            Lead::Ms(_) => text::RACE_SECONDS.with([format::decimal(size / 100, 1)]),
            Lead::Points(_) => format::count(size),
            Lead::Lines(_) => text::GOAL_LINES.with([Message::number(size)]),
        }
    }

    /// Says whether the race was won, lost or drawn, and by how much.
    pub fn verdict(self) -> Message {
        let size = self.amount().unsigned_abs();
        let margin = match self {
            Lead::Ms(_) => text::RACE_SECONDS.with([format::decimal(size, 3)]),
            Lead::Points(_) => text::RACE_POINTS.with([self.size()]),
            Lead::Lines(_) => self.size(),
        };
        self.pick([text::RACE_LOST, text::RACE_DRAWN, text::RACE_WON]).with([margin])
    }
}

/// Counts the cleared lines that count toward the goal.
fn progress(state: &State) -> u32 {
    let grey_left = state.modern().and_then(|modern| modern.grey_rows_left());
    let goal = state.config().setup().goal.unwrap_or(0);
    grey_left.map_or(state.lines().min(goal), |left| goal.saturating_sub(left))
}

/// The time at which a game reached each line of its goal, indexed by the number of lines, from 0.
struct Milestones(Vec<Ms>);

impl Milestones {
    fn of(playback: &mut Playback) -> Milestones {
        let mut milestones = Milestones(vec![0]);
        while playback.next_lock() {
            milestones.note(playback.state());
        }
        milestones
    }

    fn note(&mut self, state: &State) {
        let count = self.0.len().max(progress(state) as usize + 1);
        self.0.resize(count, state.last_lock().map_or(0, |lock| lock.time));
    }

    fn reached(&self) -> usize {
        self.0.len() - 1
    }
}

pub struct Race {
    is_timed: bool,
    own: Milestones,
    rival: Milestones,
    rival_score: u64,
}

impl Race {
    pub fn new(own: &Replay, rival: &Replay) -> Race {
        let mut past = Playback::new(rival.clone());
        Race {
            is_timed: Category::of(own.config()).is_race(),
            own: Milestones::of(&mut Playback::new(own.clone())),
            rival: Milestones::of(&mut past),
            rival_score: past.state().score(),
        }
    }

    /// Records the player's progress. Call it after each of the player's locks.
    pub fn note(&mut self, own: &State) {
        self.own.note(own);
    }

    /// Returns the lead during play. In a timed race, that is the gap between the two games at the player's latest line, and
    /// it runs down once the next line is overdue.
    pub fn lead(&self, own: &State, rival: &State) -> Lead {
        if !self.is_timed {
            return Lead::Points(own.score() as i64 - rival.score() as i64);
        }
        let line = self.own.reached();
        let Some(&rivals_time) = self.rival.0.get(line) else { return self.lead_in_lines() };
        let at_line = i64::from(rivals_time) - i64::from(self.own.0[line]);
        let at_next = self.rival.0.get(line + 1).map(|&time| i64::from(time) - i64::from(own.time()));
        Lead::Ms(at_next.map_or(at_line, |at_next| at_next.min(at_line)))
    }

    /// Returns the lead over the whole of the rival's game, however long that went on.
    pub fn final_lead(&self, own: &State) -> Lead {
        let line = self.own.reached();
        match self.lead_in_lines() {
            _ if !self.is_timed => Lead::Points(own.score() as i64 - self.rival_score as i64),
            Lead::Lines(0) => Lead::Ms(i64::from(self.rival.0[line]) - i64::from(self.own.0[line])),
            lead => lead,
        }
    }

    fn lead_in_lines(&self) -> Lead {
        Lead::Lines(self.own.reached() as i64 - self.rival.reached() as i64)
    }
}
