//! A game played alone, or beside a past one.

mod race;

use tetris_app::screens::play::{Command, Play};

use self::race::RaceView;
use crate::platform::dom::El;
use crate::ui::components::markup::game::{Button, Markup};
use crate::ui::components::solo::SoloView;
use crate::ui::view::{Response, Ui, View};

pub struct PlayView {
    solo: SoloView,
    race: Option<RaceView>,
}

impl View for PlayView {
    type Screen = Play;
    type Markup = Markup;

    fn mount(ui: &Ui, play: &Play) -> PlayView {
        PlayView {
            solo: SoloView::mount(ui, play),
            race: play.rival().map(|rival| RaceView::mount(ui, rival)),
        }
    }

    fn draw(&mut self, ui: &Ui, play: &Play) -> Option<f64> {
        let redraw = self.solo.draw(ui, play);
        if let (Some(race), Some(rival), Some(lead)) = (&mut self.race, play.rival(), play.lead()) {
            race.draw(ui, rival, lead);
        }
        redraw
    }

    fn press(&mut self, ui: &Ui, play: &Play, button: Button, element: &El) -> Response<Command> {
        self.solo.press(ui, play, button, element)
    }
}
