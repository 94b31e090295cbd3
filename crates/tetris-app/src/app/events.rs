//! What happens to the app as a whole, whichever screen is on top.

use std::rc::Rc;

use tetris_coach::book::Book;
use tetris_core::Error;
use tetris_play::game::Interruption;
use tetris_play::input::{Control, KeyNames};
use tetris_play::model::embed::{AskedGame, HostMessage, HostRequest};
use tetris_play::model::{Model, Notice, Offer};
use tetris_play::settings::{Buttons, Environment};
use tetris_play::words::{Catalog, Language, Status, Tone, text};
use tetris_study::Study;

use super::program::App;
use crate::context::effect::{Clip, Effect, Fetched, SocketEvent, SocketId};
use crate::context::imports::Outcome;
use crate::context::route::{Navigation, Route};
use crate::context::study::{Home, OpenStudy};
use crate::context::{EngineState, link, place};
use crate::engine::Reply;
use crate::engine::upload::{ImportResult, Upload};
use crate::screens::analysis::{self, Analysis};
use crate::screens::practice::{self, Practice};
use crate::screens::room::Room;
use crate::screens::{AnyScreen, Page, Screen};
use crate::store::database::{Answer, DatabaseFailed};
use crate::store::editing::Editing;
use crate::store::filing;

/// A command from a button that any screen may have.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Open(Route),
    OpenPage(Page),
    Back,
    /// Does what pressing the control's key does.
    Control(Control),
    Copy(String),
    DismissNotice,
    AcceptOffer,
}

#[derive(Clone, Debug)]
pub enum Event {
    Command(Command),
    /// The address's fragment has changed to this, which includes the `#`.
    Fragment(String),
    Pasted(String),
    /// Files have been dropped on the page, or chosen.
    FilesGiven(Vec<Upload>),
    /// The importer's answer, or `None` if the importer has failed.
    Imported(Option<ImportResult>),
    Database(Result<Answer, DatabaseFailed>),
    LanAddress(Option<String>),
    Fetched(Fetched),
    BrowserBack,
    /// Another tab may have changed what is stored.
    StorageChanged,
    /// Whether the browser promises not to delete what is stored.
    Persistent(bool),
    /// The page has lost the focus, or is being hidden or closed.
    Unattended,
    Host(HostRequest),
    HostStart(Result<Box<AskedGame>, Error>),
    Engine(Reply),
    Socket(SocketId, SocketEvent),
    Copied,
    CopyFailed(String),

    /// The opener book, or `None` if it could not be fetched.
    Book(Option<Book>),
    Environment(Environment),
    KeyNames(KeyNames),
}

impl App {
    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Command(command) => self.run_command(command),
            Event::Fragment(fragment)
                if let Some((place, _)) = self.place()
                    && place::organiser_in(&fragment).is_some() =>
            {
                self.handle(Event::Pasted(place.query() + &fragment))
            }
            Event::Fragment(fragment) if !link::is_ours(&fragment) => {}
            Event::Pasted(text) if text.trim().is_empty() => {}
            // A round in a room cannot pause, so no other screen may open over it.
            Event::Pasted(_) if self.is_in_match() => {}
            Event::FilesGiven(files) if self.is_in_match() => self.cx.import(|imports, _| imports.add(files)),
            Event::Pasted(text) if self.room().is_some_and(|room| room.is_named_by(&text)) => {}
            Event::Pasted(text) if self.is_for_practice(&text) => {
                self.command::<Practice>(practice::Command::ImportDiagram(text))
            }
            Event::Pasted(text) if self.is_at_analysis() => self.bring(vec![Upload::Text(text)]),
            Event::FilesGiven(files) if self.is_at_analysis() => self.bring(files),
            Event::FilesGiven(files) if self.has_come_from_analysis() => {
                self.cx.go(Navigation::Start(Route::Analysis(files)))
            }
            Event::FilesGiven(files) => self.cx.go(Navigation::Open(Route::Analysis(files))),
            Event::Imported(result) => self.cx.import(|imports, store| imports.receive(store, result)),
            Event::Database(outcome) => self.receive_from_database(outcome),
            Event::Fetched(fetched) => {
                self.screens.each(&mut self.cx, &|screen, cx| screen.receive_from_server(cx, &fetched))
            }
            Event::LanAddress(address) => self.cx.lan_address = address,

            Event::Fragment(text) | Event::Pasted(text) => self.cx.go(Navigation::Open(Route::Link(text))),
            Event::BrowserBack => self.browser_back(),
            Event::StorageChanged => self.reread(),
            Event::Persistent(is_persistent) => self.cx.is_persistent = is_persistent,
            Event::Unattended => self.interrupt(Interruption::Unattended),
            Event::Host(request) => self.serve_host(request),
            Event::HostStart(asked) => self.start_for_host(asked),
            Event::Engine(reply) => self.receive(&reply),
            Event::Socket(id, signal) => self.receive_socket_event(id, &signal),

            Event::Copied => self.cx.notify(Notice::Confirmation(text::COPY_DONE)),
            Event::CopyFailed(text) => self.cx.notify(Notice::CopyByHand(text)),

            Event::Book(book) => self.receive_book(book),
            Event::Environment(environment) => self.cx.environment = environment,
            Event::KeyNames(names) => self.cx.input.key_names = names,
        }
    }

    fn run_command(&mut self, command: Command) {
        match command {
            Command::Open(route) => self.cx.go(Navigation::Open(route)),
            Command::OpenPage(page) => self.open_page(page),
            Command::Back => self.cx.go(Navigation::Back),
            Command::Control(control) => self.control(control, true),
            Command::Copy(text) => self.cx.request(Effect::Copy(Clip::Text(text))),
            Command::DismissNotice => self.cx.notices.current = None,
            Command::AcceptOffer => {
                if let Some(Notice::Offer(_, offer)) = self.cx.notices.current.take() {
                    self.accept(offer);
                }
            }
        }
    }

    fn accept(&mut self, offer: Offer) {
        match offer {
            Offer::Continue(name) => self.cx.go(Navigation::Start(Route::Continue(name))),
            Offer::BringBack(id) => {
                self.cx.bring_back(id);
                self.reread();
            }
            Offer::BringBackMatch(id) => self.command::<Analysis>(analysis::Command::UndoRemoval(id)),
            Offer::ResumeStudy => {
                if let Some((study, at, id)) = Editing::resume(&mut self.cx.store) {
                    self.cx.go(Navigation::Start(OpenStudy { study, at, home: Home::Kept(Some(id)) }.into()));
                }
            }
            Offer::HideButtons => self.cx.change_settings(|settings| settings.buttons = Buttons::Off),
            Offer::Rejoin(code) => self.cx.go(Navigation::Start(Route::of_code(code))),
        }
    }

    /// Takes the answer to `Effect::FetchCatalog`. `catalog` is `None` if it could not be fetched.
    pub fn receive_catalog(&mut self, language: Language, catalog: Option<Rc<dyn Catalog>>) {
        // The player may have chosen yet another language meanwhile.
        if language == self.language {
            self.awaits_catalog = false;
            match catalog {
                Some(catalog) => self.cx.catalog = catalog,
                None => self.cx.warn(text::LOAD_FAILED),
            }
        }
    }

    fn receive_book(&mut self, book: Option<Book>) {
        self.cx.book = self.cx.book.take().or(book);
        match self.screens.top_mut() {
            AnyScreen::Openers(_) if self.cx.book.is_none() => self.cx.back_with(text::LOAD_FAILED),
            AnyScreen::Openers(openers) => {
                openers.reread(&mut self.cx);
                self.cx.layout_revision += 1;
            }
            _ => {}
        }
    }

    fn reread(&mut self) {
        self.cx.store.retry();
        self.cx.settings = self.cx.store.load();
        self.screens.top_mut().reread(&mut self.cx);
    }

    /// A diagram that is pasted into Practice is one more edit there, which Undo takes back.
    fn is_for_practice(&self, text: &str) -> bool {
        self.screen::<Practice>().is_some()
            && matches!(link::follow(text), Ok(Route::StudyLink(_)))
            && !Study::is_in(text)
    }

    fn receive_socket_event(&mut self, id: SocketId, signal: &SocketEvent) {
        self.submissions.receive(&mut self.cx, id, signal);
        self.screens
            .above_menu_mut()
            .iter_mut()
            .for_each(|screen| screen.receive_socket_event(&mut self.cx, id, signal));
        // The rematch has begun while the player was looking at something else.
        if self.is_in_match() && self.screen::<Room>().is_none() {
            self.cx.go(Navigation::Back);
        }
    }

    fn is_at_analysis(&self) -> bool {
        self.screen::<Analysis>().is_some()
    }

    fn has_come_from_analysis(&self) -> bool {
        self.screens.covered().iter().any(|screen| matches!(screen, AnyScreen::Analysis(_)))
    }

    fn bring(&mut self, uploads: Vec<Upload>) {
        self.command::<Analysis>(analysis::Command::Bring(uploads));
    }

    /// A player who has left the analysis screen is told what an import came to, but is not taken anywhere.
    pub(super) fn conclude_import(&mut self) {
        match self.cx.imports.take_outcome() {
            Some(Outcome::Open(route, warning)) if self.is_at_analysis() => {
                self.cx.go_with(Navigation::Open(*route), warning)
            }
            Some(Outcome::Report(_)) if self.is_at_analysis() => self.screens.top_mut().reread(&mut self.cx),
            Some(Outcome::Open(route, _)) if !matches!(*route, Route::Match(..) | Route::Report(..)) => {}
            Some(Outcome::Open(_, Some(message)) | Outcome::Report(Status { tone: Tone::Bad, message })) => {
                self.cx.warn(message)
            }
            Some(_) => self.cx.notify(Notice::Confirmation(text::ANALYSIS_IMPORTED)),
            None => {}
        }
    }

    fn receive_from_database(&mut self, outcome: Result<Answer, DatabaseFailed>) {
        let Some(reply) = filing::receive(&mut self.cx.store, outcome) else { return };
        if let Some((_, notice)) = self.cx.awaited_write.take_if(|(write, _)| *write == reply.id)
            && !reply.has_failed
        {
            self.cx.notify(notice);
        }
        self.cx.import(|imports, _| imports.receive_from_database(&reply));
        self.screens.each(&mut self.cx, &|screen, cx| screen.receive_from_database(cx, &reply));
    }

    fn receive(&mut self, reply: &Reply) {
        self.cx.engine =
            if matches!(reply, Reply::Failed) { EngineState::Unused } else { EngineState::Running };
        if self.cx.engine == EngineState::Running {
            self.cx.withdraw(text::ENGINE_FAILED);
        }
        self.screens.each(&mut self.cx, &|screen, cx| screen.receive(cx, reply));
    }

    fn serve_host(&mut self, request: HostRequest) {
        match request {
            HostRequest::Pause => self.interrupt(Interruption::Asked),
            HostRequest::Resume => self.resume(),
            HostRequest::GetState => {
                let message = HostMessage::state(self.on_view(), self.room().map(Room::report));
                self.cx.request(Effect::Tell(message));
            }
        }
    }

    fn start_for_host(&mut self, asked: Result<Box<AskedGame>, Error>) {
        match asked.and_then(|asked| self.navigation_for(&asked)) {
            Ok(next) => self.cx.go(next),
            Err(error) => self.cx.request(Effect::Tell(error.into())),
        }
    }

    fn navigation_for(&self, asked: &AskedGame) -> Result<Navigation, Error> {
        let route = Route::game(asked.spec(&self.cx.settings)?, self.cx.chosen_series(asked.setup.mode));
        Ok(if asked.waits { Navigation::StartWaiting(route) } else { Navigation::Start(route) })
    }
}
