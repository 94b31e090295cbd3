//! The end of a lost round, played again beside the winner's board.

use tetris_app::screens::moment::{Command, MomentScreen};
use tetris_play::game::figures;
use tetris_play::words::{Status, text};

use super::markup::moment::{Button, Markup};
use crate::platform::dom::El;
use crate::ui::components::rivals;
use crate::ui::components::side_board::SideBoard;
use crate::ui::components::stage::{self, GameMarkup, Part, Stage};
use crate::ui::output::Ui;
use crate::ui::shown::Shown;
use crate::ui::view::{Response, View};

pub struct MomentView {
    stage: Stage,
    rival: SideBoard,
    attempts: u32,
    status: Shown<Option<Status>>,
}

impl View for MomentView {
    type Screen = MomentScreen;
    type Markup = Markup;

    fn mount(ui: &Ui, screen: &MomentScreen) -> MomentView {
        let config = screen.attempt.game.own().state().config();
        let parts = [Part::Controls, Part::Pausing, Part::Training, Part::Rival];
        let stage = Stage::mount(ui, config, &parts, figures::in_review(config));
        GameMarkup::title().text(&ui.say(text::MOMENT_TITLE));
        Markup::task().text(&ui.say(screen.task()));
        Markup::next().text(&ui.say(if screen.has_next() { text::TRAINER_NEXT } else { text::MOMENT_DONE }));
        let rival = rivals::mount_side(ui, text::MOMENT_RIVAL.into(), screen.attempt.rival().config());
        MomentView { stage, rival, attempts: screen.attempts, status: Shown::default() }
    }

    fn draw(&mut self, ui: &Ui, screen: &MomentScreen) -> Option<f64> {
        if self.attempts != screen.attempts {
            *self = MomentView::mount(ui, screen);
            stage::focus();
        }
        let (redraw, status) = (self.stage.draw_match(ui, &screen.attempt.game, &[]), screen.status());
        self.rival.draw(ui, screen.attempt.rival());
        if self.status.changes_to(&status) {
            let has_survived = screen.attempt.has_survived == Some(true);
            ui.write_status(&Markup::status(), status.as_ref());
            Markup::play_on().show(has_survived);
            Markup::discard().show(screen.is_own && !has_survived);
        }
        redraw
    }

    fn press(
        &mut self,
        _ui: &Ui,
        _screen: &MomentScreen,
        button: Button,
        _element: &El,
    ) -> Response<Command> {
        Response::Command(match button {
            Button::PlayOn => Command::PlayOn,
            Button::Next => Command::Next,
            Button::Discard => Command::Discard,
        })
    }
}
