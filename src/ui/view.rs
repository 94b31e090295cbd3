//! What a view is: it draws one kind of screen, and turns what the player does to it into that screen's commands.

use tetris_app::input::gesture::Point;
use tetris_app::play::News;
use tetris_app::screens::Commands;
use tetris_app::store::archive::Refusal;
use tetris_app::words::{Language, Message, Status, Tone};
use tetris_app::{App, Context, Sound};

use crate::platform::dom::El;
use crate::platform::host::Host;

/// The page's means of output.
pub struct Output {
    pub host: Host,
    pub language: Language,
}

/// What every view works with.
pub struct Ui<'a> {
    pub host: &'a Host,
    pub cx: &'a Context,
    pub language: Language,
    /// What has happened on the screen's own board since it was last drawn.
    pub news: News,
}

impl Output {
    pub fn ui<'a>(&'a self, app: &'a App) -> Ui<'a> {
        Ui { host: &self.host, cx: app.context(), language: self.language, news: News::default() }
    }
}

impl Ui<'_> {
    pub fn say(&self, message: impl Into<Message>) -> String {
        message.into().say(self.language)
    }

    /// Writes a message in an element, or empties it.
    pub fn write(&self, element: &El, message: Option<&Message>) {
        element.text(&message.map(|message| message.say(self.language)).unwrap_or_default());
    }

    /// Fills the status line of a section or a panel.
    pub fn write_status(&self, parent: &El, status: Option<&Status>) {
        let tone = match status.map(|status| status.tone) {
            Some(Tone::Good) => "good",
            Some(Tone::Bad) => "bad",
            Some(Tone::Plain) | None => "",
        };
        self.write(parent.find(".status").set("data-tone", tone), status.map(|status| &status.message));
    }

    pub fn play(&self, sound: Sound) {
        self.host.sound(sound);
    }
}

pub enum Input<'a> {
    /// A button, and its `data-do`.
    Press(&'a str, &'a El),
    /// A field has changed; finally, once the player has finished with it.
    Edit {
        field: &'a El,
        is_final: bool,
    },
    /// A key or a gamepad's button, by its code, before the bindings get it.
    Key(&'a str),
    /// On the stage.
    PointerDown {
        at: Point,
        is_finger: bool,
    },
    PointerMove(Point),
    PointerUp,
    FocusMoved,
    /// The text of a file that the view asked the host to read.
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

pub trait View: Sized + 'static {
    type Screen: Commands;
    /// The id of the `<section>` in which it is shown.
    const SECTION: &str;

    /// For a screen that has several views: whether this is the one for now.
    fn suits(_screen: &Self::Screen) -> bool {
        true
    }

    /// Lays the section out. It is called whenever the screen comes to the top, and when the language changes.
    fn mount(ui: &Ui, screen: &Self::Screen) -> Self;

    /// Shows what has changed. Returns the page's time at which to draw again, if anything will change by itself.
    fn draw(&mut self, _ui: &Ui, _screen: &Self::Screen) -> Option<f64> {
        None
    }

    fn respond(
        &mut self,
        _ui: &Ui,
        _screen: &Self::Screen,
        _input: &Input,
    ) -> Response<<Self::Screen as Commands>::Command> {
        Response::Ignored
    }
}

/// Any view, beside the app whose top screen it shows.
pub trait Mounted {
    fn section(&self) -> &'static str;
    fn draw(&mut self, ui: &Ui, app: &App) -> Option<f64>;
    /// False if the view had no use for the input.
    fn respond(&mut self, output: &Output, app: &mut App, input: &Input) -> bool;
}

impl<V: View> Mounted for V {
    fn section(&self) -> &'static str {
        V::SECTION
    }

    fn draw(&mut self, ui: &Ui, app: &App) -> Option<f64> {
        View::draw(self, ui, app.screen()?)
    }

    fn respond(&mut self, output: &Output, app: &mut App, input: &Input) -> bool {
        match app.screen().map(|screen| View::respond(self, &output.ui(app), screen, input)) {
            Some(Response::Command(command)) => app.command::<V::Screen>(command),
            Some(Response::Handled) => {}
            Some(Response::Ignored) | None => return false,
        }
        true
    }
}

/// `None` unless the top screen is of the view's kind.
pub fn try_mount<V: View>(ui: &Ui, app: &App) -> Option<Box<dyn Mounted>> {
    Some(Box::new(V::mount(ui, app.screen().filter(|screen| V::suits(screen))?)))
}
