//! The page on which an event or a club is made.

use tetris_net::event::{EventKind, EventSettings, NewEvent};
use tetris_net::matchmaking::{FromMatchmaker, ToMatchmaker};
use tetris_net::{ClubCode, GameType, Refusal, RoomRules, Secret, clean_title};
use tetris_play::words::{Message, text};

use super::screen::{Commands, Screen};
use crate::context::effect::{Effect, SocketEvent, SocketId};
use crate::context::online::{self, Incoming, Matchmaker};
use crate::context::place::Place;
use crate::context::route::{Navigation, Route};
use crate::context::{Context, identity};
use crate::store::bookmarks::{Bookmark, Bookmarks};

pub const ARENA_MINUTES: [u16; 10] = [5, 10, 15, 20, 30, 45, 60, 90, 120, 180];
const USUAL_MINUTES: u16 = 30;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Chooses a kind of event, with the length of match that suits it.
    SetKind(EventKind),
    SetRules(RoomRules),
    /// Takes the title as it was typed, and the date of the start in ms since 1970, if the event has one.
    MakeEvent(String, Option<u64>),
    MakeClub(String),
}

pub struct Organise {
    pub kind: EventKind,
    pub rules: RoomRules,
    /// The club that will keep the event.
    pub club: Option<Bookmark>,
    server: Matchmaker,
    /// The title and the secret of what has been asked for.
    asked: Option<(String, Secret)>,
    made: Option<Place>,
}

impl Organise {
    pub const ARENA: EventKind = EventKind::Arena { minutes: USUAL_MINUTES };

    pub(super) fn new(cx: &mut Context, club: Option<&ClubCode>) -> Organise {
        Organise {
            kind: Organise::ARENA,
            rules: RoomRules::new(GameType::Versus, 1),
            club: club.and_then(|code| cx.store.load::<Bookmarks>().find(code.as_str()).cloned()),
            server: Matchmaker::new(identity::introduce(cx).0),
            asked: None,
            made: None,
        }
    }

    pub fn trouble(&self) -> Option<Message> {
        self.server.trouble()
    }

    /// The title that an event gets if none is typed.
    pub fn usual_title(&self) -> Message {
        if self.kind.is_arena() { text::EVENT_ARENA.into() } else { text::EVENT_KNOCKOUT.into() }
    }

    fn set_kind(&mut self, kind: EventKind) {
        if kind.is_arena() != self.kind.is_arena() {
            self.rules.wins = if kind.is_arena() { 1 } else { 2 };
        }
        self.kind = kind;
    }

    /// Returns the clean title and a new secret, or says what is wrong with the title.
    fn begin(&mut self, cx: &mut Context, typed: &str) -> Result<(String, Secret), Message> {
        let title = clean_title(typed).ok_or(online::explain(Refusal::BadTitle))?;
        Ok(self.asked.insert((title, Secret::new(|| cx.device.random()))).clone())
    }

    fn make_event(&mut self, cx: &mut Context, typed: &str, starts_at: Option<u64>) -> Result<(), Message> {
        let starts_in =
            starts_at.map(|at| at.checked_sub(cx.device.date()).ok_or(text::ORGANISE_PAST)).transpose()?;
        let starts_in = starts_in.map(|ms| u32::try_from(ms.div_ceil(1000)).unwrap_or(u32::MAX));
        if starts_in.is_some_and(|seconds| seconds > NewEvent::MAX_STARTS_IN) {
            return Err(text::ORGANISE_FAR.with([Message::number(NewEvent::MAX_STARTS_IN / 86_400)]));
        }
        let usual = self.usual_title().say(&*cx.catalog);
        let (title, organiser) = self.begin(cx, if typed.trim().is_empty() { &usual } else { typed })?;
        let club = self.club.as_ref().and_then(|club| {
            Some((ClubCode::parse(&club.code)?, Secret::from_hex(club.organiser.as_ref()?)?))
        });
        let settings = EventSettings { title, kind: self.kind, rules: self.rules };
        self.server
            .ask(cx, ToMatchmaker::MakeEvent(Box::new(NewEvent { settings, starts_in, organiser, club })));
        Ok(())
    }

    fn make_club(&mut self, cx: &mut Context, typed: &str) -> Result<(), Message> {
        let (title, organiser) = self.begin(cx, typed)?;
        self.server.ask(cx, ToMatchmaker::MakeClub { title, organiser });
        Ok(())
    }

    fn keep_made(&mut self, cx: &mut Context, place: Place) {
        let Some((title, secret)) = self.asked.take() else { return };
        let (code, organiser) = (place.parameter().1.to_owned(), Some(secret.to_hex()));
        cx.store.update(|bookmarks: &mut Bookmarks| {
            bookmarks.put(Bookmark { code, title, organiser, ..Bookmark::default() })
        });
        cx.request(Effect::AskToPersist);
        self.made = Some(place);
    }
}

impl Screen for Organise {
    fn advance(&mut self, cx: &mut Context) {
        self.server.advance(cx);
        if let Some(place) = &self.made {
            cx.go(Navigation::Replace(Route::Link(place.query())));
        }
    }

    fn receive_socket_event(&mut self, cx: &mut Context, id: SocketId, signal: &SocketEvent) {
        let Some(Incoming::Message(message)) = self.server.receive(cx, id, signal) else { return };
        match message {
            FromMatchmaker::EventMade(code) => self.keep_made(cx, Place::Event(code)),
            FromMatchmaker::ClubMade(code) => self.keep_made(cx, Place::Club(code)),
            FromMatchmaker::Refused(refusal) => {
                online::update_if_outdated(cx, refusal);
                self.server.close(cx);
                cx.warn(online::explain(refusal));
            }
            _ => {}
        }
    }

    fn next_wake(&self) -> Option<f64> {
        self.server.next_wake()
    }

    fn leave(&mut self, cx: &mut Context) {
        self.server.close(cx);
    }
}

impl Commands for Organise {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, command: Command) {
        let outcome = match command {
            Command::SetKind(kind) => return self.set_kind(kind),
            Command::SetRules(rules) => return self.rules = rules,
            // A second press must not make a second one.
            _ if self.server.is_waiting() || self.made.is_some() => return,
            Command::MakeEvent(title, starts_at) => self.make_event(cx, &title, starts_at),
            Command::MakeClub(title) => self.make_club(cx, &title),
        };
        outcome.unwrap_or_else(|reason| cx.warn(reason));
    }
}
