//! What a page needs of the program behind it, and how input reaches that program's game.

mod audio;
pub mod embed;
mod keyboard;
mod notice;
mod program;
mod touch;

pub use self::audio::AudioSettings;
pub use self::keyboard::KeyboardInput;
pub use self::notice::{Notice, Notices, Offer};
pub use self::program::{Model, OnView};
pub use self::touch::TouchInput;
