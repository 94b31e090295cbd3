//! The state that all screens share, and their ways of asking for things.

use std::rc::Rc;

use tetris_coach::book::Book;
use tetris_core::{Day, Error};
use tetris_net::club::ClubPlace;
use tetris_net::{Refusal, RoomCode};
use tetris_play::game::{GameSpec, PlayerInput};
use tetris_play::input::{InputDevice, InputState};
use tetris_play::model::{Notice, Notices};
use tetris_play::settings::address::{Address, Parameter};
use tetris_play::settings::{Environment, Look, Settings};
use tetris_play::sound::Sound;
use tetris_play::words::{Catalog, Language, Message, Text};

use super::effect::{Clip, Effect, SocketId};
use super::guard::DoublePressGuard;
use super::imports::Imports;
use super::place::BIG_SCREEN;
use super::route::{Navigation, Route};
use crate::engine::{Query, Request, RequestId};
use crate::store::device::Device;
use crate::store::records::{self, Record};
use crate::store::saved_game::Saver;
use crate::store::{Store, bin, library};

pub struct Context {
    pub(crate) device: Rc<dyn Device>,
    pub store: Store,
    pub settings: Settings,
    pub environment: Environment,
    pub catalog: Rc<dyn Catalog>,
    pub input: InputState,
    /// The page's time of the event that is being handled, in ms.
    pub now: f64,
    pub notices: Notices,
    /// The opener book, once a screen has had it fetched.
    pub(crate) book: Option<Book>,
    pub(crate) address: Address,

    /// The change of screen that has been asked for, and what to say once it is made.
    pub(crate) navigation: Option<(Navigation, Option<Message>)>,
    pub(crate) effects: Vec<Effect>,
    pub(crate) last_request: RequestId,
    pub(crate) engine: EngineState,
    pub imports: Imports,
    /// The write that the player is waiting for, and what to say once it has succeeded.
    pub(crate) awaited_write: Option<(library::RequestId, Notice)>,
    pub(crate) guard: DoublePressGuard,
    /// The room that the queue has found for the player, and the page time of that. They enter it once they are looking.
    pub(crate) pairing: Option<(RoomCode, f64)>,
    /// Whether the history may have games that belong in a club's tables.
    pub(crate) has_games_to_enter: bool,
    /// Counts the games that the server has entered or refused.
    pub(crate) entries_answered: u32,
    /// Where the latest game has left the player in their clubs, or why it does not count there.
    pub(crate) table_places: Option<Result<Vec<ClubPlace>, Refusal>>,
    /// The page's address for other devices, where its own opens only on this computer.
    pub lan_address: Option<String>,
    /// The depth of the screen that the address's link opened, until the player leaves it or starts a game from it.
    pub(crate) link_depth: Option<usize>,
    /// Whether the browser has promised not to delete what is stored.
    pub is_persistent: bool,

    pub(crate) last_socket: SocketId,
    /// Counts the times that a screen has changed so much that it must be laid out afresh.
    pub(crate) layout_revision: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum EngineState {
    Unused,
    Loading,
    Running,
}

impl Context {
    pub(crate) fn new(
        device: Rc<dyn Device>,
        mut store: Store,
        environment: Environment,
        address: Address,
        catalog: Rc<dyn Catalog>,
        now: f64,
    ) -> Context {
        Context {
            device,
            settings: store.load(),
            store,
            environment,
            catalog,
            input: InputState::default(),
            now,
            notices: Notices::default(),
            book: None,
            address,

            navigation: None,
            effects: Vec::new(),
            last_request: RequestId::default(),
            engine: EngineState::Unused,
            imports: Imports::default(),
            awaited_write: None,
            guard: DoublePressGuard::default(),
            pairing: None,
            has_games_to_enter: true,
            entries_answered: 0,
            table_places: None,
            lan_address: None,
            link_depth: None,
            is_persistent: false,

            last_socket: SocketId::default(),
            layout_revision: 0,
        }
    }

    pub fn look(&self) -> Look {
        Look::new(&self.settings, &self.environment, &self.address)
    }

    pub(crate) fn language(&self) -> Language {
        self.environment.language(&self.address, &self.settings.language)
    }

    pub fn has_server(&self) -> bool {
        self.device.has_server()
    }

    pub fn input_device(&self) -> InputDevice {
        self.input.device(self.environment.is_handheld)
    }

    pub(crate) fn player_input(&self) -> PlayerInput<'_> {
        PlayerInput { now: self.now, held: &self.input.held, handling: self.settings.handling }
    }

    pub(crate) fn today(&self) -> Day {
        Day::of(self.device.date())
    }

    /// Whether the address asks for the big screen. That holds only for the first room or event to be opened.
    pub(crate) fn take_big_screen(&mut self) -> bool {
        let is_asked =
            self.address.get(Parameter::View).is_some_and(|view| view.eq_ignore_ascii_case(BIG_SCREEN));
        self.address.forget(Parameter::View);
        is_asked
    }

    /// Changes the stored settings, which another tab may have changed since they were read.
    pub(crate) fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        self.settings = self.store.update(change);
    }

    pub(crate) fn go(&mut self, next: Navigation) {
        self.go_with(next, None);
    }

    /// Asks for a change of screen, with a warning to show on the new screen.
    pub(crate) fn go_with(&mut self, next: Navigation, warning: Option<Message>) {
        self.navigation = Some((next, warning));
    }

    /// Goes back, and says why.
    pub(crate) fn back_with(&mut self, reason: impl Into<Message>) {
        self.go_with(Navigation::Back, Some(reason.into()));
    }

    /// Opens the route, or shows the error as a warning.
    pub(crate) fn follow(&mut self, route: Result<Route, Error>) {
        match route {
            Ok(route) => self.go(Navigation::Open(route)),
            Err(error) => self.warn(error),
        }
    }

    pub(crate) fn notify(&mut self, notice: Notice) {
        self.notices.show(notice);
    }

    pub(crate) fn warn(&mut self, message: impl Into<Message>) {
        self.notify(Notice::Warning(message.into()));
    }

    /// Removes this warning if it is showing, since it no longer applies.
    pub(crate) fn withdraw(&mut self, warning: Text) {
        self.notices.current.take_if(|notice| *notice == Notice::Warning(warning.into()));
    }

    pub(crate) fn request(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub(crate) fn play(&mut self, sound: Sound) {
        self.request(Effect::Play(sound));
    }

    pub(crate) fn ask(&mut self, request: Request) -> Query {
        // A search shows its own progress, and may be stopped before any answer.
        if self.engine == EngineState::Unused && !matches!(request, Request::Search(_)) {
            self.engine = EngineState::Loading;
        }
        self.last_request = RequestId(self.last_request.0.wrapping_add(1));
        self.request(Effect::Ask(self.last_request, request));
        Query(Some(self.last_request))
    }

    /// Takes the steps of the import that are due.
    pub(crate) fn import(&mut self, step: impl FnOnce(&mut Imports, &mut Store)) {
        step(&mut self.imports, &mut self.store);
        if let Some(upload) = self.imports.next_upload() {
            self.effects.extend([Effect::AskToPersist, Effect::Import(upload)]);
        }
    }

    pub(crate) fn copy(&mut self, clip: Result<Clip, Error>) {
        match clip {
            Ok(clip) => self.request(Effect::Copy(clip)),
            Err(error) => self.warn(error),
        }
    }

    pub(crate) fn saver(&self, spec: &GameSpec) -> Saver {
        Saver::new(spec.origin.clone(), self.device.random())
    }

    /// Stores a finished game, and returns whether it is a new best.
    pub(crate) fn keep_record(&mut self, record: &Record) -> bool {
        self.request(Effect::AskToPersist);
        self.has_games_to_enter = true;
        records::keep(&mut self.store, record)
    }

    /// Restores an item from the bin.
    pub(crate) fn bring_back(&mut self, id: u32) {
        bin::bring_back(&mut self.store, id);
        self.settings = self.store.load();
    }
}
