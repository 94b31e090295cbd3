//! The starter as the page shows it, with the components that the app's own screens use.

use tetris_core::Mode;
use tetris_play::game::{BoardEvents, Record};
use tetris_play::input::Control;
use tetris_play::model::Model;
use tetris_play::starter::{Progress, Starter, StarterEffect, StarterScreen};

use crate::platform::dom::El;
use crate::platform::events::Kind;
use crate::platform::{device, embed, json};
use crate::ui::components::markup::{game, menu as menu_markup, result};
use crate::ui::components::solo::SoloStage;
use crate::ui::components::{menu, notices, summary};
use crate::ui::markup::{Named, SharedButton, ViewMarkup};
use crate::ui::output::{Output, Ui};
use crate::ui::program::Program;

pub struct StarterProgram {
    pub starter: Starter,
    /// The event that is being handled is one for the app.
    pub needs_app: bool,
    stage: Option<SoloStage>,
    /// Each tab stores its progress under a key of its own.
    key: String,
}

impl StarterProgram {
    pub fn new(starter: Starter) -> StarterProgram {
        let key = format!("fangkuai.{}-{}", Progress::NAME, device::random());
        StarterProgram { starter, needs_app: false, stage: None, key }
    }
}

impl Program for StarterProgram {
    type Model = Starter;

    fn model(&self) -> &Starter {
        &self.starter
    }

    fn model_mut(&mut self) -> &mut Starter {
        &mut self.starter
    }

    fn mount(&mut self, output: &Output) -> &'static str {
        let ui = output.ui(&self.starter);
        match &self.starter.screen {
            StarterScreen::Menu => {
                menu::mount(&ui);
                if let Some(category) = self.starter.offered() {
                    menu::show_play(&ui, category, self.starter.best(category).map(Record::describe_as_best));
                }
                menu::show_notes(&ui, device::has_storage());
                menu_markup::Markup::SECTION
            }
            StarterScreen::Play(game) => {
                self.stage = Some(SoloStage::mount(&ui, game, &[]));
                game::Markup::SECTION
            }
            StarterScreen::Result(outcome) => {
                summary::show(&ui, outcome, device::has_storage());
                result::Markup::SECTION
            }
        }
    }

    fn draw(&mut self, output: &Output, events: BoardEvents) -> Option<f64> {
        self.stage.as_mut()?.draw(&Ui { events, ..output.ui(&self.starter) }, self.starter.stage()?, &[])
    }

    fn finish(&mut self, output: &Output) {
        self.starter.autosave();
        for effect in self.starter.take_effects() {
            let ui = output.ui(&self.starter);
            match effect {
                StarterEffect::Play(sound) => ui.play(sound),
                StarterEffect::Announce(message) => notices::announce(&ui, message),
                StarterEffect::Tell(message) => embed::post(&message),
                StarterEffect::Store(progress) => device::store(&self.key, &json::to_text(&progress)),
                StarterEffect::FetchApp { delay_ms } => {
                    ui.host.fetch_app(self.starter.catalog().language().code(), delay_ms)
                }
            }
        }
    }

    fn filter(&mut self, _output: &Output, kind: Kind, _target: &El) -> Option<Kind> {
        match kind {
            Kind::Host(request) => self.needs_app = !self.starter.serve_host(request),
            // Another tab has stored something, which only the app can show.
            Kind::StorageChanged => self.starter.fetch_app(),
            _ => return Some(kind),
        }
        None
    }

    fn press(&mut self, _output: &Output, button: &El) {
        let name = button.attr("data-do");
        match SharedButton::parse(&name) {
            Some(SharedButton::Back) => self.starter.go_back(),
            Some(SharedButton::Pause) => self.starter.control(Control::Pause, true),
            Some(SharedButton::Restart) => self.starter.control(Control::Restart, true),
            Some(SharedButton::Dismiss) => self.starter.notices_mut().current = None,
            None if let Some(game::Button::Finish) = Named::parse(&name) => self.starter.finish(),
            None if let (Some(menu_markup::Button::Play), Ok(mode)) =
                (Named::parse(&name), Mode::parse(&button.value())) =>
            {
                self.starter.play(mode)
            }
            _ => self.needs_app = true,
        }
    }
}
