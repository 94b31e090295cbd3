//! A folder for each screen. They are not listed anywhere, since `build.rs` finds them.
//!
//! The screen `AnyScreen::Daily` has the folder `daily`, whose `mod.rs` must have a `DailyView`. A screen
//! with no folder stops the build, and so does a folder with no screen.

use tetris_app::screens::{AnyScreen, Page};

use super::mounted::{Mounted, OpenView};
use super::output::Ui;

// This defines `screen_modules!`, `mount` and `page_named`.
include!(concat!(env!("OUT_DIR"), "/screens.rs"));

screen_modules!();

/// The generated types: a module for each `markup.html` in these folders. That of `room/lobby` is
/// `room_lobby`.
mod markup {
    include!(concat!(env!("OUT_DIR"), "/screen_markup.rs"));
}

/// All the styles under `src/ui/`: the shared sheet, then the components', then the screens'.
pub const STYLE_SHEET: &str = include_str!(concat!(env!("OUT_DIR"), "/style.css"));
