//! What the player is told, above whichever screen is open.

use crate::words::{Message, Text, text};

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// A warning stays until it is dismissed or the screen changes. Over a running game, it stays for a few seconds.
    Warning(Message),
    /// A confirmation fades by itself.
    Confirmation(Text),
    /// An offer has a button. That is only a shortcut, since the menu, Records or Settings offers the same.
    Offer(Text, Offer),
    /// Text that could not be put on the clipboard.
    CopyByHand(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Offer {
    /// Continues the saved game with this name.
    Continue(String),
    /// Restores the item with this id from the bin.
    BringBack(u32),
    /// Restores the removed match with this id.
    BringBackMatch(String),
    /// Rejoins the room with this code.
    Rejoin(String),
    /// Goes back to the study that was being edited.
    ResumeStudy,
    /// Turns the on-screen buttons off.
    HideButtons,
}

impl Offer {
    pub fn button(&self) -> Text {
        match self {
            Offer::Continue(_) | Offer::Rejoin(_) | Offer::ResumeStudy => text::MENU_CONTINUE,
            Offer::BringBack(_) | Offer::BringBackMatch(_) => text::CONTROL_UNDO,
            Offer::HideButtons => text::BUTTONS_HIDE,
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
