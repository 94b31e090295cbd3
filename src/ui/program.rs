//! What the page needs of the program that it shows, which is the app or the starter.

use tetris_app::store::archive::FileError;
use tetris_play::game::BoardEvents;
use tetris_play::input::gesture::Point;
use tetris_play::model::{Model, Notice};

use super::output::Output;
use crate::platform::dom::El;
use crate::platform::events::Kind;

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
    File(&'a Result<String, FileError>),
}

/// A model, and the views of its screens. The defaults suit a program that has no fields and no tools.
pub trait Program {
    type Model: Model;

    fn model(&self) -> &Self::Model;
    fn model_mut(&mut self) -> &mut Self::Model;

    /// Lays out the top screen, and returns the id of its section.
    fn mount(&mut self, output: &Output) -> &'static str;

    /// Shows what has changed. Returns the page's time at which it must be called again, if there is one.
    fn draw(&mut self, output: &Output, events: BoardEvents) -> Option<f64>;

    fn show_notice(&self, output: &Output, notice: &Notice);

    /// Saves, and carries out the model's effects. It comes after the drawing, so that it holds up no key's picture.
    fn finish(&mut self, output: &Output);

    /// It is shown each of the browser's events before the page is, and gives back those that it has no use for.
    fn filter(&mut self, output: &Output, kind: Kind, target: &El) -> Option<Kind>;

    /// The player has pressed a button that has a `data-do`.
    fn press(&mut self, output: &Output, button: &El);

    /// Returns false if the view has no use for the input.
    fn offer(&mut self, _output: &Output, _input: &Input) -> bool {
        false
    }

    /// Whether the element is on the small board in Settings, where keys play a game.
    fn is_trial_board(&self, _element: &El) -> bool {
        false
    }

    /// It is called before the model makes the changes of screen that have been asked for.
    fn prepare(&mut self, _output: &Output) {}

    /// Whether the address should still have the link that it came with.
    fn shows_link(&self) -> bool {
        false
    }
}
