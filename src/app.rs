//! The `App` class, which the shim in `www/` calls.

use tetris_app::context::effect::{FetchFailed, Fetched, SocketEvent, SocketId};
use tetris_app::engine::Reply;
use tetris_app::engine::upload::Upload;
use tetris_app::screens::AnyScreen;
use tetris_app::store::archive::FileError;
use tetris_app::{App as AppModel, Event, store};
use tetris_coach::book::Book;
use tetris_play::model::Model;
use tetris_play::words::Language;
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::File;

use crate::platform::events::BrowserEvent;
use crate::platform::host::Host;
use crate::platform::words::FetchedCatalog;
use crate::platform::{address, device, dom, json};
use crate::ui::app::AppProgram;
use crate::ui::page::Page;
use crate::ui::program::{Input, Program};

/// The whole page. This class is not part of the module's public interface, and may change in any release.
#[wasm_bindgen(skip_typescript)]
pub struct App(Page<AppProgram>);

impl App {
    fn tell(&mut self, event: Event) {
        self.0.update(|program, _| program.app.handle(event));
    }
}

#[wasm_bindgen]
impl App {
    /// Returns the code of the language whose catalogue the app should be made with.
    pub fn language() -> String {
        let chosen = store::stored_language(&*device::open()).unwrap_or_default();
        device::environment().language(&address::parameters(), &chosen).code().into()
    }

    /// `handover` is the starter's JSON, if the page began in the starter.
    #[wasm_bindgen(constructor)]
    pub fn new(host: Host, catalog: FetchedCatalog, handover: Option<String>) -> App {
        let (device, environment, address) = (device::open(), device::environment(), address::parameters());
        let (catalog, now) = (catalog.open(), dom::now());
        let model = match handover.as_deref().and_then(json::from_text) {
            Some(handover) => AppModel::take_over(device, environment, address, catalog, handover, now),
            None => AppModel::new(device, environment, address, catalog, &address::fragment(), now),
        };
        // The starter does not show the app's result screen, so a result is not yet in view.
        let is_in_view = handover.is_some() && !matches!(model.top(), AnyScreen::Result(_));
        App(Page::new(host, AppProgram::new(model), is_in_view))
    }

    pub fn event(&mut self, event: &BrowserEvent) {
        match self.0.program.resources.sockets.read(event) {
            Some(from_socket) => self.tell(from_socket),
            None => self.0.browser_event(event),
        }
    }

    pub fn frame(&mut self) {
        self.0.update(|program, output| {
            if program.app.input().has_gamepad() {
                program.poll_gamepads(output);
            }
        });
    }

    /// Handles the browser's Back button.
    pub fn back(&mut self) {
        self.tell(Event::BrowserBack);
    }

    /// Handles a new `#` fragment in the address.
    pub fn follow(&mut self, fragment: String) {
        self.tell(Event::Fragment(fragment));
    }

    pub fn pasted(&mut self, text: String) {
        self.tell(Event::Pasted(text));
    }

    pub fn persisted(&mut self, is_persistent: bool) {
        self.tell(Event::Persistent(is_persistent));
    }

    /// Takes `[id, answer]` as JSON from the engine's worker, or `None` if the worker has failed.
    pub fn answered(&mut self, answer: Option<String>) {
        let answer = answer.as_deref().and_then(json::from_text);
        self.tell(Event::Engine(answer.map_or(Reply::Failed, |(id, answer)| Reply::Answer(id, answer))));
    }

    #[wasm_bindgen(js_name = filesGiven)]
    pub fn files_given(&mut self, files: Vec<File>) {
        let held = &mut self.0.program.resources.files;
        let describe =
            |(id, file): (usize, &File)| Upload::File { id, name: file.name(), bytes: file.size() as u64 };
        let uploads = (held.len()..).zip(&files).map(describe).collect();
        held.extend(files);
        self.tell(Event::FilesGiven(uploads));
    }

    #[wasm_bindgen(js_name = databaseAnswered)]
    pub fn database_answered(&mut self) {
        if let Some(outcome) = self.0.program.resources.database.take_answer() {
            self.tell(Event::Database(outcome));
        }
    }

    #[wasm_bindgen(js_name = serverReached)]
    pub fn server_reached(&mut self, socket: u32) {
        self.tell(Event::Socket(SocketId(socket), SocketEvent::Reachable));
    }

    #[wasm_bindgen(js_name = lanAddressFetched)]
    pub fn lan_address_fetched(&mut self, address: Option<String>) {
        self.tell(Event::LanAddress(address));
    }

    /// `status` is the HTTP status, or `None` if no answer came.
    #[wasm_bindgen(js_name = serverAnswered)]
    pub fn server_answered(&mut self, path: String, status: Option<u16>, text: String) {
        let answer = if status == Some(200) { Ok(text) } else { Err(FetchFailed { status }) };
        self.tell(Event::Fetched(Fetched { path, answer }));
    }

    /// Takes an answer from the importer's worker, or `None` if the worker has failed.
    pub fn imported(&mut self, answer: Option<String>) {
        self.tell(Event::Imported(answer.as_deref().and_then(json::from_text)));
    }

    pub fn copied(&mut self) {
        self.tell(Event::Copied);
    }

    #[wasm_bindgen(js_name = copyFailed)]
    pub fn copy_failed(&mut self, text: String) {
        self.tell(Event::CopyFailed(text));
    }

    /// Takes a file's text, or `None` if the file could not be read.
    #[wasm_bindgen(js_name = fileRead)]
    pub fn file_read(&mut self, text: Option<String>) {
        self.0.update(|program, output| {
            _ = program.offer(output, &Input::File(&text.ok_or(FileError::NotJson)))
        });
    }

    #[wasm_bindgen(js_name = catalogFetched)]
    pub fn catalog_fetched(&mut self, code: &str, catalog: Option<FetchedCatalog>) {
        let language = Language::find(code).unwrap_or_default();
        self.0.update(|program, _| program.app.receive_catalog(language, catalog.map(FetchedCatalog::open)));
    }

    #[wasm_bindgen(js_name = bookFetched)]
    pub fn book_fetched(&mut self, text: Option<String>) {
        self.tell(Event::Book(text.and_then(|text| Book::parse(&text).ok())));
    }

    #[wasm_bindgen(js_name = mediaChanged)]
    pub fn media_changed(&mut self) {
        self.tell(Event::Environment(device::environment()));
    }

    #[wasm_bindgen(js_name = nameKeys)]
    pub fn name_keys(&mut self, lines: &str) {
        self.0.name_keys(lines);
    }
}
