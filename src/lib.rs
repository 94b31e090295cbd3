//! The WebAssembly module: the public `Game`, the page's `App`, and the workers' `Engine` and `Importer`.

// A module that has only some of these leaves parts of `platform` unused.
#![cfg_attr(not(feature = "game"), allow(dead_code))]

#[cfg(feature = "app")]
mod app;
#[cfg(feature = "game")]
pub mod facade;
#[cfg(feature = "importer")]
mod importer;
mod platform;
#[cfg(feature = "app")]
mod ui;
#[cfg(feature = "worker")]
mod worker;

use wasm_bindgen::prelude::wasm_bindgen;

/// Smaller than the standard one, which the engine keeps for its large tables.
#[cfg(all(target_arch = "wasm32", not(feature = "worker")))]
#[global_allocator]
static ALLOCATOR: rlsf::SmallGlobalTlsf = rlsf::SmallGlobalTlsf::new();

#[wasm_bindgen(start, private)]
fn install_panic_hook() {
    console_error_panic_hook::set_once();
}
