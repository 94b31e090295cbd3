//! A club: its tables, its events and its members. The server's own Daily table is shown here too.

mod rows;

use tetris_core::{Day, Error, Replay, Setup};
use tetris_net::club::{ClubAction, ClubRequest, ClubView, EntryId, Period, Table};
use tetris_net::matchmaking::{FromMatchmaker, ToMatchmaker};
use tetris_net::{ClubCode, EventCode, Refusal, Secret};
use tetris_play::game::{Conditions, GameSpec};
use tetris_play::words::{Message, text};

pub use self::rows::{describe_row, describe_table};
use super::daily;
use super::screen::{Commands, Screen};
use crate::context::effect::{Clip, Effect, SocketEvent, SocketId};
use crate::context::online::{self, Incoming, Matchmaker};
use crate::context::place::{self, Place};
use crate::context::route::{Navigation, Route};
use crate::context::{Context, identity};
use crate::store::bookmarks::{Bookmark, Bookmarks};
use crate::store::ownership::Owner;

/// The table is read again this often while it is in view.
const REFRESH_MS: f64 = 10_000.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    ShowTable(Table),
    ShowPeriod(Period),
    /// Starts the game of the table that is shown.
    Play,
    Watch(EntryId),
    Race(EntryId),
    Rename(String),
    /// Joins under this name, as it was typed.
    Join(String),
    Leave,
    OpenEvent(EventCode),
    /// This command and those after it are the organiser's.
    NewEvent,
    CopyOrganisersLink,
    Remove(u32),
    Delete,
}

pub struct Club {
    pub code: ClubCode,
    /// It is kept while another table is on its way.
    pub view: Option<ClubView>,
    pub table: Table,
    pub period: Period,
    pub name: String,
    /// A counter that changes whenever the other fields may have changed.
    pub revision: u32,
    server: Matchmaker,
    organiser: Option<Secret>,
    /// The page time of the next reading. It is `None` while the screen is covered, and once the club is gone.
    next_refresh: Option<f64>,
    /// How many of the player's entries had been answered at the last reading.
    entries_seen: u32,
    /// Where to go with the game that is being fetched.
    wanted: Option<fn(Replay) -> Route>,
    /// Why there is no view.
    refusal: Option<Refusal>,
}

impl Club {
    /// Opens a club, from text that should hold its code.
    pub(super) fn new(cx: &mut Context, link: &str) -> Result<Club, Message> {
        let code = ClubCode::parse(link).ok_or(text::CLUB_BAD_LINK)?;
        let (key, name) = identity::settle(cx);
        cx.request(Effect::FetchLanAddress);
        Ok(Club {
            organiser: cx.store.load::<Bookmarks>().organiser(code.as_str()).or(place::organiser_in(link)),
            code,
            view: None,
            table: Table::Daily,
            period: Period::Day,
            name,
            revision: 0,
            server: Matchmaker::new(key),
            next_refresh: None,
            entries_seen: cx.entries_answered,
            wanted: None,
            refusal: None,
        })
    }

    pub fn place(&self) -> Place {
        Place::Club(self.code.clone())
    }

    pub fn trouble(&self) -> Option<Message> {
        self.refusal.map(online::explain).or_else(|| self.server.trouble())
    }

    fn ask(&mut self, cx: &mut Context, action: ClubAction) {
        let Club { organiser, table, period, .. } = *self;
        self.server.ask(
            cx,
            ToMatchmaker::Club(ClubRequest { code: self.code.clone(), organiser, action, table, period }),
        );
        (self.next_refresh, self.entries_seen) = (Some(cx.now + REFRESH_MS), cx.entries_answered);
        self.revision += 1;
    }

    fn receive_view(&mut self, cx: &mut Context, view: ClubView) {
        if self.organiser.take_if(|_| !view.is_organiser).is_some() {
            cx.warn(text::ORGANISE_BAD_SECRET);
        }
        let stored = cx.store.load::<Bookmarks>().find(self.code.as_str()).cloned();
        let organiser =
            stored.as_ref().and_then(|own| own.organiser.clone()).or(self.organiser.map(Secret::to_hex));
        let is_kept = view.is_member || organiser.is_some();
        let (code, title) = (self.code.as_str().to_owned(), view.title.clone());
        let bookmark = Bookmark { code, title, organiser, is_member: view.is_member, is_missing: false };
        if stored.as_ref() != Some(&bookmark).filter(|_| is_kept) {
            // A new member's games of today are entered, as the page has told them.
            let has_joined = view.is_member && stored.is_none_or(|stored| !stored.is_member);
            let midnight = cx.today().first_ms();
            cx.store.update(|bookmarks: &mut Bookmarks| {
                if is_kept {
                    bookmarks.put(bookmark)
                } else {
                    bookmarks.places.retain(|own| own.code != bookmark.code)
                }
                bookmarks.entered_until = if has_joined { midnight } else { bookmarks.entered_until };
            });
            cx.has_games_to_enter |= has_joined;
        }
        (self.view, self.refusal) = (Some(view), None);
    }

    fn receive_refusal(&mut self, cx: &mut Context, refusal: Refusal) {
        online::update_if_outdated(cx, refusal);
        self.wanted = None;
        if refusal == Refusal::NoSuchClub {
            cx.store.update(|bookmarks: &mut Bookmarks| bookmarks.mark_missing(self.code.as_str()));
            self.server.close(cx);
            self.view = None;
        }
        if refusal.is_fatal() || refusal == Refusal::NoSuchClub {
            self.next_refresh = None;
        }
        match refusal {
            Refusal::NoSuchClub | Refusal::NoDatabase => self.refusal = Some(refusal),
            _ if refusal.is_fatal() => {}
            _ => cx.warn(online::explain(refusal)),
        }
    }

    fn fetch(&mut self, cx: &mut Context, entry: EntryId, route: fn(Replay) -> Route) {
        if self.wanted.is_none() {
            self.wanted = Some(route);
            self.server.ask(cx, ToMatchmaker::FetchEntry(entry));
        }
    }

    fn new_game(&self, cx: &Context, today: Day) -> Result<Route, Error> {
        let mode = self.table.mode(today);
        let setup = match self.table {
            Table::Daily => return daily::new_game(cx, today),
            Table::Classic => Setup { level: cx.chosen_setup(mode).level, ..cx.setup(mode) },
            Table::Sprint | Table::Ultra | Table::Dig => cx.setup(mode),
        };
        Ok(Route::Play(GameSpec::new(setup.validate()?, Conditions::default())))
    }
}

impl Screen for Club {
    fn enter(&mut self, cx: &mut Context) {
        self.organiser = cx.store.load::<Bookmarks>().organiser(self.code.as_str()).or(self.organiser);
        self.ask(cx, ClubAction::View);
    }

    fn cover(&mut self) {
        (self.next_refresh, self.wanted) = (None, None);
    }

    fn advance(&mut self, cx: &mut Context) {
        self.server.advance(cx);
        if self.next_refresh.is_some_and(|due| cx.now >= due || self.entries_seen != cx.entries_answered) {
            if self.server.is_waiting() || cx.device.is_hidden() {
                self.next_refresh = Some(cx.now + REFRESH_MS);
            } else {
                self.ask(cx, ClubAction::View);
            }
        }
    }

    fn receive_socket_event(&mut self, cx: &mut Context, id: SocketId, signal: &SocketEvent) {
        let Some(Incoming::Message(message)) = self.server.receive(cx, id, signal) else { return };
        match message {
            FromMatchmaker::Club(view) => self.receive_view(cx, *view),
            FromMatchmaker::Entry(code) => {
                self.wanted.take().into_iter().for_each(|route| cx.follow(Replay::decode(&code).map(route)))
            }
            FromMatchmaker::Refused(refusal) => self.receive_refusal(cx, refusal),
            _ => return,
        }
        self.revision += 1;
    }

    fn next_wake(&self) -> Option<f64> {
        self.server.next_wake().into_iter().chain(self.next_refresh).reduce(f64::min)
    }

    fn leave(&mut self, cx: &mut Context) {
        self.server.close(cx);
    }
}

impl Commands for Club {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, command: Command) {
        match command {
            Command::ShowTable(table) => {
                self.table = table;
                self.ask(cx, ClubAction::View);
            }
            Command::ShowPeriod(period) => {
                self.period = period;
                self.ask(cx, ClubAction::View);
            }
            Command::Play => cx.follow(self.new_game(cx, cx.today())),
            Command::Watch(entry) => self.fetch(cx, entry, |replay| Route::Watch(replay, Owner::Other)),
            Command::Race(entry) => self.fetch(cx, entry, Route::Race),
            Command::Rename(typed) => {
                // A bad name stays in its field, so that Join does not enter the player under the one before.
                self.name = identity::rename(cx, &typed).unwrap_or(typed);
                self.revision += 1;
            }
            Command::Join(typed) => {
                if let Some(name) = identity::rename(cx, &typed) {
                    self.name.clone_from(&name);
                    cx.request(Effect::AskToPersist);
                    self.ask(cx, ClubAction::Join(name));
                }
            }
            Command::Leave => self.ask(cx, ClubAction::Leave),
            Command::OpenEvent(code) => {
                // The club's secret runs its events too, wherever they were made.
                let place = Place::Event(code);
                let link =
                    self.organiser.map_or_else(|| place.query(), |secret| place.organisers_query(secret));
                cx.go(Navigation::Open(Route::Event(link)));
            }
            Command::NewEvent => cx.go(Navigation::Open(Route::Organise(Some(self.code.clone())))),
            Command::CopyOrganisersLink => {
                let link = self.organiser.map(|secret| Clip::Query(self.place().organisers_query(secret)));
                link.into_iter().for_each(|link| cx.request(Effect::Copy(link)));
            }
            Command::Remove(member) => self.ask(cx, ClubAction::Remove(member)),
            Command::Delete => self.ask(cx, ClubAction::Delete),
        }
    }
}
