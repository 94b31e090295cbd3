//! One line of a list of games.

use tetris_app::stats::chart::progress::DateStyle;
use tetris_play::words::{Message, text};

use crate::platform::device;
use crate::platform::dom::El;
use crate::ui::output::Ui;

pub struct Row {
    pub title: Message,
    /// This is in ms since 1970, or 0 if that is not known.
    pub at: u64,
    pub remarks: Vec<Message>,
    pub figure: Option<Message>,
}

/// A row that is in the page.
pub struct AddedRow {
    pub root: El,
    /// The screen adds its own buttons here.
    pub buttons: El,
}

impl Row {
    pub fn add_to(self, ui: &Ui, list: &El) -> AddedRow {
        let root = list.add("li");
        AddedRow { buttons: self.fill(ui, &root), root }
    }

    /// Fills an empty `<li>`, and returns the element for its buttons.
    pub fn fill(self, ui: &Ui, row: &El) -> El {
        let date = device::describe_date(self.at, DateStyle::DateAndTime, &ui.say(text::LANGUAGE_TAG));
        let details =
            Message::Joined(" · ", date.map(Message::from).into_iter().chain(self.remarks).collect());

        row.add("span").text(&ui.say(self.title));
        row.add("small").text(&ui.say(details));
        if let Some(figure) = self.figure {
            row.add("b").text(&ui.say(figure));
        }
        row.add("div")
    }
}
