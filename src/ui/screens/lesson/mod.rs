//! A lesson: the stage, with the step's words and the press to make beside it.

use tetris_app::screens::lesson::{Command, ControlHint, Instruction, Lesson, Phase, label};
use tetris_core::Action;
use tetris_play::cells::Style;
use tetris_play::input::Control;
use tetris_play::words::{Message, Status, text};

use super::markup::lesson::{Button, Markup};
use crate::platform::dom::{self, El};
use crate::ui::components::stage::{self, GameMarkup, Part, Stage};
use crate::ui::output::Ui;
use crate::ui::shown::Shown;
use crate::ui::view::{Response, View};

pub struct LessonView {
    stage: Stage,
    step: Shown<usize>,
    is_passed: Shown<(usize, bool)>,
    status: Shown<Option<Status>>,
    instruction: Shown<Instruction>,
    previews: Shown<usize>,
}

impl LessonView {
    fn draw_board(&mut self, ui: &Ui, lesson: &Lesson) -> Option<f64> {
        let (state, cells) = (lesson.state(), &mut self.stage.board.cells);
        if lesson.has_piece() {
            // The ghost is drawn whatever the setting says, since the lessons speak of it.
            cells.draw_game(state, true);
        } else {
            cells.draw_stack(state.config(), state.board());
        }
        cells.add_marks(lesson.mark().as_slice());
        if let Some(piece) = state.piece().filter(|_| lesson.has_piece()) {
            cells.add_piece(piece, Style::Falling);
        }
        if self.previews.changes_to(&lesson.previews()) {
            GameMarkup::section().style("--in-lesson", &lesson.previews().to_string());
        }
        self.stage.draw_in_play(ui, &lesson.game)
    }
}

fn show_progress(ui: &Ui, lesson: &Lesson, is_passed: bool) {
    let steps = lesson.plan().steps.len();
    let label = text::LESSON_STEP.with([lesson.step_index + 1, steps].map(Message::number));
    let pips = Markup::pips();
    pips.clear().set("aria-label", &ui.say(label));
    for step in 0..steps {
        let is_behind = step < lesson.step_index + usize::from(is_passed);
        pips.add("i").toggle("data-passed", is_behind).toggle("data-now", step == lesson.step_index);
    }
    // A button that is about to be hidden would take the focus with it.
    if [Markup::go_on(), Markup::hint()].contains(&dom::focused()) {
        stage::focus();
    }
    Markup::panel().toggle("data-finished", lesson.is_finished());
    Markup::go_on().show(is_passed);
    Markup::hint().show(!is_passed);
}

fn show_instruction(ui: &Ui, Instruction { press, sign, words }: &Instruction) {
    let (key, icon) = (Markup::key(), Markup::icon());
    key.show(false);
    icon.show(false);
    match sign {
        Some(ControlHint::Label(label)) => ui.write(key.show(true), Some(label)),
        Some(ControlHint::Button(action)) => {
            icon.show(true);
            Markup::symbol().set("href", &format!("#icon-{}", action.name()));
        }
        None => {}
    }
    ui.write(&Markup::instruction(), Some(words));
    for (tool, key) in [(Control::Hint, Markup::hint_key()), (Control::Restart, Markup::restart_key())] {
        let label = label(ui.cx(), tool);
        ui.write(key.show(label.is_some()), label.as_ref());
    }
    // The style sheet lights the on-screen button by this, for as long as the panel is in view.
    Markup::panel().set("data-press", press.map_or("", Action::name));
}

impl View for LessonView {
    type Screen = Lesson;
    type Markup = Markup;

    fn mount(ui: &Ui, lesson: &Lesson) -> LessonView {
        let plan = lesson.plan();
        let stage =
            Stage::mount(ui, lesson.state().config(), &[Part::Controls, Part::Pausing, Part::Training], &[]);
        GameMarkup::title().text(&ui.say(text::LESSON_NUMBER.with([Message::number(lesson.index + 1)])));
        Markup::panel().set("data-lesson", plan.name);
        Markup::title().text(&ui.say(plan.title));
        LessonView {
            stage,
            step: Shown::default(),
            is_passed: Shown::default(),
            status: Shown::default(),
            instruction: Shown::default(),
            previews: Shown::default(),
        }
    }

    fn draw(&mut self, ui: &Ui, lesson: &Lesson) -> Option<f64> {
        let redraw = self.draw_board(ui, lesson);
        if self.step.changes_to(&lesson.step_index) {
            Markup::words().text(&ui.say(lesson.step().words));
        }
        let is_passed = lesson.phase == Phase::Passed;
        if self.is_passed.changes_to(&(lesson.step_index, is_passed)) {
            show_progress(ui, lesson, is_passed);
        }
        if self.status.changes_to(&lesson.status) {
            ui.write_status(&Markup::status(), lesson.status.as_ref());
        }
        let instruction = lesson.instruction(ui.cx());
        if self.instruction.changes_to(&instruction) {
            show_instruction(ui, &instruction);
        }
        let due = lesson.due().and_then(|time| lesson.game.clock().page_time(time));
        redraw.into_iter().chain(due).reduce(f64::min)
    }

    fn press(&mut self, _ui: &Ui, _lesson: &Lesson, button: Button, _element: &El) -> Response<Command> {
        match button {
            Button::GoOn => Response::Command(Command::GoOn),
        }
    }
}
