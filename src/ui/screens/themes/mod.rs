//! The choice of puzzles: a theme, any theme, or a timed run.

use tetris_app::screens::themes::{Command, Themes};
use tetris_coach::puzzles::Theme;
use tetris_play::words::{Message, text};

use super::markup::themes::{Button, Markup};
use crate::platform::dom::El;
use crate::ui::components::pictures;
use crate::ui::output::Ui;
use crate::ui::shown::Shown;
use crate::ui::view::{Response, View};

#[derive(Default)]
pub struct ThemesView {
    /// The rating and the best run.
    standing: Shown<(u32, u32)>,
}

impl View for ThemesView {
    type Screen = Themes;
    type Markup = Markup;

    fn mount(ui: &Ui, themes: &Themes) -> ThemesView {
        ui.write(&Markup::status(), themes.cost_of_leaving.as_ref());
        pictures::paint(ui, &Markup::section());
        ThemesView::default()
    }

    fn draw(&mut self, ui: &Ui, Themes { training, .. }: &Themes) -> Option<f64> {
        if self.standing.changes_to(&(training.rating, training.best_run)) {
            Markup::rating().text(&ui.say(text::THEMES_RATING.with([Message::number(training.rating)])));
            let best_run = text::THEMES_BEST_RUN.with([Message::number(training.best_run)]);
            Markup::best_run().text(&ui.say(best_run));
        }
        None
    }

    fn press(&mut self, _ui: &Ui, _themes: &Themes, button: Button, element: &El) -> Response<Command> {
        Response::Command(match button {
            Button::Solve => {
                Command::Solve(Theme::ALL.iter().copied().find(|theme| theme.key() == element.value()))
            }
            Button::Run => Command::Run,
        })
    }
}
