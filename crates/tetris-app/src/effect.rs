//! What the model asks to have done, once.

use crate::embed::HostMessage;
use crate::engine::{Request, RequestId};
use crate::online::{LineId, Order};
use crate::upload::Upload;
use crate::words::Message;

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Play(Sound),
    /// For screen readers alone.
    Announce(Message),
    /// Words over the board, for a moment.
    CallOut(Message),
    /// To be answered with `Event::Engine`.
    Ask(RequestId, Request),
    /// To be answered with `Event::Imported`. The answers come in the order of the requests.
    Import(Upload),
    Tell(HostMessage),
    /// To be answered with `Event::Copied` or `Event::CopyFailed`.
    Copy(Clip),
    Download {
        name: &'static str,
        text: String,
    },

    /// Asks the browser never to delete what is stored. To be answered with `Event::Persistent`.
    AskToPersist,
    /// To be answered with `Event::Line`.
    Line(LineId, Order),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clip {
    Text(String),
    /// This page's address, with this after its `#`.
    Link(String),
    /// Some lines, and such an address below them.
    Post {
        words: String,
        fragment: &'static str,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Shift,
    Turn,
    Hold,
    Lock,
    /// The thud of a hard drop.
    Drop,
    /// These three rise with the combo.
    Clear {
        combo: u32,
    },
    BigClear {
        combo: u32,
    },
    Spin {
        combo: u32,
    },
    LevelUp,
    Garbage,
    Count,
    Go,
    Win,
    Loss,
}

impl Sound {
    /// Its name in `www/flair/sounds.js`, and the combo that raises it.
    pub fn name_and_combo(self) -> (&'static str, u32) {
        match self {
            Sound::Shift => ("shift", 0),
            Sound::Turn => ("turn", 0),
            Sound::Hold => ("hold", 0),
            Sound::Lock => ("lock", 0),
            Sound::Drop => ("drop", 0),
            Sound::Clear { combo } => ("clear", combo),
            Sound::BigClear { combo } => ("quad", combo),
            Sound::Spin { combo } => ("spin", combo),
            Sound::LevelUp => ("level", 0),
            Sound::Garbage => ("garbage", 0),
            Sound::Count => ("count", 0),
            Sound::Go => ("go", 0),
            Sound::Win => ("win", 0),
            Sound::Loss => ("loss", 0),
        }
    }
}
