//! What the shim in `www/` does for the app. Its answers come to the methods of `src/app.rs`.

use tetris_app::cells::Cells;
use wasm_bindgen::prelude::*;
use web_sys::{File, HtmlElement};

use super::data::Data;
use super::dom::El;

#[wasm_bindgen]
extern "C" {
    pub type Host;

    #[wasm_bindgen(method, js_name = paint)]
    fn paint_bytes(this: &Host, canvas: &HtmlElement, cells: &[u8], columns: usize, box_rows: usize);

    /// Repaints every canvas, after the theme or the look has changed.
    #[wasm_bindgen(method)]
    pub fn restyle(this: &Host);

    /// Asks for `frame` at a time on the page's clock, or never.
    #[wasm_bindgen(method)]
    pub fn wake(this: &Host, at: Option<f64>);

    /// Loads the full module and hands over to it, or calls `loadFailed`.
    #[wasm_bindgen(method)]
    pub fn upgrade(this: &Host);

    /// Sends a request, with its id, to the engine's worker, and calls `answered`.
    #[wasm_bindgen(method)]
    pub fn ask(this: &Host, request: Data);

    /// Calls `copied` or `copyFailed`.
    #[wasm_bindgen(method)]
    pub fn copy(this: &Host, text: &str);

    /// Calls `fileRead`.
    #[wasm_bindgen(method)]
    pub fn read(this: &Host, file: &File);

    #[wasm_bindgen(method)]
    pub fn download(this: &Host, name: &str, text: &str);

    /// Says whether the page could be reloaded for an update without losing anything.
    #[wasm_bindgen(method, js_name = setIdle)]
    pub fn set_idle(this: &Host, is_idle: bool);
}

impl Host {
    /// The painter gets a view of the cells in wasm memory, not a copy.
    pub fn paint(&self, canvas: &El, cells: &Cells) {
        self.paint_bytes(&canvas.0, &cells.bytes, cells.columns, cells.box_rows);
    }
}
