//! How a game went: its summary, how it compares with the player's others, and its details.

mod comparison;
mod details;
mod summary;

use tetris_app::screens::result::{Command, ResultScreen};

use super::markup::result::{Button, Markup};
use crate::platform::dom::El;
use crate::ui::output::Ui;
use crate::ui::view::{Response, View};

pub struct ResultView;

impl View for ResultView {
    type Screen = ResultScreen;
    type Markup = Markup;

    fn mount(ui: &Ui, screen: &ResultScreen) -> ResultView {
        comparison::show(ui, screen.details.comparison.as_ref());
        details::show(ui, screen);
        summary::show(ui, screen);
        ResultView
    }

    fn press(
        &mut self,
        _ui: &Ui,
        _screen: &ResultScreen,
        button: Button,
        _element: &El,
    ) -> Response<Command> {
        Response::Command(match button {
            Button::Report => Command::Report,
            Button::Watch => Command::Watch,
            Button::Review => Command::Review,
            Button::Share => Command::ShareDaily,
            Button::Copy => Command::CopyLink,
        })
    }
}
