//! What a player can press.

use serde::{Deserialize, Serialize};

use crate::Error;

/// Something that a player can press. Replays store an action as its position in this list, so never reorder it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    Left,
    Right,
    SoftDrop,
    HardDrop,
    RotateCw,
    RotateCcw,
    Rotate180,
    Hold,
}

impl Action {
    pub const ALL: [Action; 8] = {
        use Action::*;
        [Left, Right, SoftDrop, HardDrop, RotateCw, RotateCcw, Rotate180, Hold]
    };

    pub fn name(self) -> &'static str {
        ["left", "right", "softDrop", "hardDrop", "rotateCw", "rotateCcw", "rotate180", "hold"][self as usize]
    }

    pub fn parse(name: &str) -> Result<Action, Error> {
        Error::choose("action", name, &Action::ALL, Action::name)
    }

    /// Returns the direction of a sideways action: −1 for left, or 1 for right.
    pub fn direction(self) -> Option<i32> {
        match self {
            Action::Left => Some(-1),
            Action::Right => Some(1),
            _ => None,
        }
    }

    /// Returns how many clockwise quarter turns a turning action makes.
    pub fn quarter_turns(self) -> Option<u8> {
        match self {
            Action::RotateCw => Some(1),
            Action::Rotate180 => Some(2),
            Action::RotateCcw => Some(3),
            _ => None,
        }
    }
}

/// A set of actions, such as those that are down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Actions(u8);

impl Actions {
    pub fn has(self, action: Action) -> bool {
        self.0 >> action as u8 & 1 == 1
    }

    pub fn set(&mut self, action: Action, present: bool) {
        self.0 = self.0 & !(1 << action as u8) | u8::from(present) << action as u8;
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn union(self, other: Actions) -> Actions {
        Actions(self.0 | other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Action> {
        Action::ALL.into_iter().filter(move |&action| self.has(action))
    }
}
