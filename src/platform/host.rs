//! What the shim in `www/` does for the app. Its answers come to the methods of `src/app.rs`.

use tetris_core::State;
use tetris_play::cells::Cells;
use tetris_play::game::LandingPicture;
use tetris_play::model::AudioSettings;
use tetris_play::sound::Sound;
use wasm_bindgen::prelude::*;
use web_sys::{File, HtmlElement};

use super::dom::El;
use super::json;

#[wasm_bindgen]
extern "C" {
    pub type Host;

    #[wasm_bindgen(method, js_name = paint)]
    fn paint_bytes(this: &Host, canvas: &HtmlElement, cells: &[u8], columns: usize, box_rows: usize);

    /// Repaints every canvas, after the theme or the look has changed.
    #[wasm_bindgen(method)]
    pub fn restyle(this: &Host);

    /// Asks for a call of `frame` at a time on the page's clock. `None` cancels the request.
    #[wasm_bindgen(method)]
    pub fn wake(this: &Host, at: Option<f64>);

    /// Fetches the app for the starter, and with it that language's whole catalogue. See `www/starter.js`.
    #[wasm_bindgen(method, js_name = fetchApp)]
    pub fn fetch_app(this: &Host, language: &str, delay_ms: u32);

    /// Fetches a language's catalogue, and calls `catalogFetched`.
    #[wasm_bindgen(method, js_name = fetchCatalog)]
    pub fn fetch_catalog(this: &Host, language: &str);

    /// Fetches the opener book, and calls `bookFetched`.
    #[wasm_bindgen(method, js_name = fetchBook)]
    pub fn fetch_book(this: &Host, path: &str);

    /// Sends a request, with its id, to the engine's worker, and calls `answered`. The worker is first given the data file
    /// at the path `needs`, unless it has that already.
    #[wasm_bindgen(method)]
    pub fn ask(this: &Host, request: &str, needs: Option<&str>);

    /// Like `ask`, but of the finder's own worker.
    #[wasm_bindgen(method)]
    pub fn search(this: &Host, request: &str);

    #[wasm_bindgen(method, js_name = stopSearch)]
    pub fn stop_search(this: &Host);

    /// Gets the address, or posts the body to it, and calls `serverAnswered` with the path.
    #[wasm_bindgen(method, js_name = askServer)]
    pub fn ask_server(this: &Host, path: &str, address: &str, body: Option<&str>);

    /// Takes the JSON of a `Picture`, as `www/report-picture.js` has it.
    #[wasm_bindgen(method, js_name = saveReportPicture)]
    pub fn save_report_picture(this: &Host, picture: &str);

    /// Opens the share sheet, with the result's picture if there is the JSON of a `Card`. See `www/share.js`.
    #[wasm_bindgen(method)]
    pub fn share(this: &Host, text: &str, card: Option<String>);

    /// Calls `filesGiven`.
    #[wasm_bindgen(method)]
    pub fn give(this: &Host, files: Vec<File>);

    /// This and `import_file` send their argument to the importer's worker, and call `imported`.
    #[wasm_bindgen(method, js_name = sendToImporter)]
    pub fn import_text(this: &Host, text: &str);

    #[wasm_bindgen(method, js_name = sendToImporter)]
    pub fn import_file(this: &Host, file: &File);

    /// Returns a function that calls `databaseAnswered`.
    #[wasm_bindgen(method, getter, js_name = notifyOfDatabase)]
    pub fn notify_of_database(this: &Host) -> js_sys::Function;

    /// Fetches the address, and calls `serverReached` with the socket's number if a server answers.
    #[wasm_bindgen(method)]
    pub fn probe(this: &Host, address: &str, socket: u32);

    /// Fetches the address, and calls `lanAddressFetched`.
    #[wasm_bindgen(method, js_name = fetchLanAddress)]
    pub fn fetch_lan_address(this: &Host, address: &str);

    /// Loads the page again, to get the version that the server has.
    #[wasm_bindgen(method, js_name = updatePage)]
    pub fn update_page(this: &Host);

    /// Sets whether the browser asks before the page is closed or reloaded.
    #[wasm_bindgen(method, js_name = confirmLeaving)]
    pub fn confirm_leaving(this: &Host, is_wanted: bool);

    #[wasm_bindgen(method, js_name = keepAwake)]
    pub fn keep_awake(this: &Host, is_wanted: bool);

    /// Puts text on the clipboard, and calls `copied` or `copyFailed`.
    #[wasm_bindgen(method)]
    pub fn copy(this: &Host, text: &str);

    /// Reads a file as text, and calls `fileRead`.
    #[wasm_bindgen(method)]
    pub fn read(this: &Host, file: &File);

    /// Returns an event listener that calls `event`.
    #[wasm_bindgen(method, getter)]
    pub fn forward(this: &Host) -> js_sys::Function;

    /// Asks the browser to make storage persistent, and calls `persisted`.
    #[wasm_bindgen(method)]
    pub fn persist(this: &Host);

    /// Makes the browser's history match the open screens. `www/history.js` does that, and calls `back` and `follow`.
    #[wasm_bindgen(method, js_name = alignHistory)]
    pub fn align_history(this: &Host, depth: usize, steps_back: usize, shows_link: bool);

    /// Call this before a change of screen and `enter_screen` after it, to keep the player's place on a screen that they come back to.
    #[wasm_bindgen(method, js_name = leaveScreen)]
    pub fn leave_screen(this: &Host);

    #[wasm_bindgen(method, js_name = enterScreen)]
    pub fn enter_screen(this: &Host, depth: usize);

    /// Keeps the second half of a double tap off what has just appeared.
    #[wasm_bindgen(method)]
    pub fn shield(this: &Host);

    // The remaining methods are the effects and sounds in `www/flair/`. They do nothing until that code has loaded.

    #[wasm_bindgen(method, js_name = mix)]
    fn mix_parts(this: &Host, volume: u32, music: u32, plays_music: bool, has_haptics: bool);

    #[wasm_bindgen(method, js_name = sound)]
    fn sound_by_name(this: &Host, name: &str, combo: u32);

    #[wasm_bindgen(method, js_name = land)]
    fn land_on(this: &Host, canvas: &HtmlElement, landing: JsValue);

    #[wasm_bindgen(method, js_name = conclude)]
    fn conclude_at(this: &Host, game: u32, is_restrained: bool);

    /// Ends every effect that is in view.
    #[wasm_bindgen(method)]
    pub fn wipe(this: &Host);
}

impl Host {
    /// The painter gets a view of the cells in wasm memory, not a copy.
    pub fn paint(&self, canvas: &El, cells: &Cells) {
        self.paint_bytes(&canvas.0, &cells.bytes, cells.columns, cells.box_rows);
    }

    pub fn mix(&self, mix: AudioSettings) {
        self.mix_parts(mix.volume, mix.music, mix.plays_music, mix.has_haptics);
    }

    pub fn sound(&self, sound: Sound) {
        let (name, combo) = sound.name_and_combo();
        self.sound_by_name(name, combo);
    }

    /// Plays the effects that go with the result screen, once for each game.
    pub fn conclude(&self, state: &State) {
        // The score is part of the game's id, since two games of Ultra can take the same time.
        self.conclude_at(state.time() ^ (state.score() as u32).rotate_left(16), state.modern().is_none());
    }

    /// Plays the effects of a lock on a board that has just been painted.
    pub fn land(&self, canvas: &El, picture: &LandingPicture) {
        self.land_on(&canvas.0, json::to_js(picture));
    }
}
