//! Timed input as it is sent: [`ClientInput`] goes to the server, and [`BoardInput`] comes from it.

use serde::{Deserialize, Serialize};
use tetris_core::{Action, Event, Game, Handling, Ms};

/// A press or a release, in one byte: twice the action's index in [`Action::ALL`], plus 1 for a press.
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

/// Input that a client sends for its own board. It cannot name garbage, since only the server decides that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClientInput {
    Key(KeyChange),
    Handling(#[serde(with = "HandlingFields")] Handling),
    /// Marks the moment at which the server's next attack reached the client.
    ReceiveAttack,
}

impl ClientInput {
    pub fn key(action: Action, pressed: bool) -> ClientInput {
        ClientInput::Key(KeyChange::new(action, pressed))
    }

    /// Returns `None` for garbage, which a client reports as [`ClientInput::ReceiveAttack`] instead.
    pub fn from_event(event: Event) -> Option<ClientInput> {
        match event {
            Event::Key { action, pressed } => Some(ClientInput::key(action, pressed)),
            Event::Handling(handling) => Some(ClientInput::Handling(handling)),
            Event::Garbage { .. } => None,
        }
    }

    /// Returns `None` for an attack, whose garbage the server has to look up.
    pub fn to_board_input(self) -> Option<BoardInput> {
        match self {
            ClientInput::Key(key) => Some(BoardInput::Key(key)),
            ClientInput::Handling(handling) => Some(BoardInput::Handling(handling)),
            ClientInput::ReceiveAttack => None,
        }
    }
}

/// Input that the server has applied to a board, and relays to everyone else.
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
    /// Applies the input at `time`. Input that the rules refuse is ignored, by the server and every client
    /// alike.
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

/// A list of inputs, and the game's time up to which the list is complete.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timed<T> {
    pub until: Ms,
    /// The inputs in order, each with how long before `until` it came, since small numbers take fewer bytes.
    pub items: Vec<(Ms, T)>,
}

impl<T: Copy> Timed<T> {
    /// Takes each item with its time in the game, which must not be after `until`.
    pub fn new(until: Ms, items: impl IntoIterator<Item = (Ms, T)>) -> Timed<T> {
        Timed {
            until,
            items: items.into_iter().map(|(time, item)| (until.saturating_sub(time), item)).collect(),
        }
    }

    /// Yields each item with its time in the game.
    pub fn iter(&self) -> impl Iterator<Item = (Ms, T)> {
        self.items.iter().map(|&(before, item)| (self.until.saturating_sub(before), item))
    }
}
