//! The side effects that the model asks the page to carry out.

use serde::Serialize;
use tetris_play::model::embed::HostMessage;
use tetris_play::sound::Sound;
use tetris_play::words::{Language, Message};

use crate::engine::upload::Upload;
use crate::engine::{Request, RequestId};
use crate::store::database;

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Play(Sound),
    /// Says something to screen readers only.
    Announce(Message),
    /// Shows words over the board for a moment.
    CallOut(Message),
    /// Sends a request to the engine. The page answers with `Event::Engine`.
    Ask(RequestId, Request),
    /// Sends a file or text to the importer. The page answers with `Event::Imported`.
    Import(Upload),
    /// The page answers with `Event::Database`, in the order of the requests.
    Database(database::Request),
    Tell(HostMessage),
    /// Writes to the clipboard. The page answers with `Event::Copied` or `Event::CopyFailed`.
    Copy(Clip),
    /// Opens the device's share sheet. Where there is none, the post is copied, and the card is saved as a picture.
    Share {
        post: Post,
        card: Option<Card>,
    },
    Download(File),
    /// Ends the search that is under way, which then gives no answer.
    StopSearch,
    /// Gets a path of the server's, or posts the body there. The page answers with `Event::Fetched`.
    Fetch {
        path: String,
        body: Option<String>,
    },

    /// The page answers by calling `App::receive_catalog`.
    FetchCatalog(Language),
    /// Fetches the opener book. The page answers with `Event::Book`.
    FetchBook,
    /// Asks a server on this computer for the address that other devices reach it by. The page answers with `Event::LanAddress`.
    FetchLanAddress,
    /// Asks the browser never to delete what is stored. The page answers with `Event::Persistent`.
    AskToPersist,
    /// Brings the page up to date, since the server no longer speaks its protocol.
    UpdatePage,
    /// The page reports what happens to the socket with `Event::Socket`.
    Socket(SocketId, SocketCommand),
}

/// Some lines of text, followed by the page's address with this fragment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Post {
    pub words: String,
    pub fragment: String,
}

/// What the picture of a result says beside its board. `www/result-picture.js` draws it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Card {
    pub title: String,
    pub ending: String,
    pub headline: String,
    pub medal: Option<String>,
    /// Each has its title and its value.
    pub figures: Vec<[String; 2]>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub name: String,
    pub media_type: &'static str,
    pub bytes: Vec<u8>,
}

impl File {
    pub fn of_text(name: String, text: String) -> File {
        File { name, media_type: "text/plain", bytes: text.into() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fetched {
    /// The path that was asked for.
    pub path: String,
    pub answer: Result<String, FetchFailed>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FetchFailed {
    /// The HTTP status, if the server answered at all.
    pub status: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clip {
    Text(String),
    /// The page's own address, with this text as its fragment.
    Link(String),
    /// The HTML of an iframe that shows the board of this fragment, and is about this many pixels high.
    Embed {
        fragment: String,
        height: usize,
    },
    /// The page's own address, with this query, such as `?room=abcd`.
    Query(String),
}

/// Identifies a socket. Each attempt to connect has a new id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SocketId(pub u32);

#[derive(Clone, Debug, PartialEq)]
pub enum SocketCommand {
    /// Asks whether the server answers at all. If it does, the page reports `SocketEvent::Reachable`.
    Probe,
    /// Opens a socket at this path of the server.
    Open(String),
    Send(Vec<u8>),
    Close,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SocketEvent {
    Reachable,
    Opened,
    Received(Vec<u8>),
    Closed,
}
