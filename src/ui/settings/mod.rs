//! The settings screen.

mod bindings;
mod fields;
mod timings;

use tetris_app::input::{Bindings, Control};
use tetris_app::screens::settings::{Command, SettingsScreen};
use tetris_app::store::archive;
use tetris_app::store::settings::Settings;
use tetris_app::words::{Status, text};
use tetris_core::Ms;

use super::board::BoardView;
use super::markup;
use super::shown::Shown;
use super::view::{Input, Response, Ui, View};
use crate::platform::dom::{self, El};

/// The trial board is woken at least this often while it runs, so that its clock sees no stall.
const HEARTBEAT_MS: Ms = 250;

pub struct SettingsView {
    section: El,
    trial: BoardView,
    settings: Shown<Settings>,
    /// With the control that is waiting for a key.
    bindings: Shown<(Bindings, Option<Control>)>,
    status: Shown<Option<Status>>,
    is_persistent: Shown<bool>,
}

fn is_on_trial_board() -> bool {
    dom::focused().is_in("#trial .slot")
}

/// The trial board runs only while it is being played.
fn next_trial_frame(screen: &SettingsScreen) -> Option<f64> {
    let state = screen.trial.own().state();
    let is_in_use = screen.is_trial_touched && (is_on_trial_board() || !state.down().is_empty());
    screen.trial.clock().page_time(state.next_due().filter(|_| is_in_use)?.min(state.time() + HEARTBEAT_MS))
}

fn choose_file(ui: &Ui, field: &El) -> Response<Command> {
    let Some(file) = field.take_file() else { return Response::Ignored };
    match archive::check_size(file.size() as u64) {
        Ok(()) => {
            ui.host.read(&file);
            Response::Handled
        }
        Err(refusal) => Response::Command(Command::Import(Err(refusal))),
    }
}

impl SettingsView {
    fn edit(&mut self, ui: &Ui, field: &El, is_final: bool) -> Response<Command> {
        if field.attr("name") == "archive" {
            return choose_file(ui, field);
        }
        let setting = || fields::read(field).filter(|_| is_final).map(Command::Set);
        let command = timings::read(field, is_final).or_else(setting);
        if command.is_some() {
            // A value that is refused gives way to the old one.
            self.settings.forget();
        }
        command.into()
    }
}

impl View for SettingsView {
    type Screen = SettingsScreen;
    const SECTION: &str = "settings";

    fn mount(ui: &Ui, screen: &SettingsScreen) -> SettingsView {
        let section = markup::SETTINGS.mount_section(ui.language);
        fields::mount(ui);
        timings::mount(ui);
        let config = screen.trial.own().state().config();
        SettingsView {
            trial: BoardView::mount(ui, &section.find("#trial .slot"), config, text::STAGE_BOARD),
            section,
            settings: Shown::default(),
            bindings: Shown::default(),
            status: Shown::default(),
            is_persistent: Shown::default(),
        }
    }

    fn draw(&mut self, ui: &Ui, screen: &SettingsScreen) -> Option<f64> {
        let (settings, rebinder) = (&ui.cx.settings, &screen.rebinder);
        self.trial.draw_game(ui, screen.trial.own().state(), settings.ghost);
        if self.settings.changes_to(settings) {
            fields::show(settings);
            timings::show(settings.handling);
        }
        if self.bindings.changes_to(&(settings.bindings.clone(), rebinder.listening)) {
            bindings::show(ui, rebinder.listening);
        }
        let status = rebinder.status(ui.cx);
        if self.status.changes_to(&status) {
            ui.write_status(&self.section, status.as_ref());
        }
        if self.is_persistent.changes_to(&ui.cx.is_persistent) {
            let words =
                if ui.cx.is_persistent { text::SETTINGS_IS_PERSISTENT } else { text::SETTINGS_MAY_EVICT };
            self.section.find(".eviction").text(&ui.say(words));
        }
        next_trial_frame(screen)
    }

    fn respond(&mut self, ui: &Ui, screen: &SettingsScreen, input: &Input) -> Response<Command> {
        let is_pause = |code| ui.cx.settings.bindings.control(code, None) == Some(Control::Pause);
        match *input {
            Input::Press("bind", button) => bindings::control_of(button).map(Command::Listen).into(),
            Input::Press("unbind", button) => {
                bindings::control_of(button).map(|control| Command::Unbind(control, button.value())).into()
            }
            Input::Press("reset", _) => Response::Command(Command::Reset),
            Input::Press("export", _) => Response::Command(Command::Export),
            Input::Press("import", _) => {
                fields::field("archive").click();
                Response::Handled
            }
            Input::File(file) => Response::Command(Command::Import(file.clone())),
            Input::Edit { field, is_final } => self.edit(ui, field, is_final),
            Input::Key(code) if screen.rebinder.listening.is_some() => {
                Response::Command(Command::Bind(code.to_owned()))
            }
            // The player has turned to something else, and their next key is for that.
            Input::FocusMoved if !dom::focused().is_in("#bindings") => {
                screen.rebinder.listening.map(Command::Listen).into()
            }
            // Pause leaves the board, since a gamepad has no Tab.
            Input::Key(code) if is_on_trial_board() && is_pause(code) => {
                self.section.find("#bindings button").focus();
                Response::Handled
            }
            _ => Response::Ignored,
        }
    }
}
