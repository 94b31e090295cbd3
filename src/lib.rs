//! The WebAssembly module. Each feature exports one class, and the linker keeps only what that class uses.
//!
//! | feature | class | what it is |
//! |---|---|---|
//! | `game` | `Game` | The module's public interface. |
//! | `app` | `App` | The whole page. |
//! | `starter` | `Starter` | A first visitor's menu and solo game. |
//! | `slides`, `game-slides` | `SlideShow` | A study, or a game, as a board with its steps, for `?view=board`. |
//! | `worker`, `importer` | `Engine`, `Importer` | The work that is done off the main thread. |

// A module that has only some of the classes leaves the others' code unused.
#![cfg_attr(not(feature = "default"), allow(dead_code))]

#[cfg(feature = "app")]
mod app;
#[cfg(feature = "game")]
mod facade;
mod platform;
#[cfg(any(feature = "slides", feature = "game-slides"))]
mod slides;
#[cfg(feature = "starter")]
mod starter;
mod ui;
mod worker;

/// This allocator's code is smaller than the standard one's. The engine keeps the standard one for its large tables.
#[cfg(all(target_arch = "wasm32", not(feature = "worker")))]
#[global_allocator]
static ALLOCATOR: rlsf::SmallGlobalTlsf = rlsf::SmallGlobalTlsf::new();

/// Logs panics to the console. The starter and the slide show do without this, since the text of panics is a large part
/// of a small program.
#[cfg(any(feature = "app", feature = "game", feature = "importer", feature = "worker"))]
#[wasm_bindgen::prelude::wasm_bindgen(start, private)]
fn install_panic_hook() {
    console_error_panic_hook::set_once();
}
