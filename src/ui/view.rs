//! What a view is: it draws one kind of screen, and turns what the player does to it into that screen's
//! commands.

use tetris_app::input::gesture::Point;
use tetris_app::play::News;
use tetris_app::screens::Commands;
use tetris_app::store::archive::Refusal;
use tetris_app::words::{Language, Message, Status, Tone};
use tetris_app::{Context, Sound};

use super::markup::{Named, ViewMarkup};
use crate::platform::dom::El;
use crate::platform::host::Host;

/// What every view works with.
pub struct Ui<'a> {
    pub host: &'a Host,
    pub cx: &'a Context,
    pub language: Language,
    /// What has happened on the screen's own board since it was last drawn.
    pub news: News,
}

impl Ui<'_> {
    pub fn say(&self, message: impl Into<Message>) -> String {
        message.into().say(self.language)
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

/// A change in a field.
pub struct Edit<'a> {
    pub element: &'a El,
    /// This is false while the player is still typing or dragging.
    pub is_final: bool,
}

/// What the player may do, apart from pressing a button and editing a field.
pub enum Input<'a> {
    /// A key or a gamepad's button has gone down. The view is offered its code before the bindings are.
    Key(&'a str),
    /// A pointer has gone down on the stage.
    PointerDown {
        at: Point,
        is_finger: bool,
    },
    PointerMove(Point),
    PointerUp,
    FocusMoved,
    /// The host has read a file that the view asked for.
    File(&'a Result<String, Refusal>),
}

pub enum Response<C> {
    Command(C),
    /// The view has done all that there was to do.
    Handled,
    Ignored,
}

impl<C> From<Option<C>> for Response<C> {
    fn from(command: Option<C>) -> Response<C> {
        command.map_or(Response::Ignored, Response::Command)
    }
}

pub type CommandOf<V> = <<V as View>::Screen as Commands>::Command;
pub type ButtonOf<V> = <<V as View>::Markup as ViewMarkup>::Button;
pub type FieldOf<V> = <<V as View>::Markup as ViewMarkup>::Field;

pub trait View: Sized + 'static {
    type Screen: Commands;
    type Markup: ViewMarkup;

    /// Fills in the markup, which is in the page by now. It is called whenever the screen comes to the top,
    /// and when the language changes.
    fn mount(ui: &Ui, screen: &Self::Screen) -> Self;

    /// Shows what has changed. Returns the page's time at which to draw again, if anything will change by
    /// itself.
    fn draw(&mut self, _ui: &Ui, _screen: &Self::Screen) -> Option<f64> {
        None
    }

    /// Answers one of the markup's buttons. Only a view whose markup has none may leave this out.
    fn press(
        &mut self,
        _ui: &Ui,
        _screen: &Self::Screen,
        _button: ButtonOf<Self>,
        _element: &El,
    ) -> Response<CommandOf<Self>> {
        const { assert!(ButtonOf::<Self>::NAMES.is_empty(), "a view with buttons needs `press`") };
        Response::Ignored
    }

    /// Answers a change in one of the markup's fields. Only a view whose markup has none may leave this out.
    fn edit(
        &mut self,
        _ui: &Ui,
        _screen: &Self::Screen,
        _field: FieldOf<Self>,
        _edit: &Edit,
    ) -> Response<CommandOf<Self>> {
        const { assert!(FieldOf::<Self>::NAMES.is_empty(), "a view with fields needs `edit`") };
        Response::Ignored
    }

    fn respond(&mut self, _ui: &Ui, _screen: &Self::Screen, _input: &Input) -> Response<CommandOf<Self>> {
        Response::Ignored
    }
}
