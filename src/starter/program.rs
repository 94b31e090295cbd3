//! The starter as the page shows it, with the components that the app's own screens use.

use tetris_core::{Mode, Phase};
use tetris_play::game::{BoardEvents, figures};
use tetris_play::input::Control;
use tetris_play::model::{Model, Notice};
use tetris_play::starter::{Progress, Starter, StarterEffect, Wait};
use tetris_play::words::text;

use crate::platform::dom::El;
use crate::platform::events::Kind;
use crate::platform::{device, embed, json};
use crate::ui::components::markup::{game, menu as menu_markup};
use crate::ui::components::solo::SoloStage;
use crate::ui::components::stage::Part;
use crate::ui::components::{menu, notices};
use crate::ui::markup::{Named, SharedButton, ViewMarkup};
use crate::ui::output::{Output, Ui};
use crate::ui::program::Program;

pub struct StarterProgram {
    pub starter: Starter,
    /// Whether the event that is being handled needs the app.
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

    fn leave_to_app(&mut self, wait: Wait) {
        self.starter.wait_for_app(wait);
        self.needs_app = true;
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
        self.stage = self.starter.stage().map(|game| {
            SoloStage::mount(&ui, game, &[Part::Hint], figures::basic(game.own().state().config()))
        });
        if self.stage.is_some() {
            return game::Markup::SECTION;
        }
        menu::mount(&ui);
        menu::show_notes(&ui, device::has_storage());
        if let Some(category) = self.starter.offered() {
            menu::show_play(&ui, category.solo_title());
        }
        menu_markup::Markup::SECTION
    }

    fn draw(&mut self, output: &Output, events: BoardEvents) -> Option<f64> {
        let (solo, game) = (self.stage.as_mut()?, self.starter.stage()?);
        let ui = Ui { events, ..output.ui(&self.starter) };
        solo.stage.compose_game(&ui, game.own().state());
        let redraw = solo.draw(&ui, game);
        solo.stage.name_events(&ui, game.own().state());
        if game.ended().is_none() {
            return redraw;
        }
        // The result is still on its way, and the figures beside the board stand in for it.
        let ending = match game.own().state().phase() {
            Phase::Over => text::RESULT_OVER,
            Phase::Done => text::RESULT_DONE,
            Phase::Playing => text::RESULT_PLAYING,
        };
        game::Markup::prompt().clear().add("p").add("b").text(&ui.say(ending));
        None
    }

    /// The starter gives no notice but a warning.
    fn show_notice(&self, output: &Output, notice: &Notice) {
        if let Notice::Warning(words) = notice {
            notices::show_warning(&output.ui(&self.starter), words.clone());
        }
    }

    fn shows_link(&self) -> bool {
        self.starter.waiting() == Some(Wait::Link)
    }

    fn finish(&mut self, output: &Output) {
        self.starter.autosave();
        for effect in self.starter.take_effects() {
            match effect {
                StarterEffect::Tell(message) => embed::post(&message),
                StarterEffect::Store => device::store(&self.key, &json::to_text(self.starter.progress())),
                StarterEffect::FetchApp { delay_ms } => {
                    output.host.fetch_app(self.starter.catalog().language().code(), delay_ms)
                }
            }
        }
    }

    fn filter(&mut self, _output: &Output, kind: Kind, _target: &El) -> Option<Kind> {
        match kind {
            Kind::Host(request) => self.starter.serve_host(request),
            Kind::HostStart(message) => {
                if message.basic_game().is_none_or(|asked| !self.starter.start_for_host(&asked)) {
                    self.leave_to_app(Wait::HostsGame);
                }
            }
            // Only the app can show what another tab has stored, or read a gamepad.
            Kind::StorageChanged => self.starter.fetch_app(),
            Kind::GamepadConnected => {
                self.starter.wait_for_app(self.starter.waiting().unwrap_or(Wait::Gamepad))
            }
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
            None if let Some(menu_markup::Button::Play) = Named::parse(&name) => {
                self.starter.play(Mode::parse(&button.value()).ok())
            }
            _ => self.leave_to_app(Wait::Screen),
        }
    }
}
