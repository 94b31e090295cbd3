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

/// Smaller than the standard one, which the engine keeps for its large tables.
#[cfg(all(target_arch = "wasm32", not(feature = "engine")))]
#[global_allocator]
static ALLOCATOR: rlsf::SmallGlobalTlsf = rlsf::SmallGlobalTlsf::new();

#[wasm_bindgen(start, private)]
fn install_panic_hook() {
    console_error_panic_hook::set_once();
}
