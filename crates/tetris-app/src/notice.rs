//! What the player is told, above whichever screen is open.

use crate::store::saved_game::Unfinished;
use crate::store::settings::Settings;
use crate::words::{Message, Text, text};

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// Stays until it is dismissed or the screen changes; over a running game, for a few seconds.
    Warning(Message),
    /// Fades by itself.
    Confirmation(Message),
    /// Has a button.
    Offer(Box<Offer>),
    /// Text that could not be put on the clipboard.
    CopyByHand(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Offer {
    Continue(Unfinished),
    RestoreSettings(Settings),
    /// Written as in a link.
    RestoreShapes(String),
}

impl Offer {
    /// What is said, and what the button is called.
    pub fn words(&self) -> (Text, Text) {
        match self {
            Offer::Continue(_) => (text::MENU_UNFINISHED, text::MENU_CONTINUE),
            Offer::RestoreSettings(_) => (text::SETTINGS_WAS_RESET, text::CONTROL_UNDO),
            Offer::RestoreShapes(_) => (text::SHAPES_REPLACED, text::CONTROL_UNDO),
        }
    }
}

impl Notice {
    pub fn message(&self) -> Message {
        match self {
            Notice::Warning(message) | Notice::Confirmation(message) => message.clone(),
            Notice::Offer(offer) => offer.words().0.into(),
            Notice::CopyByHand(_) => text::COPY_FAILED.into(),
        }
    }
}
