//! One line of a list on the records screen.

use tetris_app::words::{Message, Text, text};

use crate::platform::device;
use crate::platform::dom::El;
use crate::ui::view::Ui;

pub struct Row {
    pub title: Message,
    /// In ms since 1970, or 0 if that is not known.
    pub at: u64,
    pub remarks: Vec<Message>,
    pub figure: Option<Message>,
    /// Its label, its `data-do` and its value.
    pub button: Option<(Text, &'static str, String)>,
}

impl Row {
    pub fn add_to(self, ui: &Ui, list: &El) {
        let date =
            (self.at > 0).then(|| device::describe_date(self.at, text::LANGUAGE_TAG.say(ui.language)).into());
        let (row, details) =
            (list.add("li"), Message::Joined(" · ", date.into_iter().chain(self.remarks).collect()));
        row.add("span").text(&ui.say(self.title)).add("small").text(&ui.say(details));
        if let Some(figure) = self.figure {
            row.add("b").text(&ui.say(figure));
        }
        if let Some((label, command, value)) = self.button {
            row.add("button").set("data-do", command).set("value", &value).text(&ui.say(label));
        }
    }
}
