//! The `App` class, which is all that the shim in `www/` calls.

use tetris_app::engine::Reply;
use tetris_app::store::archive::Refusal;
use tetris_app::upload::Upload;
use tetris_app::{App as Model, Event};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::platform::data::Data;
use crate::platform::events::BrowserEvent;
use crate::platform::host::Host;
use crate::platform::{address, device, dom};
use crate::ui::Page;

/// The page's own, and not part of the module's interface: it may change in any release.
#[wasm_bindgen(skip_typescript)]
pub struct App(Page);

#[wasm_bindgen]
impl App {
    #[wasm_bindgen(constructor)]
    pub fn new(host: Host) -> App {
        let (device, surroundings, now) = (device::open(), device::surroundings(), dom::now());
        let model = Model::new(device, surroundings, address::parameters(), &address::fragment(), now);
        App(Page::new(host, model))
    }

    /// The browser's Back button.
    pub fn back(&mut self) {
        self.0.event(Event::BrowserBack);
    }

    /// The address has been given this fragment.
    pub fn follow(&mut self, fragment: String) {
        self.0.event(Event::Fragment(fragment));
    }

    pub fn persisted(&mut self, is_persistent: bool) {
        self.0.event(Event::Persistent(is_persistent));
    }

    pub fn frame(&mut self) {
        self.0.frame();
    }

    pub fn event(&mut self, event: &BrowserEvent) {
        self.0.browser_event(event);
    }

    /// An answer from the engine's worker with its id, or `undefined` if that has failed.
    pub fn answered(&mut self, answer: &Data) {
        self.0.event(Event::Engine(
            answer.read().map_or(Reply::Failed, |(id, answer)| Reply::Answer(id, answer)),
        ));
    }

    #[wasm_bindgen(js_name = fileGiven)]
    pub fn file_given(&mut self, name: String, bytes: f64) {
        self.0.event(Event::FileGiven(Upload::File { name, bytes: bytes as u64 }));
    }

    /// An answer from the importer's worker, or `undefined` if that has failed.
    pub fn imported(&mut self, answer: &Data) {
        self.0.event(Event::Imported(answer.read()));
    }

    pub fn copied(&mut self) {
        self.0.event(Event::Copied);
    }

    #[wasm_bindgen(js_name = copyFailed)]
    pub fn copy_failed(&mut self, text: String) {
        self.0.event(Event::CopyFailed(text));
    }

    /// With no text, the file could not be read.
    #[wasm_bindgen(js_name = fileRead)]
    pub fn file_read(&mut self, text: Option<String>) {
        self.0.file_read(text.ok_or(Refusal::NotJson));
    }

    #[wasm_bindgen(js_name = mediaChanged)]
    pub fn media_changed(&mut self) {
        self.0.event(Event::Surroundings(device::surroundings()));
    }

    /// Pairs of a key's code and what is printed on it.
    #[wasm_bindgen(js_name = nameKeys)]
    pub fn name_keys(&mut self, names: &Data) {
        self.0.event(Event::KeyNames(names.read().unwrap_or_default()));
    }
}
