//! The app's state, and its implementation of [`Model`].

use std::any::Any;
use std::rc::Rc;

use tetris_play::game::{AUTOSAVE_MS, Interruption, Match};
use tetris_play::input::{Control, Focus, InputState};
use tetris_play::model::embed::{HostMessage, HostReporter};
use tetris_play::model::{Model, Notice, Notices, Offer, OnView};
use tetris_play::settings::address::Address;
use tetris_play::settings::{Environment, Look, Settings};
use tetris_play::words::{Catalog, Language, text};

use super::stack::Stack;
use crate::context::effect::Effect;
use crate::context::online::Submissions;
use crate::context::route::{Navigation, Route};
use crate::context::{Context, EngineState, link};
use crate::screens::{AnyScreen, Commands, Screen, launch, people};
use crate::store::device::Device;
use crate::store::editing::Editing;
use crate::store::held_seat::HeldSeat;
use crate::store::{self, Store};

pub struct App {
    pub(super) cx: Context,
    pub(super) screens: Stack,
    /// False during startup, when changes of screen come from the address and not from the player.
    pub(super) is_ready: bool,
    /// The language that was last wanted, and whether its catalogue is still on its way.
    pub(super) language: Language,
    pub(super) awaits_catalog: bool,
    pub(super) submissions: Submissions,
    reporter: HostReporter,
    next_autosave: f64,
}

impl App {
    /// `fragment` is the end of the address, from its `#` on.
    pub fn new(
        device: Rc<dyn Device>,
        environment: Environment,
        address: Address,
        catalog: Rc<dyn Catalog>,
        fragment: &str,
        now: f64,
    ) -> App {
        let mut app = App::at_menu(device, environment, address, catalog, now);
        let cx = &mut app.cx;
        if let Err(message) = cx.address.check() {
            cx.warn(message);
        } else if link::is_ours(fragment) {
            cx.go(Navigation::Open(Route::Link(fragment.to_owned())));
        } else if let Some((parameter, code)) = cx.address.place() {
            cx.go(Navigation::Open(Route::on_server(
                parameter,
                format!("?{}={code}{fragment}", parameter.name()),
            )));
        } else if cx.address.autostarts() {
            launch::autostart(cx);
        } else if let Some(code) = HeldSeat::find(&mut cx.store) {
            cx.notify(Notice::Offer(text::ONLINE_MATCH_GOES_ON, Offer::Rejoin(code)));
        } else if Editing::exists(&mut cx.store) {
            cx.notify(Notice::Offer(text::STUDY_WAS_OPEN, Offer::ResumeStudy));
        }
        app.screens.enter(&mut app.cx);
        app
    }

    pub(super) fn at_menu(
        device: Rc<dyn Device>,
        environment: Environment,
        address: Address,
        catalog: Rc<dyn Catalog>,
        now: f64,
    ) -> App {
        let mut store = Store::new(device.clone());
        store::migrate(&mut store);
        store::starter::file_stored(&mut store);
        App {
            language: catalog.language(),
            cx: Context::new(device, store, environment, address, catalog, now),
            screens: Stack::default(),
            is_ready: false,
            awaits_catalog: false,
            submissions: Submissions::default(),
            reporter: HostReporter::default(),
            next_autosave: 0.0,
        }
    }

    pub fn context(&self) -> &Context {
        &self.cx
    }

    pub fn top(&self) -> &AnyScreen {
        self.screens.top()
    }

    /// Returns the top screen, if it is an `S`.
    pub fn screen<S: Screen>(&self) -> Option<&S> {
        (&**self.top() as &dyn Any).downcast_ref()
    }

    /// Hands a command to the top screen, if that is an `S`.
    pub fn command<S: Commands>(&mut self, command: S::Command) {
        if let Some(screen) = (&mut **self.screens.top_mut() as &mut dyn Any).downcast_mut::<S>() {
            screen.command(&mut self.cx, command);
        }
    }

    /// Whether the address should still have the link that it came with.
    pub fn shows_link(&self) -> bool {
        self.cx.link_depth.is_some()
    }

    /// Whether the player is waiting for others or watching, so that the screen must not sleep though nobody touches it.
    pub fn keeps_screen_awake(&self) -> bool {
        self.screens.above_menu().iter().any(|screen| screen.keeps_screen_awake())
    }

    /// Whether closing the page now would cut an import short.
    pub fn is_importing(&self) -> bool {
        self.cx.awaited_write.is_some() || self.cx.imports.is_in_mid_batch()
    }

    pub fn is_leaving(&self) -> bool {
        self.cx.navigation.is_some()
    }

    /// Returns the page time at which the app must next be advanced, whatever the top screen has to draw.
    pub fn next_wake(&self) -> Option<f64> {
        let stages = self.screens.covered().iter().filter_map(|screen| screen.stage());
        let changes = stages.filter_map(|stage| stage.clock().page_time(stage.next_change()?));
        changes
            .chain(self.screens.above_menu().iter().filter_map(|screen| screen.next_wake()))
            .chain(self.submissions.next_wake())
            .reduce(f64::min)
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        let requests = self.cx.store.library.take_requests().map(Effect::Database);
        self.cx.effects.drain(..).chain(requests).collect()
    }

    /// Saves a running game now and then. Call it after drawing, so that it never delays the response to a key.
    pub fn autosave(&mut self) {
        let Some(stage) = self.pausable().filter(|_| self.cx.now >= self.next_autosave) else { return };
        // A long game takes longer to write, and so is saved less often.
        let inputs: usize = stage.seats().iter().map(|seat| seat.replay().inputs().len()).sum();
        self.next_autosave = self.cx.now + AUTOSAVE_MS + inputs as f64;
        self.save();
    }

    /// The page goes on in the old language until the new one has come.
    fn follow_language(&mut self) {
        let wanted = self.cx.language();
        if std::mem::replace(&mut self.language, wanted) != wanted {
            self.awaits_catalog = true;
            self.cx.request(Effect::FetchCatalog(wanted));
        }
    }
}

impl Model for App {
    fn now(&self) -> f64 {
        self.cx.now
    }

    fn settings(&self) -> &Settings {
        &self.cx.settings
    }

    fn look(&self) -> Look {
        self.cx.look()
    }

    fn catalog(&self) -> &dyn Catalog {
        &*self.cx.catalog
    }

    fn input(&self) -> &InputState {
        &self.cx.input
    }

    fn input_mut(&mut self) -> &mut InputState {
        &mut self.cx.input
    }

    fn notices(&self) -> &Notices {
        &self.cx.notices
    }

    fn notices_mut(&mut self) -> &mut Notices {
        &mut self.cx.notices
    }

    fn stage(&self) -> Option<&Match> {
        self.top().stage()
    }

    fn stage_mut(&mut self) -> Option<&mut Match> {
        self.screens.top_mut().stage_mut()
    }

    fn on_view(&self) -> Option<OnView<'_>> {
        self.top().on_view()
    }

    fn depth(&self) -> usize {
        self.screens.depth()
    }

    fn entries(&self) -> u32 {
        self.screens.entries + self.cx.layout_revision
    }

    fn is_loading(&self) -> bool {
        self.awaits_catalog
            || (self.cx.store.library.is_reading() || self.cx.awaited_write.is_some()) && !self.is_in_play()
            || self.cx.engine == EngineState::Loading && self.depth() > 0
            || matches!(self.top(), AnyScreen::Openers(_)) && self.cx.book.is_none()
            || self.stage().is_some_and(|stage| self.is_in_play() && !stage.is_ready())
    }

    fn takes(&self, control: Control, focus: Focus) -> bool {
        self.top().takes(&self.cx, control, focus)
    }

    fn apply(&mut self, control: Control, pressed: bool) {
        self.screens.top_mut().control(&mut self.cx, control, pressed);
    }

    fn go_back(&mut self) {
        self.cx.go(Navigation::Back);
    }

    fn save(&mut self) {
        self.screens.top_mut().keep(&mut self.cx);
        self.cx.store.retry();
    }

    fn advance(&mut self, now: f64) {
        self.cx.now = now;
        let was_paused = self.is_paused();
        self.screens.each(&mut self.cx, &|screen, cx| screen.advance(cx));
        if self.is_paused() && !was_paused {
            self.interrupt(Interruption::Unattended);
        }
        if let Some(stage) = self.screens.top_mut().stage_mut().filter(|_| self.cx.environment.is_framed) {
            self.cx.effects.extend(self.reporter.report(stage).into_iter().map(Effect::Tell));
        }
    }

    fn settle(&mut self) {
        self.advance(self.cx.now);
        self.conclude_import();
        people::follow_pairing(&mut self.cx);
        self.follow_event();
        while let Some((next, warning)) = self.cx.navigation.take() {
            if self.navigate(next, warning) {
                self.advance(self.cx.now);
            }
        }
        self.submissions.advance(&mut self.cx);
        if let Some(warning) = self.cx.store.take_warning() {
            self.cx.warn(warning);
        }
        self.follow_language();
        if !std::mem::replace(&mut self.is_ready, true) {
            self.cx.request(Effect::Tell(HostMessage::Ready));
        }
    }
}
