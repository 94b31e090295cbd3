//! The importer, as it runs in a worker of its own.

use tetris_app::context::link;
use tetris_app::engine::upload::ImportResult;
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

    /// Whether a file that begins with these 256 bytes is a capture, and so is not text.
    #[wasm_bindgen(js_name = isCapture)]
    pub fn is_capture(&self, head: &[u8]) -> bool {
        tetris_import::is_capture(head)
    }

    /// Does as [`Importer::answer`] does, for a capture.
    #[wasm_bindgen(js_name = readCapture)]
    pub fn read_capture(&self, bytes: &[u8]) -> String {
        json::to_text(&ImportResult::from(tetris_import::import_capture(bytes)))
    }
}
