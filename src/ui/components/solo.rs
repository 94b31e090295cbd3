//! The stage of a game played alone, with a first game's prompts.

use tetris_app::input::{Means, Prompt};
use tetris_app::play::figures;
use tetris_app::screens::play::{Command, Play};

use super::markup::game::{Button, Markup};
use super::prompt;
use super::stage::{Part, Stage};
use crate::platform::dom::El;
use crate::ui::shown::Shown;
use crate::ui::view::{Response, Ui, View};

pub struct SoloView {
    stage: Stage,
    prompt: Shown<(Option<Prompt>, Means)>,
}

impl View for SoloView {
    type Screen = Play;
    type Markup = Markup;

    fn mount(ui: &Ui, play: &Play) -> SoloView {
        let config = play.game.own().state().config();
        let mut parts = vec![Part::Solo, Part::Controls, Part::Pausing];
        parts.extend(play.has_hints().then_some(Part::Hint));
        parts.extend(play.rival().map(|_| Part::Rival));
        SoloView {
            stage: Stage::mount(ui, config, &parts, figures::live(config, &ui.cx.settings)),
            prompt: Shown::default(),
        }
    }

    fn draw(&mut self, ui: &Ui, play: &Play) -> Option<f64> {
        let redraw = self.stage.draw_match(ui, &play.game, &play.marks());
        let prompt = play.prompt(ui.cx);
        if self.prompt.changes_to(&(prompt, ui.cx.means())) {
            prompt::show(ui, play.game.own().state().config().mode(), prompt);
        }
        redraw
    }

    fn press(&mut self, _ui: &Ui, _play: &Play, button: Button, _element: &El) -> Response<Command> {
        match button {
            Button::Finish => Response::Command(Command::Finish),
        }
    }
}
