//! What comes into a game from outside.

use crate::{Action, Handling, Ms};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Key { action: Action, pressed: bool },
    Garbage { lines: u8, hole: u8 },
    Handling(Handling),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Input {
    pub time: Ms,
    pub event: Event,
}
