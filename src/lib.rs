//! The WebAssembly module: the public [`Game`] facade, and the app that the page runs.

mod app;
mod cells;
#[cfg(feature = "full")]
mod engine;
mod facade;
mod js;

#[cfg(feature = "engine")]
pub use facade::game::Game;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(start, skip_typescript)]
fn install_panic_hook() {
    console_error_panic_hook::set_once();
}
