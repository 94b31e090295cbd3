//! What the player is told, above whichever screen is open.

use crate::words::{Message, Text, text};

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// Stays until it is dismissed or the screen changes; over a running game, for a few seconds.
    Warning(Message),
    /// Fades by itself.
    Confirmation(Text),
    /// With a button. That is only a short cut: the menu or Records offers the same for as long as it is kept.
    Offer(Text, Offer),
    /// Text that could not be put on the clipboard.
    CopyByHand(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Offer {
    /// The saved game of this name.
    Continue(String),
    /// The thing with this id in the bin.
    BringBack(u32),
    /// The room with this code.
    Rejoin(String),
}

impl Offer {
    pub fn button(&self) -> Text {
        match self {
            Offer::Continue(_) | Offer::Rejoin(_) => text::MENU_CONTINUE,
            Offer::BringBack(_) => text::CONTROL_UNDO,
        }
    }
}

impl Notice {
    pub fn message(&self) -> Message {
        match self {
            Notice::Warning(message) => message.clone(),
            Notice::Confirmation(text) | Notice::Offer(text, _) => (*text).into(),
            Notice::CopyByHand(_) => text::COPY_FAILED.into(),
        }
    }
}

/// One notice is in view at a time.
#[derive(Default)]
pub struct Notices {
    pub current: Option<Notice>,
    /// Counts the notices, so that one that is given twice is shown twice.
    pub count: u32,
}

impl Notices {
    pub fn show(&mut self, notice: Notice) {
        self.current = Some(notice);
        self.count += 1;
    }
}
