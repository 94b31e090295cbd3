//! How the player, the browser and the page's address want the game to be.

pub mod address;
mod look;
mod options;
mod player;

pub use self::look::{Environment, Look};
pub use self::options::{Backdrop, Buttons, Effects, Palette, Theme, Tiles};
pub use self::player::Settings;
