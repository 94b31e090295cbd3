//! A game played alone.

use tetris_app::play::figures;
use tetris_app::screens::play::{Command, Play};

use super::stage::{self, Part, Stage};
use super::view::{Input, Response, Ui, View};

pub struct PlayView(Stage);

impl View for PlayView {
    type Screen = Play;
    const SECTION: &str = stage::SECTION;

    fn mount(ui: &Ui, play: &Play) -> PlayView {
        let config = play.game.own().state().config();
        let mut parts = vec![Part::Solo, Part::Controls, Part::Pausing];
        if play.has_hints() {
            parts.push(Part::Hint);
        }
        PlayView(Stage::mount(ui, config, &parts, figures::live(config.mode())))
    }

    fn draw(&mut self, ui: &Ui, play: &Play) -> Option<f64> {
        self.0.draw_match(ui, &play.game, &play.marks())
    }

    fn respond(&mut self, _ui: &Ui, _play: &Play, input: &Input) -> Response<Command> {
        matches!(input, Input::Press("finish", _)).then_some(Command::Finish).into()
    }
}
