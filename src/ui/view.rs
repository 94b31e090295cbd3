//! What a view is: it draws one kind of screen, and turns what the player does to it into that screen's
//! commands.

use tetris_app::screens::Commands;

use super::markup::{Named, ViewMarkup};
use super::output::Ui;
use super::program::Input;
use crate::platform::dom::El;

/// A change in a field.
pub struct Edit<'a> {
    pub element: &'a El,
    /// This is false while the player is still typing or dragging.
    pub is_final: bool,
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
