//! The modes, as data: which rules each plays by, and which parts of a config it reads.

use serde::{Deserialize, Serialize};

use crate::classic::FASTEST_LEVEL;
use crate::{Action, Error, Fault};

pub(crate) const STREAK: Span = Span::new(0, 10_000, 0);
pub(crate) const RATE: Span = Span::new(1, 600, 30);

/// A way to play. Replays store a mode as its position in this list, so add new ones at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Mode {
    Original,
    Pivot,
    Marathon,
    Sprint,
    Ultra,
    Dig,
    Zen,
    Practice,
    Versus,
    Classic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleSet {
    Original,
    Pivot,
    Modern,
    Classic,
}

/// What a mode's `goal` counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Lines,
    Time,
    GreyRows,
}

/// The values that a number may have, and the one it has when none is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub min: u32,
    pub max: u32,
    pub default: u32,
}

impl Span {
    pub const fn new(min: u32, max: u32, default: u32) -> Span {
        Span { min, max, default }
    }

    pub fn check(self, field: &str, value: u32) -> Result<u32, Error> {
        if (self.min..=self.max).contains(&value) { Ok(value) } else { Err(self.error(field)) }
    }

    pub fn error(self, field: &str) -> Error {
        Error::new(Fault::OutOfRange, &[&field, &self.min, &self.max])
    }
}

/// The fields of a config that only some modes read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Param {
    Level,
    Goal,
    Width,
    Height,
    Shapes,
    Handling,
    Held,
    Kicks,
    Hold,
    Streak,
    Combo,
    Scoring,
    Rate,
    Transcript,
    Points,
    Lines,
}

pub(crate) struct ModeSpec {
    name: &'static str,
    rule_set: RuleSet,
    /// The starting levels. A modern mode that has none stays at level 1.
    level: Option<Span>,
    goal: Option<(Goal, Span)>,
    /// Whether pieces fall and lock by themselves.
    pub(crate) timed: bool,
    /// Whether what would end the game empties the board instead.
    pub(crate) forgiving: bool,
}

const MODERN: ModeSpec =
    ModeSpec { name: "", rule_set: RuleSet::Modern, level: None, goal: None, timed: true, forgiving: false };

const SPECS: [ModeSpec; Mode::ALL.len()] = [
    ModeSpec { name: "original", rule_set: RuleSet::Original, ..MODERN },
    ModeSpec { name: "pivot", rule_set: RuleSet::Pivot, ..MODERN },
    ModeSpec {
        name: "marathon",
        level: Some(Span::new(1, 20, 1)),
        goal: Some((Goal::Lines, Span::new(0, 10_000, 150))),
        ..MODERN
    },
    ModeSpec { name: "sprint", goal: Some((Goal::Lines, Span::new(1, 10_000, 40))), ..MODERN },
    ModeSpec { name: "ultra", goal: Some((Goal::Time, Span::new(1000, 3_600_000, 120_000))), ..MODERN },
    ModeSpec { name: "dig", goal: Some((Goal::GreyRows, Span::new(1, 10_000, 18))), ..MODERN },
    ModeSpec { name: "zen", forgiving: true, ..MODERN },
    ModeSpec { name: "practice", timed: false, ..MODERN },
    ModeSpec { name: "versus", ..MODERN },
    ModeSpec {
        name: "classic",
        rule_set: RuleSet::Classic,
        level: Some(Span::new(0, FASTEST_LEVEL, 0)),
        goal: Some((Goal::Lines, Span::new(0, 10_000, 0))),
        ..MODERN
    },
];

impl Mode {
    pub const ALL: [Mode; 10] = {
        use Mode::*;
        [Original, Pivot, Marathon, Sprint, Ultra, Dig, Zen, Practice, Versus, Classic]
    };

    pub(crate) fn spec(self) -> &'static ModeSpec {
        &SPECS[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.spec().name
    }

    pub fn parse(name: &str) -> Result<Mode, Error> {
        Error::choose("mode", name, &Mode::ALL, Mode::name)
    }

    pub fn rule_set(self) -> RuleSet {
        self.spec().rule_set
    }

    pub fn goal(self) -> Option<Goal> {
        self.spec().goal.map(|(goal, _)| goal)
    }

    /// Returns the range of a numeric field, if this mode reads that field.
    pub fn span(self, param: Param) -> Option<Span> {
        match (param, self.rule_set()) {
            (Param::Level, _) => self.spec().level,
            (Param::Goal, _) => self.spec().goal.map(|(_, span)| span),
            (Param::Width, RuleSet::Pivot) => Some(Span::new(6, 32, 10)),
            (Param::Height, RuleSet::Pivot) => Some(Span::new(10, 40, 20)),
            (Param::Combo, RuleSet::Modern) => Some(Span::new(0, 10_000, 0)),
            (Param::Streak, RuleSet::Modern) => Some(STREAK),
            (Param::Lines, RuleSet::Classic) => Some(Span::new(0, 100_000, 0)),
            (Param::Rate, _) if self == Mode::Dig => Some(RATE),
            _ => None,
        }
    }

    /// Whether the action does anything in this mode.
    pub fn has(self, action: Action) -> bool {
        match action {
            Action::Hold | Action::Rotate180 => self.rule_set() == RuleSet::Modern,
            Action::HardDrop => self.rule_set() != RuleSet::Classic,
            _ => true,
        }
    }

    pub fn uses(self, param: Param) -> bool {
        match param {
            Param::Shapes => self.rule_set() == RuleSet::Pivot,
            Param::Handling | Param::Held => self.rule_set() != RuleSet::Classic,
            Param::Kicks | Param::Hold | Param::Points => self.rule_set() == RuleSet::Modern,
            Param::Transcript => matches!(self.rule_set(), RuleSet::Modern | RuleSet::Classic),
            Param::Scoring => matches!(self, Mode::Versus | Mode::Practice),
            _ => self.span(param).is_some(),
        }
    }
}
