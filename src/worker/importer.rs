//! The importer, as it runs in a worker of its own.

use tetris_app::context::link;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::platform::json;

/// The importer in its worker. This class is not part of the module's public interface, and may change in any release.
#[wasm_bindgen(skip_typescript)]
#[derive(Default)]
pub struct Importer;

#[wasm_bindgen]
impl Importer {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Importer {
        Importer
    }

    /// Imports a file's text, and returns the outcome as JSON.
    pub fn answer(&self, text: &str) -> String {
        json::to_text(&link::read_file(text))
    }
}
