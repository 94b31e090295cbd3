//! Timed input, as it is sent: to the server as deeds, and from it as moves.

use serde::{Deserialize, Serialize};
use tetris_core::{Action, Event, Game, Handling, Ms};

/// An action's place in [`Action::ALL`], twice over, and one more for a press.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct KeyChange(u8);

impl KeyChange {
    fn new(action: Action, pressed: bool) -> KeyChange {
        KeyChange(action as u8 * 2 + u8::from(pressed))
    }
}

impl TryFrom<u8> for KeyChange {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<KeyChange, &'static str> {
        if usize::from(number / 2) < Action::ALL.len() { Ok(KeyChange(number)) } else { Err("no such key") }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Handling")]
struct HandlingFields {
    das: u16,
    arr: u16,
    soft_drop: u16,
    dcd: u16,
    drop_guard: u16,
    das_cancel: bool,
}

/// What a client may put into its own board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClientInput {
    Key(KeyChange),
    Handling(#[serde(with = "HandlingFields")] Handling),
    /// The next attack that the server has sent has arrived.
    ReceiveAttack,
}

impl ClientInput {
    pub fn key(action: Action, pressed: bool) -> ClientInput {
        ClientInput::Key(KeyChange::new(action, pressed))
    }

    /// `None` for garbage, which is not the client's to tell of.
    pub fn from_event(event: Event) -> Option<ClientInput> {
        match event {
            Event::Key { action, pressed } => Some(ClientInput::key(action, pressed)),
            Event::Handling(handling) => Some(ClientInput::Handling(handling)),
            Event::Garbage { .. } => None,
        }
    }

    pub fn to_board_input(self) -> Option<BoardInput> {
        match self {
            ClientInput::Key(key) => Some(BoardInput::Key(key)),
            ClientInput::Handling(handling) => Some(BoardInput::Handling(handling)),
            ClientInput::ReceiveAttack => None,
        }
    }
}

/// What has gone into a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BoardInput {
    Key(KeyChange),
    Handling(#[serde(with = "HandlingFields")] Handling),
    Garbage { lines: u8, hole: u8 },
}

impl From<Event> for BoardInput {
    fn from(event: Event) -> BoardInput {
        match event {
            Event::Key { action, pressed } => BoardInput::Key(KeyChange::new(action, pressed)),
            Event::Handling(handling) => BoardInput::Handling(handling),
            Event::Garbage { lines, hole } => BoardInput::Garbage { lines, hole },
        }
    }
}

impl BoardInput {
    /// One that the rules refuse does nothing, on every side alike.
    pub fn play(self, game: &mut Game, time: Ms) {
        game.tick(time);
        match self {
            BoardInput::Key(KeyChange(key)) => {
                game.key(Action::ALL[usize::from(key / 2)], key % 2 == 1, time)
            }
            BoardInput::Handling(handling) => _ = game.set_handling(handling),
            BoardInput::Garbage { lines, hole } => _ = game.receive(lines.into(), hole.into(), time),
        }
    }
}

/// Some input, and the game's time up to which there was no more.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timed<T> {
    pub until: Ms,
    /// In order, each with how long before `until` it came.
    pub items: Vec<(Ms, T)>,
}

impl<T: Copy> Timed<T> {
    /// From items with their own times, none of which is after `until`.
    pub fn new(until: Ms, items: impl IntoIterator<Item = (Ms, T)>) -> Timed<T> {
        Timed {
            until,
            items: items.into_iter().map(|(time, item)| (until.saturating_sub(time), item)).collect(),
        }
    }

    /// With their own times.
    pub fn iter(&self) -> impl Iterator<Item = (Ms, T)> {
        self.items.iter().map(|&(before, item)| (self.until.saturating_sub(before), item))
    }
}
