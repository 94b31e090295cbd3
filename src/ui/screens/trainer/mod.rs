//! The trainers: the stage, with a task and a line of feedback beside it.

use tetris_app::screens::trainer::{Command, Trainer};
use tetris_core::Action;
use tetris_play::words::{Message, Status};

use super::markup::trainer::{Button, Markup};
use crate::platform::dom::El;
use crate::ui::components::stage::{GameMarkup, Part, Stage};
use crate::ui::output::Ui;
use crate::ui::shown::Shown;
use crate::ui::view::{Response, View};

pub struct TrainerView {
    stage: Stage,
    task: Shown<Message>,
    status: Shown<Option<Status>>,
}

impl View for TrainerView {
    type Screen = Trainer;
    type Markup = Markup;

    fn mount(ui: &Ui, Trainer { exercise, drill }: &Trainer) -> TrainerView {
        let stage = Stage::mount(ui, drill.state().config(), &[Part::Controls, Part::Pausing], &[]);
        GameMarkup::title().text(&ui.say(exercise.title()));
        GameMarkup::next_box().show(exercise.shows_previews());
        GameMarkup::hold_box().show(exercise.shows_previews() && exercise.allows(Action::Hold));
        Markup::discard().show(exercise.can_discard());
        for help in [Markup::undo(), Markup::hint()] {
            help.show(exercise.offers_help());
        }
        TrainerView { stage, task: Shown::default(), status: Shown::default() }
    }

    fn draw(&mut self, ui: &Ui, Trainer { exercise, drill }: &Trainer) -> Option<f64> {
        self.stage.previews = exercise.pieces_to_come(drill).unwrap_or(usize::MAX);
        let redraw = self.stage.draw_match(ui, &drill.game, &drill.marks);
        let task = exercise.task();
        if self.task.changes_to(&task) {
            Markup::task().text(&ui.say(task));
            Markup::next().text(&ui.say(exercise.next_title()));
        }
        let status = drill.status();
        if self.status.changes_to(&status) {
            ui.write_status(&Markup::status(), status.as_ref());
        }
        redraw
    }

    fn press(&mut self, _ui: &Ui, _trainer: &Trainer, button: Button, _element: &El) -> Response<Command> {
        Response::Command(match button {
            Button::Next => Command::Next,
            Button::Discard => Command::Discard,
        })
    }
}
