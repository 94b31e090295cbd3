//! The settings screen.

mod bindings;
mod colors;
mod fields;
mod groups;
mod report;
mod timings;

use tetris_app::input::{Bindings, Control};
use tetris_app::screens::settings::{Command, Report, SettingsScreen};
use tetris_app::store::archive;
use tetris_app::store::settings::{Settings, Theme};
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
    /// With the theme that they and the system come to.
    settings: Shown<(Settings, Theme)>,
    report: Shown<Option<Report>>,
    /// With the control that is waiting for a key.
    bindings: Shown<(Bindings, Option<Control>)>,
    status: Shown<Option<Status>>,
    is_persistent: Shown<bool>,
    has_new_file: bool,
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
        let setting = || fields::read(field, is_final).map(Command::Set);
        let command = timings::read(field, is_final).or_else(|| colors::read(field)).or_else(setting);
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
        groups::mount(ui, &section, screen.scope);
        colors::mount(ui);
        fields::mount(ui);
        timings::mount(ui);
        let config = screen.trial.own().state().config();
        SettingsView {
            trial: BoardView::mount(ui, &section.find("#trial .slot"), config, text::STAGE_BOARD),
            section,
            settings: Shown::default(),
            report: Shown::default(),
            bindings: Shown::default(),
            status: Shown::default(),
            is_persistent: Shown::default(),
            has_new_file: false,
        }
    }

    fn draw(&mut self, ui: &Ui, screen: &SettingsScreen) -> Option<f64> {
        let (settings, rebinder) = (&ui.cx.settings, &screen.rebinder);
        self.trial.draw_game(ui, screen.trial.own().state(), settings.ghost);
        let theme = ui.cx.look().theme;
        if self.settings.changes_to(&(settings.clone(), theme)) {
            colors::show(ui, theme);
            fields::show(settings, theme);
            timings::show(settings.handling);
        }
        if self.bindings.changes_to(&(settings.bindings.clone(), rebinder.listening)) {
            bindings::show(ui, rebinder.listening);
        }
        if self.report.changes_to(&screen.report().cloned()) {
            report::show(ui, screen.report());
        }
        // The file may have come by the other button, far down the page.
        if std::mem::take(&mut self.has_new_file) && screen.report().is_some() {
            groups::jump_to("bring");
        }
        let status = rebinder.status(ui.cx);
        if self.status.changes_to(&status) {
            ui.write_status(&self.section, status.as_ref());
        }
        if self.is_persistent.changes_to(&ui.cx.is_persistent)
            && let Some(note) = self.section.try_find(".eviction")
        {
            let words =
                if ui.cx.is_persistent { text::SETTINGS_IS_PERSISTENT } else { text::SETTINGS_MAY_EVICT };
            note.text(&ui.say(words));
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
            Input::Press("jump", button) => {
                groups::jump_to(&button.value());
                Response::Handled
            }
            Input::Press("instant", _) => Response::Command(timings::toggle_instant(ui.cx.settings.handling)),
            Input::Press("reset", _) => Response::Command(Command::Reset),
            Input::Press("export", _) => Response::Command(Command::Export),
            Input::Press("import" | "bring", _) => {
                self.section.find("[name=archive]").click();
                Response::Handled
            }
            Input::File(file) => {
                self.has_new_file = true;
                Response::Command(Command::Import(file.clone()))
            }
            Input::Edit { field, is_final } => self.edit(ui, field, is_final),
            Input::Key(code) if screen.rebinder.listening.is_some() => {
                Response::Command(Command::Bind(code.to_owned()))
            }
            // The player has turned to something else, and their next key is for that.
            Input::FocusMoved if !dom::focused().is_in("#bindings") => {
                screen.rebinder.listening.map(Command::Listen).into()
            }
            // Pause leaves the board, since a gamepad has no Tab, and Tab may be one of the player's keys.
            Input::Key(code) if is_on_trial_board() && is_pause(code) => {
                self.section.find("#trial + fieldset [data-do]").focus();
                Response::Handled
            }
            _ => Response::Ignored,
        }
    }
}
