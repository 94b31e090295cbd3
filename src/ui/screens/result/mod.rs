//! How a game went: its summary, how it compares with the player's others, and its details.

mod comparison;
mod details;
mod goals;
mod summary;

use tetris_app::screens::result::{Command, ResultScreen};
use tetris_play::words::Message;

use super::markup::result::{Button, Markup};
use crate::platform::dom::El;
use crate::ui::output::Ui;
use crate::ui::shown::Shown;
use crate::ui::view::{Response, View};

#[derive(Default)]
pub struct ResultView {
    places: Shown<Option<Message>>,
    is_reward_in_use: Shown<bool>,
}

impl View for ResultView {
    type Screen = ResultScreen;
    type Markup = Markup;

    fn mount(ui: &Ui, screen: &ResultScreen) -> ResultView {
        comparison::show(ui, screen.details.comparison.as_ref());
        details::show(ui, screen);
        goals::show(ui, screen);
        summary::show(ui, screen);
        ResultView::default()
    }

    fn draw(&mut self, ui: &Ui, screen: &ResultScreen) -> Option<f64> {
        if self.places.changes_to(&screen.places) {
            ui.write(&Markup::places(), screen.places.as_ref());
        }
        let is_in_use = screen.earned.is_some_and(|earned| earned.reward().is_in_use(&ui.cx().settings));
        if self.is_reward_in_use.changes_to(&is_in_use) {
            Markup::use_reward().set_flag("aria-pressed", is_in_use);
        }
        None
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
            Button::Share => Command::Share,
            Button::GoOn => Command::GoOn,
            Button::Use => Command::UseReward,
            Button::Copy => Command::CopyLink,
        })
    }
}
