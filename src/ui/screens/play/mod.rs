//! A game played alone, or beside a past one.

mod race;

use tetris_app::screens::play::{Command, Play};
use tetris_play::game::figures;

use self::race::RaceView;
use crate::platform::dom::El;
use crate::ui::components::markup::game::{Button, Markup};
use crate::ui::components::solo::SoloStage;
use crate::ui::components::stage::Part;
use crate::ui::output::Ui;
use crate::ui::view::{Response, View};

pub struct PlayView {
    solo: SoloStage,
    race: Option<RaceView>,
}

impl View for PlayView {
    type Screen = Play;
    type Markup = Markup;

    fn mount(ui: &Ui, play: &Play) -> PlayView {
        let extras: Vec<_> = play
            .has_hints()
            .then_some(Part::Hint)
            .into_iter()
            .chain(play.rival().map(|_| Part::Rival))
            .collect();
        PlayView {
            solo: SoloStage::mount(
                ui,
                &play.game,
                &extras,
                figures::live(play.game.own().state().config(), &ui.cx().settings),
            ),
            race: play.rival().map(|rival| RaceView::mount(ui, rival)),
        }
    }

    fn draw(&mut self, ui: &Ui, play: &Play) -> Option<f64> {
        let state = play.game.own().state();
        self.solo.stage.compose(ui, state, &play.marks());
        let redraw = self.solo.draw(ui, &play.game);
        self.solo.stage.show_events(ui, state);
        if let (Some(race), Some(rival), Some(lead)) = (&mut self.race, play.rival(), play.lead()) {
            race.draw(ui, rival, lead);
        }
        redraw
    }

    fn press(&mut self, _ui: &Ui, _play: &Play, button: Button, _element: &El) -> Response<Command> {
        match button {
            Button::Finish => Response::Command(Command::Finish),
        }
    }
}
