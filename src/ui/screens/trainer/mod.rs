//! The trainers: the stage, with a task and a line of feedback beside it.

use tetris_app::screens::trainer::{Command, Trainer};
use tetris_core::Action;
use tetris_play::words::{Message, Status, Text};

use super::markup::trainer::{Button, Markup};
use crate::platform::dom::El;
use crate::ui::components::stage::{self, GameMarkup, Part, Stage};
use crate::ui::output::Ui;
use crate::ui::shown::Shown;
use crate::ui::view::{Response, View};

pub struct TrainerView {
    stage: Stage,
    task: Shown<Message>,
    status: Shown<Option<Status>>,
    figures: Shown<Vec<(Text, Message)>>,
    goal_height: Shown<Option<u32>>,
    has_previews: Shown<bool>,
}

fn show_figures(ui: &Ui, figures: Vec<(Text, Message)>) {
    let list = GameMarkup::figures().clear().clone();
    for (title, value) in figures {
        let row = list.add("div");
        row.add("dt").text(&ui.say(title));
        row.add("dd").text(&ui.say(value));
    }
}

impl View for TrainerView {
    type Screen = Trainer;
    type Markup = Markup;

    fn mount(ui: &Ui, Trainer { exercise, drill }: &Trainer) -> TrainerView {
        let stage =
            Stage::mount(ui, drill.state().config(), &[Part::Controls, Part::Pausing, Part::Training], &[]);
        GameMarkup::title().text(&ui.say(exercise.title()));
        let has_hold = drill.state().config().mode().has(Action::Hold) && exercise.allows(Action::Hold);
        GameMarkup::hold_box().show(exercise.shows_previews() && has_hold);
        stage::limit_controls(|action| exercise.allows(action));
        Markup::discard().show(exercise.can_discard());
        for help in [Markup::undo(), Markup::hint()] {
            help.show(exercise.offers_help());
        }
        TrainerView {
            stage,
            task: Shown::default(),
            status: Shown::default(),
            figures: Shown::default(),
            goal_height: Shown::default(),
            has_previews: Shown::default(),
        }
    }

    fn draw(&mut self, ui: &Ui, Trainer { exercise, drill }: &Trainer) -> Option<f64> {
        let state = drill.state();
        // The piece that appears once a task is over is no part of it, and cannot be moved.
        if drill.is_settled {
            self.stage.previews = 0;
            self.stage.board.cells.draw_stack(state.config(), state.board());
        } else {
            self.stage.previews = exercise.pieces_to_come(drill).unwrap_or(usize::MAX);
            self.stage.compose(ui, state, &drill.marks);
        }
        let has_previews = exercise.shows_previews() && self.stage.previews > 0;
        if self.has_previews.changes_to(&has_previews) {
            GameMarkup::next_box().show(has_previews);
        }
        let redraw = self.stage.draw_in_play(ui, &drill.game);
        let figures = exercise.figures();
        if self.figures.changes_to(&figures) {
            show_figures(ui, figures);
        }
        let goal_height = exercise.goal_height();
        if self.goal_height.changes_to(&goal_height) {
            GameMarkup::section()
                .style("--goal-height", &goal_height.map(|rows| rows.to_string()).unwrap_or_default());
        }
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
