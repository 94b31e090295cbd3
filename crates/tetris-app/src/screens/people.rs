//! The page for playing people: rooms, the queue for quick matches, the ladder, and what the server holds.

use tetris_core::{MatchRecord, Mode};
use tetris_net::matchmaking::{self, FromMatchmaker, Overview, ToMatchmaker};
use tetris_net::{MatchId, Refusal, RoomCode, Secret};
use tetris_play::model::Notice;
use tetris_play::sound::Sound;
use tetris_play::words::{Message, text};

use super::launch;
use super::screen::{Commands, Screen};
use crate::context::effect::{Effect, SocketEvent, SocketId};
use crate::context::online::{self, Incoming, Matchmaker};
use crate::context::route::{Navigation, Route};
use crate::context::{Context, identity, link};
use crate::stats::lineup::Lineup;
use crate::store::bookmarks::{Bookmark, Bookmarks};
use crate::store::held_seat::HeldSeat;
use crate::store::player::Player;
use crate::store::rating::SeenRating;

/// After this long in the queue, the bot is offered.
const PATIENCE_MS: f64 = 15_000.0;
/// A player who has been paired must look within this long, which leaves them time to connect to their room.
const PAIRING_MS: f64 = matchmaking::NO_SHOW_MS as f64 - 3000.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Rename(String),
    MakeRoom,
    /// Goes to a room, an event or a club by its code or link, as that was typed.
    Join(String),
    Seek(bool),
    /// Starts a game of this mode without leaving the queue.
    PlayMeanwhile(Mode),
    Forget,
    SwitchPlayer,
}

pub struct People {
    pub name: String,
    /// The name of the identity that an import has replaced.
    pub former: Option<String>,
    /// The code of the room in which the player has left a match running.
    pub held_seat: Option<String>,
    pub overview: Option<Overview>,
    /// The player's clubs and events, from the latest.
    pub bookmarks: Vec<Bookmark>,
    /// The page time at which the player joined the queue, if they are in it.
    pub seeking: Option<f64>,
    /// The rating that the player last saw and the one that they have now, if it has changed meanwhile.
    pub rating_change: Option<(u16, u16)>,
    /// A counter that changes whenever the name or the overview may have changed.
    pub revision: u32,
    server: Matchmaker,
    /// Why the last request was refused.
    refusal: Option<Refusal>,
    /// A stored match to open in place of this screen: `wanted` while it is awaited, and `fetched` once it has come.
    wanted: Option<MatchId>,
    fetched: Option<MatchRecord>,
}

/// Enters the room that the queue has found, once the player is looking. No rated match begins in a hidden tab.
pub(crate) fn follow_pairing(cx: &mut Context) {
    if cx.pairing.take_if(|(_, since)| cx.now - *since > PAIRING_MS).is_some() {
        cx.warn(text::ONLINE_MISSED);
    }
    if let Some((code, _)) = cx.pairing.take_if(|_| !cx.device.is_hidden()) {
        cx.go(Navigation::Start(Route::PairedRoom(code)));
    }
}

impl People {
    pub(super) fn new() -> People {
        People {
            name: String::new(),
            former: None,
            held_seat: None,
            overview: None,
            bookmarks: Vec::new(),
            seeking: None,
            rating_change: None,
            revision: 0,
            server: Matchmaker::new(Secret([0; 16])),
            refusal: None,
            wanted: None,
            fetched: None,
        }
    }

    pub(super) fn seeking(cx: &mut Context) -> People {
        People { seeking: Some(cx.now), ..People::new() }
    }

    /// Opens the page to fetch a stored match, from text that should hold its link.
    pub(super) fn fetching(link: &str) -> Result<People, Message> {
        Ok(People { wanted: Some(MatchId::parse(link).ok_or(text::ONLINE_BAD_MATCH)?), ..People::new() })
    }

    /// How many players are in the queue, or `None` while the server is out of reach.
    pub fn seekers(&self) -> Option<u32> {
        self.server.seekers
    }

    pub fn offers_bot(&self, cx: &Context) -> bool {
        self.seeking.is_some_and(|since| cx.now - since >= PATIENCE_MS)
    }

    /// Says why the server is of no use for now: it has refused, is out of reach, or is still sending a match.
    pub fn trouble(&self) -> Option<Message> {
        let fetching = self
            .wanted
            .as_ref()
            .filter(|_| self.server.next_wake().is_some())
            .map(|_| text::ONLINE_FETCHING.into());
        self.server.trouble().or(self.refusal.map(online::explain)).or(fetching)
    }

    fn greet(&self, cx: &mut Context) {
        let seek = self.seeking.map(|_| ToMatchmaker::Seek(self.name.clone()));
        [ToMatchmaker::Rename(self.name.clone())]
            .into_iter()
            .chain(seek)
            .chain(self.wanted.clone().map(ToMatchmaker::Fetch))
            .for_each(|request| self.server.tell(cx, &request));
    }

    fn receive_from_matchmaker(&mut self, cx: &mut Context, message: FromMatchmaker) {
        match message {
            FromMatchmaker::Overview(overview) => {
                let rating = overview.own.as_ref().map(|own| own.rating);
                let is_at_stake =
                    cx.store.load::<SeenRating>().is_at_stake && HeldSeat::find(&mut cx.store).is_some();
                let before = SeenRating::note(&mut cx.store, self.server.key, rating, is_at_stake);
                self.rating_change = before
                    .zip(rating)
                    .filter(|(before, now)| before != now)
                    .or(self.rating_change.filter(|_| rating.is_some()));
                // These two say why the player is no longer in the queue, which stays true until they join it again.
                self.refusal
                    .take_if(|refusal| !matches!(refusal, Refusal::SeekingElsewhere | Refusal::InRatedMatch));
                self.overview = Some(overview);
                self.revision += 1;
            }
            // The player may have left the queue while the pairing was on its way.
            FromMatchmaker::Paired(code) if self.seeking.take().is_some() => {
                cx.play(Sound::LevelUp);
                cx.pairing = Some((code, cx.now));
            }
            FromMatchmaker::Paired(_) => {}
            FromMatchmaker::Match(text) => match (self.wanted.take(), MatchRecord::decode(&text)) {
                (_, Ok(record)) => self.fetched = Some(record),
                (_, Err(error)) => cx.warn(error),
            },
            FromMatchmaker::Forgotten => {
                SeenRating::forget(&mut cx.store);
                cx.store.update(Bookmarks::leave_all);
                self.enter(cx);
                cx.notify(Notice::Confirmation(text::ONLINE_FORGOTTEN));
            }
            FromMatchmaker::Refused(refusal) => self.receive_refusal(cx, refusal),
            _ => {}
        }
    }

    fn receive_refusal(&mut self, cx: &mut Context, refusal: Refusal) {
        online::update_if_outdated(cx, refusal);
        if refusal == Refusal::NoSuchMatch {
            cx.link_depth = None;
            cx.warn(online::explain(refusal));
        } else if !refusal.is_fatal() {
            self.refusal = Some(refusal);
        }
        self.wanted = None;
        if self.seeking.take().is_some() {
            self.server.tell(cx, &ToMatchmaker::StopSeeking);
        }
    }

    fn seek(&mut self, cx: &mut Context, is_seeking: bool) {
        cx.notices.current = None;
        self.refusal = None;
        if is_seeking {
            self.server.open();
        }
        self.seeking = is_seeking.then(|| self.seeking.unwrap_or(cx.now));
        self.server.tell(
            cx,
            &if is_seeking { ToMatchmaker::Seek(self.name.clone()) } else { ToMatchmaker::StopSeeking },
        );
    }
}

impl Screen for People {
    fn enter(&mut self, cx: &mut Context) {
        if !cx.has_server() {
            return;
        }
        let (key, name) = identity::settle(cx);
        if self.server.key != key {
            self.server.close(cx);
            (self.server, self.overview, self.rating_change) = (Matchmaker::new(key), None, None);
            self.server.open();
        }
        let places = cx.store.load::<Bookmarks>().places;
        self.bookmarks = places.into_iter().rev().filter(|own| !own.is_missing).collect();
        (self.name, self.held_seat) = (name, HeldSeat::find(&mut cx.store));
        self.former =
            cx.store.load::<Player>().former().map(|former| former.name.clone().unwrap_or_default());
        self.revision += 1;
    }

    fn reread(&mut self, cx: &mut Context) {
        self.enter(cx);
    }

    fn keeps_screen_awake(&self) -> bool {
        self.seeking.is_some()
    }

    fn advance(&mut self, cx: &mut Context) {
        self.server.advance(cx);
        if let Some(record) = &self.fetched {
            cx.go(Navigation::Replace(Route::of_match(Lineup::new(record.clone(), None))));
        }
    }

    fn receive_socket_event(&mut self, cx: &mut Context, id: SocketId, signal: &SocketEvent) {
        match self.server.receive(cx, id, signal) {
            Some(Incoming::Opened) => self.greet(cx),
            Some(Incoming::Message(message)) => self.receive_from_matchmaker(cx, message),
            None => {}
        }
    }

    fn next_wake(&self) -> Option<f64> {
        self.server.next_wake()
    }

    fn leave(&mut self, cx: &mut Context) {
        self.server.close(cx);
    }
}

impl Commands for People {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, command: Command) {
        match command {
            Command::Rename(typed) => {
                self.name = identity::rename(cx, &typed).unwrap_or(self.name.clone());
                self.revision += 1;
                self.server.tell(cx, &ToMatchmaker::Rename(self.name.clone()));
                if self.seeking.is_some() {
                    self.seek(cx, true);
                }
            }
            Command::MakeRoom => {
                cx.go(Navigation::Replace(Route::Room(RoomCode::new(|| cx.device.random()).as_str().into())))
            }
            Command::Join(typed) => match link::on_server(&typed).unwrap_or_else(|| Route::of_code(typed)) {
                Route::Room(code) => cx.go(Navigation::Replace(Route::FriendsRoom(code))),
                route => cx.go(Navigation::Open(route)),
            },
            Command::Seek(is_seeking) => {
                cx.request(Effect::AskToPersist);
                self.seek(cx, is_seeking);
            }
            Command::PlayMeanwhile(mode) => {
                launch::start_on_top(cx, mode, self.seeking.map(|_| text::ONLINE_STILL_SEEKING.into()));
            }
            Command::Forget if self.seekers().is_none() => cx.warn(text::ONLINE_UNREACHABLE),
            Command::Forget => {
                self.seeking = None;
                self.server.tell(cx, &ToMatchmaker::Forget);
            }
            Command::SwitchPlayer => {
                cx.store.update(Player::switch);
                self.enter(cx);
            }
        }
    }
}
