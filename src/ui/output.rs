//! What every view draws with.

use tetris_app::{App, Context};
use tetris_play::game::BoardEvents;
use tetris_play::input::InputDevice;
use tetris_play::model::Model;
use tetris_play::settings::{Effects, Look};
use tetris_play::sound::Sound;
use tetris_play::words::{Message, Status, Tone};

use crate::platform::dom::El;
use crate::platform::host::Host;

/// The page's means of output, and how it looks at present.
pub struct Output {
    pub host: Host,
    pub look: Look,
}

impl Output {
    pub fn ui<'a, M>(&'a self, model: &'a M) -> Ui<'a, M> {
        let Look { effects, is_handheld, .. } = self.look;
        Ui { host: &self.host, model, effects, is_handheld, events: BoardEvents::default() }
    }
}

/// A screen's view takes a plain `Ui`. A component that the starter uses too takes a `Ui<impl Model>`.
pub struct Ui<'a, M = App> {
    pub host: &'a Host,
    pub model: &'a M,
    pub effects: Effects,
    pub is_handheld: bool,
    /// What has happened on the screen's own board since it was last drawn.
    pub events: BoardEvents,
}

impl Ui<'_> {
    pub fn cx(&self) -> &Context {
        self.model.context()
    }
}

impl<M: Model> Ui<'_, M> {
    pub fn say(&self, message: impl Into<Message>) -> String {
        message.into().say(self.model.catalog())
    }

    pub fn input_device(&self) -> InputDevice {
        self.model.input().device(self.is_handheld)
    }

    /// Writes a message in an element, or empties it.
    pub fn write(&self, element: &El, message: Option<&Message>) {
        element.text(&message.map(|message| self.say(message.clone())).unwrap_or_default());
    }

    /// Fills the status line of a section or a panel.
    pub fn write_status(&self, line: &El, status: Option<&Status>) {
        let tone = match status.map(|status| status.tone) {
            Some(Tone::Good) => "good",
            Some(Tone::Bad) => "bad",
            Some(Tone::Plain) | None => "",
        };
        self.write(line.set("data-tone", tone), status.map(|status| &status.message));
    }

    pub fn play(&self, sound: Sound) {
        self.host.sound(sound);
    }
}
