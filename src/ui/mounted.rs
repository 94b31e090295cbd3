//! Lets the page hold the view of any screen, without knowing which it is.

use tetris_app::App;

use super::markup::{Named, ViewMarkup, queries};
use super::output::{Output, Ui};
use super::program::Input;
use super::view::{ButtonOf, CommandOf, Edit, FieldOf, Response, View};
use crate::platform::dom::El;

/// Gives a screen its view. Every [`View`] can do that; a screen with several views implements this to choose
/// one.
pub trait OpenView {
    type Screen;

    fn open(ui: &Ui, screen: &Self::Screen) -> Box<dyn Mounted>;
}

impl<V: View> OpenView for V {
    type Screen = V::Screen;

    fn open(ui: &Ui, screen: &V::Screen) -> Box<dyn Mounted> {
        V::Markup::mount(ui);
        for panel in queries::panels() {
            panel.show(panel.attr("id") == V::Markup::ID);
        }
        Box::new(V::mount(ui, screen))
    }
}

/// A view of the app's top screen. The methods that take input return false if the view had no use for it.
pub trait Mounted {
    fn section(&self) -> &'static str;
    fn draw(&mut self, ui: &Ui, app: &App) -> Option<f64>;
    fn press(&mut self, output: &Output, app: &mut App, element: &El) -> bool;
    fn edit(&mut self, output: &Output, app: &mut App, edit: &Edit) -> bool;
    fn respond(&mut self, output: &Output, app: &mut App, input: &Input) -> bool;
}

impl<V: View> Mounted for V {
    fn section(&self) -> &'static str {
        V::Markup::SECTION
    }

    fn draw(&mut self, ui: &Ui, app: &App) -> Option<f64> {
        View::draw(self, ui, app.screen()?)
    }

    fn press(&mut self, output: &Output, app: &mut App, element: &El) -> bool {
        let Some(screen) = app.screen() else { return false };
        let Some(button) = ButtonOf::<V>::parse(&element.attr("data-do")) else { return false };
        let response = View::press(self, &output.ui(app), screen, button, element);
        apply::<V>(app, response)
    }

    fn edit(&mut self, output: &Output, app: &mut App, edit: &Edit) -> bool {
        let Some(screen) = app.screen() else { return false };
        let Some(field) = FieldOf::<V>::parse(&edit.element.attr("name")) else { return false };
        let response = View::edit(self, &output.ui(app), screen, field, edit);
        apply::<V>(app, response)
    }

    fn respond(&mut self, output: &Output, app: &mut App, input: &Input) -> bool {
        let Some(screen) = app.screen() else { return false };
        let response = View::respond(self, &output.ui(app), screen, input);
        apply::<V>(app, response)
    }
}

fn apply<V: View>(app: &mut App, response: Response<CommandOf<V>>) -> bool {
    match response {
        Response::Command(command) => app.command::<V::Screen>(command),
        Response::Handled => {}
        Response::Ignored => return false,
    }
    true
}
