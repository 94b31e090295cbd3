//! The stage of a game played alone, with a first game's prompts.

use tetris_play::game::Match;
use tetris_play::game::figures::Figure;
use tetris_play::input::{InputDevice, Prompt};
use tetris_play::model::Model;

use super::prompt;
use super::stage::{Part, Stage};
use crate::ui::output::Ui;
use crate::ui::shown::Shown;

pub struct SoloStage {
    pub stage: Stage,
    prompt: Shown<(Option<Prompt>, InputDevice)>,
}

impl SoloStage {
    /// `extras` are the parts that it has beyond those of every solo game.
    pub fn mount(ui: &Ui<impl Model>, game: &Match, extras: &[Part], figures: &[Figure]) -> SoloStage {
        let (config, parts) =
            (game.own().state().config(), [&[Part::Solo, Part::Controls, Part::Pausing], extras].concat());
        SoloStage { stage: Stage::mount(ui, config, &parts, figures), prompt: Shown::default() }
    }

    /// Draws the stage's cells as they are, and leaves its events to the caller.
    pub fn draw(&mut self, ui: &Ui<impl Model>, game: &Match) -> Option<f64> {
        let redraw = self.stage.draw_without_events(ui, game);
        let prompt = game.prompt(&ui.model.settings().prompts);
        if self.prompt.changes_to(&(prompt, ui.input_device())) {
            prompt::show(ui, game.own().state().config().mode(), prompt);
        }
        redraw
    }
}
