//! What the model asks to have done, once.

use tetris_play::model::embed::HostMessage;
use tetris_play::sound::Sound;
use tetris_play::words::{Language, Message};

use crate::engine::upload::Upload;
use crate::engine::{Request, RequestId};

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

    /// To be answered with `App::receive_catalog`.
    FetchCatalog(Language),
    /// To be answered with `Event::Book`.
    FetchBook,
    /// Asks the browser never to delete what is stored. To be answered with `Event::Persistent`.
    AskToPersist,
    /// To be answered with `Event::Socket`.
    Socket(SocketId, SocketCommand),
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

/// One socket. Each try has a new one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SocketId(pub u32);

#[derive(Clone, Debug, PartialEq)]
pub enum SocketCommand {
    /// Opens a socket at this path of the server.
    Open(String),
    Send(Vec<u8>),
    Close,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SocketEvent {
    Opened,
    Received(Vec<u8>),
    Closed,
}
