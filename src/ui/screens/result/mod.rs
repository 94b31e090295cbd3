//! How a game went: its summary, how it compares with the player's others, and its details.

mod comparison;
mod details;

use tetris_app::screens::result::{Command, ResultScreen};

use crate::platform::dom::El;
use crate::ui::components::markup::result::{Button, Markup};
use crate::ui::components::summary;
use crate::ui::output::Ui;
use crate::ui::view::{Response, View};

pub struct ResultView;

impl View for ResultView {
    type Screen = ResultScreen;
    type Markup = Markup;

    fn mount(ui: &Ui, screen: &ResultScreen) -> ResultView {
        comparison::show(ui, screen.details.comparison.as_ref());
        details::show(ui, screen);
        summary::show(ui, &screen.result, ui.cx().store.is_working());
        ui.write(&Markup::stakes(), screen.stakes.as_ref());
        Markup::share().show(screen.can_share);
        Markup::figures().show(screen.details.lineup.is_none());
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
            Button::Watch => Command::Watch,
            Button::Review => Command::Review,
            Button::Share => Command::ShareDaily,
            Button::Copy => Command::CopyLink,
        })
    }
}
