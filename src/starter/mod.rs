//! The `Starter` class: a small program that gives a first visitor the menu and a solo game while the app is on its way.
//! `www/starter.js` calls it, and keeps for the app whatever it cannot do.

mod program;

use tetris_play::model::Model;
use tetris_play::starter::{Starter as StarterModel, Wait};
use wasm_bindgen::prelude::wasm_bindgen;

use self::program::StarterProgram;
use crate::platform::events::BrowserEvent;
use crate::platform::host::Host;
use crate::platform::words::FetchedCatalog;
use crate::platform::{address, device, dom, json};
use crate::ui::page::Page;

/// A first visitor's page. This class is not part of the module's public interface, and may change in any release.
#[wasm_bindgen(skip_typescript)]
pub struct Starter(Page<StarterProgram>);

#[wasm_bindgen]
impl Starter {
    #[wasm_bindgen(js_name = canStart)]
    pub fn can_start() -> bool {
        StarterModel::can_follow(&address::parameters())
    }

    /// Returns the code of the language whose catalogue the starter should be made with.
    pub fn language() -> String {
        device::environment().language(&address::parameters(), "").code().into()
    }

    #[wasm_bindgen(constructor)]
    pub fn new(host: Host, catalog: FetchedCatalog) -> Starter {
        let (environment, address) = (device::environment(), address::parameters());
        let model =
            StarterModel::new(environment, address, catalog.open(), device::date, device::random, dom::now());
        Starter(Page::new(host, StarterProgram::new(model), false))
    }

    /// Returns true if the event asks for something that only the app can do.
    pub fn event(&mut self, event: &BrowserEvent) -> bool {
        self.0.browser_event(event);
        std::mem::take(&mut self.0.program.needs_app)
    }

    pub fn frame(&mut self) {
        self.0.update(|_, _| {});
    }

    pub fn back(&mut self) {
        self.0.update(|program, _| program.starter.browser_back());
    }

    #[wasm_bindgen(js_name = mediaChanged)]
    pub fn media_changed(&mut self) {
        self.0.update(|program, _| program.starter.environment = device::environment());
    }

    #[wasm_bindgen(js_name = nameKeys)]
    pub fn name_keys(&mut self, lines: &str) {
        self.0.name_keys(lines);
    }

    #[wasm_bindgen(js_name = waitForApp)]
    pub fn wait_for_app(&mut self, is_for_link: bool) {
        let wait = if is_for_link { Wait::Link } else { Wait::Screen };
        self.0.update(|program, _| program.starter.wait_for_app(wait));
    }

    #[wasm_bindgen(js_name = isWaiting)]
    pub fn is_waiting(&self) -> bool {
        self.0.program.starter.is_loading()
    }

    #[wasm_bindgen(js_name = appFailed)]
    pub fn app_failed(&mut self) {
        self.0.update(|program, _| program.starter.app_failed());
    }

    /// Returns what the app needs to take over, as JSON, or `None` if the player would notice the switch just now.
    pub fn handover(&mut self) -> Option<String> {
        self.0.program.starter.handover().map(|handover| json::to_text(&handover))
    }
}
