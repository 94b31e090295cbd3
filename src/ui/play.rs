//! A game played alone, or beside a past one.

use tetris_app::input::{Means, Prompt};
use tetris_app::play::figures;
use tetris_app::screens::play::{Command, Play};

use super::prompt;
use super::race::RaceView;
use super::shown::Shown;
use super::stage::{self, Part, Stage};
use super::view::{Input, Response, Ui, View};

pub struct PlayView {
    stage: Stage,
    race: Option<RaceView>,
    prompt: Shown<(Option<Prompt>, Means)>,
}

impl View for PlayView {
    type Screen = Play;
    const SECTION: &str = stage::SECTION;

    fn mount(ui: &Ui, play: &Play) -> PlayView {
        let config = play.game.own().state().config();
        let mut parts = vec![Part::Solo, Part::Controls, Part::Pausing];
        parts.extend(play.has_hints().then_some(Part::Hint));
        parts.extend(play.rival().map(|_| Part::Rival));
        PlayView {
            stage: Stage::mount(ui, config, &parts, figures::live(config, &ui.cx.settings)),
            race: play.rival().map(|rival| RaceView::mount(ui, rival)),
            prompt: Shown::default(),
        }
    }

    fn draw(&mut self, ui: &Ui, play: &Play) -> Option<f64> {
        let redraw = self.stage.draw_match(ui, &play.game, &play.marks());
        if let (Some(race), Some(rival), Some(lead)) = (&mut self.race, play.rival(), play.lead()) {
            race.draw(ui, rival, lead);
        }
        let prompt = play.prompt(ui.cx);
        if self.prompt.changes_to(&(prompt, ui.cx.means())) {
            prompt::show(ui, play.game.own().state().config().mode(), prompt);
        }
        redraw
    }

    fn respond(&mut self, _ui: &Ui, _play: &Play, input: &Input) -> Response<Command> {
        matches!(input, Input::Press("finish", _)).then_some(Command::Finish).into()
    }
}
