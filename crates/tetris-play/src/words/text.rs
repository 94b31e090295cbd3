//! A constant for each key of `lang/en.json`: `pause.title` is `PAUSE_TITLE`, and is in `PAUSE_GROUP`.

use tetris_core::Mode;

use super::message::{Group, Message, Text};

include!(concat!(env!("OUT_DIR"), "/text.rs"));

impl From<Mode> for Message {
    fn from(mode: Mode) -> Message {
        MODE_GROUP.get(mode.name())
    }
}
