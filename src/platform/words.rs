//! A language's catalogue, which the shim has fetched. Its strings stay in JavaScript until they are needed.

use std::rc::Rc;

use tetris_play::words::{Catalog, Language, Number};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The object that `createCatalog` in `www/words.js` returns.
    pub type FetchedCatalog;

    #[wasm_bindgen(method, getter)]
    fn code(this: &FetchedCatalog) -> String;

    #[wasm_bindgen(method)]
    fn template(this: &FetchedCatalog, key: &str, counts: &[f64]) -> Option<String>;

    #[wasm_bindgen(method)]
    fn number(this: &FetchedCatalog, value: f64, decimals: u8, is_grouped: bool) -> String;
}

struct BrowserCatalog {
    fetched: FetchedCatalog,
    /// The page asks for the language at every event, so it is cached in Rust.
    language: Language,
}

impl FetchedCatalog {
    pub fn open(self) -> Rc<dyn Catalog> {
        Rc::new(BrowserCatalog { language: Language::find(&self.code()).unwrap_or_default(), fetched: self })
    }
}

impl Catalog for BrowserCatalog {
    fn language(&self) -> Language {
        self.language
    }

    fn template(&self, key: &str, counts: &[f64]) -> Option<String> {
        self.fetched.template(key, counts)
    }

    fn number(&self, number: Number) -> String {
        self.fetched.number(number.value(), number.decimals, number.is_grouped)
    }
}
