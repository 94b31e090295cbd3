//! What a first game tells its player to do.

use serde::{Deserialize, Serialize};
use tetris_core::{Action, Mode, State};

use crate::words::{Message, text};

/// A player who clears this many lines needs no more prompts.
const LINES_OF_A_BEGINNER: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Prompt {
    Move,
    Turn,
    Drop,
    FillRow,
    Hold,
    Lower,
}

impl Prompt {
    /// Every prompt, in the order in which they are shown.
    pub const ALL: [Prompt; 6] =
        [Prompt::Move, Prompt::Turn, Prompt::Drop, Prompt::FillRow, Prompt::Hold, Prompt::Lower];

    fn name(self) -> &'static str {
        ["move", "turn", "drop", "fillRow", "hold", "lower"][self as usize]
    }

    /// Returns the actions that satisfy the prompt. Any one of them is enough.
    pub fn actions(self) -> &'static [Action] {
        match self {
            Prompt::Move => &[Action::Left, Action::Right],
            Prompt::Turn => &[Action::RotateCw, Action::RotateCcw],
            Prompt::Drop => &[Action::HardDrop],
            Prompt::FillRow => &[],
            Prompt::Hold => &[Action::Hold],
            Prompt::Lower => &[Action::SoftDrop],
        }
    }

    pub fn applies_to(self, mode: Mode) -> bool {
        self.actions().iter().all(|&action| mode.has(action))
    }

    /// Whether this action, or the lines that the game has cleared, show that the player no longer needs the prompt.
    pub fn is_followed(self, state: &State, action: Option<Action>) -> bool {
        match self {
            _ if state.lines() >= LINES_OF_A_BEGINNER => true,
            Prompt::FillRow => state.lines() > 0,
            _ => action
                .is_some_and(|action| self.actions().contains(&action) && state.config().mode().has(action)),
        }
    }

    pub fn words(self) -> Message {
        text::PROMPT_GROUP.get(self.name())
    }

    /// Returns the words for doing this with a finger on the board, if there are any.
    pub fn gesture(self) -> Option<Message> {
        text::GESTURE_GROUP.find(self.name()).map(Message::from)
    }
}
