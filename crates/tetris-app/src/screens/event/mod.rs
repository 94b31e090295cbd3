//! An arena or a knockout. This screen stays open beneath the rooms of its fixtures, and opens and closes them.

mod commands;
mod rows;
mod status;
mod visits;

use tetris_core::MatchRecord;
use tetris_net::event::{self, EntrantId, Event, EventHello, EventSession, FixtureId, FromEvent, ToEvent};
use tetris_net::matchmaking::FromMatchmaker;
use tetris_net::room::RoomPhase;
use tetris_net::{EventCode, Refusal, Secret, wire};
use tetris_play::sound::Sound;
use tetris_play::words::{Message, text};

pub use self::commands::Command;
pub use self::rows::{BracketRound, MatchRow, MatchSide, MatchState};
pub use self::status::{OwnStatus, Timer};
pub(crate) use self::visits::Visit;
use super::screen::Screen;
use crate::context::effect::{Effect, SocketEvent, SocketId};
use crate::context::online::{self, Incoming, Matchmaker, ServerConnection};
use crate::context::place::{self, Place};
use crate::context::route::{Navigation, Route};
use crate::context::{Context, identity};
use crate::stats::lineup::Lineup;
use crate::store::bookmarks::{Bookmark, Bookmarks};

/// The list of matches grows by this many at a time.
const MATCHES_A_PAGE: usize = 20;

pub struct EventScreen {
    pub code: EventCode,
    pub name: String,
    pub is_big_screen: bool,
    /// The entrant whose matches alone are listed.
    pub chosen: Option<EntrantId>,
    pub matches_shown: usize,
    /// Whether the player has pressed Back in a knockout that they are still in, and is being asked to confirm.
    pub asks_to_leave: bool,
    /// A counter that changes whenever what is shown may have changed.
    pub revision: u32,
    server: ServerConnection,
    session: EventSession,
    hello: EventHello,
    /// Fetches the matches whose reports are asked for.
    records: Matchmaker,
    /// Why the last connection was closed.
    refusal: Option<Refusal>,
    is_on_break: bool,
    /// Whether the player has been taken to their own match, and has not been brought back from it.
    is_at_match: bool,
    /// Whether the player has asked for a report, and has not come back from it.
    is_reading: bool,
    has_agreed_to_leave: bool,
    /// The player's latest fixture whose room has been opened. If they leave it, it is not opened again unasked.
    entered: Option<FixtureId>,
    /// The page time at which a room was last opened or closed.
    moved_at: f64,
}

impl EventScreen {
    /// Opens an event, from text that should hold its code.
    pub(super) fn new(cx: &mut Context, link: &str) -> Result<EventScreen, Message> {
        let code = EventCode::parse(link).ok_or(text::EVENT_BAD_LINK)?;
        let is_big_screen = cx.take_big_screen();
        let (key, name) = if is_big_screen { identity::big_screen(cx) } else { identity::settle(cx) };
        let organiser = cx.store.load::<Bookmarks>().organiser(code.as_str()).or(place::organiser_in(link));
        cx.request(Effect::FetchLanAddress);
        Ok(EventScreen {
            server: ServerConnection::new(event::path(&code)),
            code,
            name,
            is_big_screen,
            chosen: None,
            matches_shown: MATCHES_A_PAGE,
            asks_to_leave: false,
            revision: 0,
            session: EventSession::default(),
            hello: EventHello { key, organiser: organiser.filter(|_| !is_big_screen) },
            records: Matchmaker::new(key),
            refusal: None,
            is_on_break: false,
            is_at_match: false,
            is_reading: false,
            has_agreed_to_leave: false,
            entered: None,
            moved_at: if is_big_screen { cx.now } else { f64::MIN },
        })
    }

    pub fn place(&self) -> Place {
        Place::Event(self.code.clone())
    }

    pub fn event(&self) -> Option<&Event> {
        self.session.event.as_ref()
    }

    pub fn is_organiser(&self) -> bool {
        self.session.is_organiser
    }

    /// Says why the event is not connected, if it is not.
    pub fn trouble(&self) -> Option<Message> {
        let words = match self.event() {
            _ if self.session.is_connected() => return self.records.trouble(),
            Some(_) => text::ROOM_RECONNECTING,
            None if self.server.is_failing() => text::ONLINE_UNREACHABLE,
            None => text::ROOM_CONNECTING,
        };
        Some(self.refusal.map_or(words.into(), online::explain))
    }

    fn send(&self, cx: &mut Context, message: &ToEvent) {
        self.server.send(cx, wire::encode(message));
    }

    fn receive_event(&mut self, cx: &mut Context, message: FromEvent) {
        let (fixture_before, is_change) = (self.session.fixture(), matches!(message, FromEvent::Changed(..)));
        let is_first = self.event().is_none();
        if let FromEvent::Refused(refusal) = message {
            self.receive_refusal(cx, refusal);
        }
        if let Some(answer) = self.session.receive(message, cx.now) {
            self.send(cx, &answer);
        }
        if !is_change {
            return;
        }
        self.server.succeed();
        // Someone who opens an arena again may only want to see its table.
        self.is_on_break |= is_first && self.own_status() == OwnStatus::Seeking;
        (self.refusal, self.revision) = (None, self.revision + 1);
        if self.hello.organiser.take_if(|_| !self.session.is_organiser).is_some() {
            cx.warn(text::ORGANISE_BAD_SECRET);
        }
        if self.session.fixture().is_some_and(|fixture| Some(fixture) != fixture_before) {
            cx.play(Sound::LevelUp);
        }
        self.keep_bookmark(cx);
    }

    fn keep_bookmark(&self, cx: &mut Context) {
        let Some(event) = self.event().filter(|_| self.session.own.is_some() || self.is_organiser()) else {
            return;
        };
        let (code, title) = (self.code.as_str().to_owned(), event.info.settings.title.clone());
        let bookmark = Bookmark {
            code,
            title,
            organiser: self.hello.organiser.map(Secret::to_hex),
            ..Bookmark::default()
        };
        let is_known =
            |own: &Bookmark| !own.is_missing && (own.organiser.is_some() || bookmark.organiser.is_none());
        if !cx.store.load::<Bookmarks>().find(&bookmark.code).is_some_and(is_known) {
            cx.store.update(|bookmarks: &mut Bookmarks| bookmarks.put(bookmark));
        }
    }

    fn receive_refusal(&mut self, cx: &mut Context, refusal: Refusal) {
        online::update_if_outdated(cx, refusal);
        self.revision += 1;
        if !refusal.is_fatal() && self.session.is_connected() {
            return cx.warn(online::explain(refusal));
        }
        self.refusal = Some(refusal);
        if refusal.is_fatal() && !online::is_temporary(refusal) {
            self.server.close(cx);
            self.session = EventSession::default();
        }
        if refusal == Refusal::NoSuchEvent {
            cx.store.update(|bookmarks: &mut Bookmarks| bookmarks.mark_missing(self.code.as_str()));
        }
    }

    fn receive_record(&mut self, cx: &mut Context, message: FromMatchmaker) {
        let route = match message {
            FromMatchmaker::Match(code) => MatchRecord::decode(&code).map_err(Message::from),
            FromMatchmaker::Refused(refusal) => Err(online::explain(refusal)),
            _ => return,
        };
        self.records.close(cx);
        match route.map(|record| Route::of_match(Lineup::new(record, None))) {
            Ok(route) => {
                self.is_reading = true;
                cx.go(Navigation::Open(route));
            }
            Err(reason) => cx.warn(reason),
        }
    }

    fn lose_connection(&mut self) {
        self.session.disconnect();
        self.revision += 1;
    }
}

impl Screen for EventScreen {
    fn enter(&mut self, _cx: &mut Context) {
        // To leave a match's room is the way to step out of an arena.
        self.is_on_break |= std::mem::take(&mut self.is_at_match);
        (self.is_reading, self.revision) = (false, self.revision + 1);
    }

    fn advance(&mut self, cx: &mut Context) {
        if self.server.advance(cx) {
            self.lose_connection();
        }
        self.records.advance(cx);
        if let Some(message) = self.session.seek(self.wants_opponent(cx)) {
            self.send(cx, &message);
        }
    }

    fn receive_socket_event(&mut self, cx: &mut Context, id: SocketId, signal: &SocketEvent) {
        if let Some(Incoming::Message(message)) = self.records.receive(cx, id, signal) {
            self.receive_record(cx, message);
        }
        match signal {
            _ if !self.server.receive(cx, id, signal) => {}
            SocketEvent::Reachable => {}
            SocketEvent::Opened => self.server.send(cx, wire::encode_hello(&self.hello)),
            SocketEvent::Received(bytes) => {
                self.receive_event(cx, wire::decode(bytes).unwrap_or_else(FromEvent::Refused))
            }
            SocketEvent::Closed => self.lose_connection(),
        }
    }

    fn next_wake(&self) -> Option<f64> {
        self.server.next_wake().into_iter().chain(self.records.next_wake()).reduce(f64::min)
    }

    fn keeps_screen_awake(&self) -> bool {
        self.is_big_screen || self.event().is_some_and(|event| event.phase() != RoomPhase::Ended)
    }

    fn allows_back(&mut self) -> bool {
        self.asks_to_leave = self.would_miss_matches() && !self.has_agreed_to_leave;
        self.revision += 1;
        !self.asks_to_leave
    }

    fn leave(&mut self, cx: &mut Context) {
        self.server.close(cx);
        self.records.close(cx);
    }
}
