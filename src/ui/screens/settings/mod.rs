//! The settings screen.

mod bindings;
mod colors;
mod fields;
mod groups;
mod report;
mod timings;

use tetris_app::screens::settings::{Command, Report, SettingsScreen};
use tetris_app::store::archive;
use tetris_core::Ms;
use tetris_play::input::{Bindings, Control};
use tetris_play::settings::{Settings, Theme};
use tetris_play::words::{Status, text};

use self::groups::Groups;
use self::timings::Timings;
use super::markup::settings::{Button, Field, Markup, TrialGroup};
use crate::platform::dom::{self, El};
use crate::ui::components::board::BoardView;
use crate::ui::markup::{Template, queries};
use crate::ui::output::Ui;
use crate::ui::program::Input;
use crate::ui::shown::Shown;
use crate::ui::view::{Edit, Response, View};

/// The trial board is woken at least this often while it runs, so that its clock sees no stall.
const HEARTBEAT_MS: Ms = 250;

pub struct SettingsView {
    groups: Groups,
    pickers: Vec<El>,
    timings: Timings,
    trial: BoardView,
    /// The theme is the one that the settings and the system come to together.
    settings: Shown<(Settings, Theme)>,
    report: Shown<Option<Report>>,
    /// The control is the one that is waiting for a key.
    bindings: Shown<(Bindings, Option<Control>)>,
    status: Shown<Option<Status>>,
    is_persistent: Shown<bool>,
    has_new_file: bool,
}

pub fn is_on_trial_board(element: &El) -> bool {
    TrialGroup::around(element).is_some_and(|group| group.board().contains(element))
}

/// The trial board runs only while it is being played.
fn next_trial_frame(screen: &SettingsScreen) -> Option<f64> {
    let state = screen.trial.own().state();
    let is_in_use =
        screen.is_trial_touched && (is_on_trial_board(&dom::focused()) || !state.down().is_empty());
    screen.trial.clock().page_time(state.next_due().filter(|_| is_in_use)?.min(state.time() + HEARTBEAT_MS))
}

fn choose_file(ui: &Ui, field: &El) -> Response<Command> {
    let Some(file) = field.take_files().pop() else { return Response::Ignored };
    match archive::check_size(file.size() as u64) {
        Ok(()) => {
            ui.host.read(&file);
            Response::Handled
        }
        Err(refusal) => Response::Command(Command::Import(Err(refusal))),
    }
}

impl View for SettingsView {
    type Screen = SettingsScreen;
    type Markup = Markup;

    fn mount(ui: &Ui, screen: &SettingsScreen) -> SettingsView {
        let groups = Groups::mount(ui, screen.scope);
        fields::mount(ui, &groups);
        let config = screen.trial.own().state().config();
        SettingsView {
            pickers: colors::mount(ui, &groups.colors),
            timings: Timings::mount(ui, &groups.handling.timings()),
            trial: BoardView::mount(ui, &groups.trial.board(), config, text::STAGE_BOARD),
            groups,
            settings: Shown::default(),
            report: Shown::default(),
            bindings: Shown::default(),
            status: Shown::default(),
            is_persistent: Shown::default(),
            has_new_file: false,
        }
    }

    fn draw(&mut self, ui: &Ui, screen: &SettingsScreen) -> Option<f64> {
        let (settings, rebinder) = (&ui.cx().settings, &screen.rebinder);
        self.trial.draw_game(ui, screen.trial.own().state(), settings.ghost);
        let theme = ui.cx().look().theme;
        if self.settings.changes_to(&(settings.clone(), theme)) {
            colors::show(ui, &self.groups.colors, &self.pickers, theme);
            fields::show(ui, &self.groups, settings, theme);
            self.timings.show(settings.handling);
        }
        if self.bindings.changes_to(&(settings.bindings.clone(), rebinder.listening)) {
            bindings::show(ui, &self.groups.keys.bindings(), rebinder.listening);
        }
        if self.report.changes_to(&screen.report().cloned()) {
            report::show(ui, &self.groups.bring, screen.report());
        }
        // The file may have come by the other button, far down the page.
        if std::mem::take(&mut self.has_new_file) && screen.report().is_some() {
            groups::jump_to(&self.groups.bring.root);
        }
        let status = rebinder.status(ui.cx());
        if self.status.changes_to(&status) {
            ui.write_status(&self.groups.keys.status(), status.as_ref());
        }
        if self.is_persistent.changes_to(&ui.cx().is_persistent)
            && let Some(data) = &self.groups.data
        {
            let words =
                if ui.cx().is_persistent { text::SETTINGS_IS_PERSISTENT } else { text::SETTINGS_MAY_EVICT };
            data.eviction().text(&ui.say(words));
        }
        next_trial_frame(screen)
    }

    fn press(
        &mut self,
        ui: &Ui,
        _screen: &SettingsScreen,
        button: Button,
        element: &El,
    ) -> Response<Command> {
        match button {
            Button::Bind => bindings::control_of(element).map(Command::Listen).into(),
            Button::Unbind => {
                bindings::control_of(element).map(|control| Command::Unbind(control, element.value())).into()
            }
            Button::Jump => {
                let Some(group) = groups::named(&element.value()) else { return Response::Ignored };
                groups::jump_to(&group);
                Response::Handled
            }
            Button::Instant => Response::Command(timings::toggle_instant(ui.cx().settings.handling)),
            Button::FinishSetup => Response::Command(Command::FinishSetup),
            Button::Reset => Response::Command(Command::Reset),
            Button::Export => Response::Command(Command::Export),
            Button::Import | Button::Bring => {
                Markup::archive().click();
                Response::Handled
            }
        }
    }

    fn edit(&mut self, ui: &Ui, _screen: &SettingsScreen, field: Field, edit: &Edit) -> Response<Command> {
        let element = edit.element;
        let command = match field {
            Field::Archive => return choose_file(ui, element),
            Field::Palette => colors::read_palette(element),
            Field::OwnColor => colors::read_pickers(&self.pickers),
            // A slider counts while it moves, so that its effect can be seen or heard. A number does not
            // count until it is typed whole, since 500 comes on the way to 5000.
            _ if !edit.is_final && !element.is_slider() => None,
            Field::TimingSlider | Field::TimingMs | Field::TimingFrames | Field::TimingFactor => {
                self.timings.read(element)
            }
            _ => fields::read(field, element).map(Command::Set),
        };
        if command.is_some() {
            // A value that is refused gives way to the old one.
            self.settings.forget();
        }
        command.into()
    }

    fn respond(&mut self, ui: &Ui, screen: &SettingsScreen, input: &Input) -> Response<Command> {
        let is_pause = |code| ui.cx().settings.bindings.control(code, None) == Some(Control::Pause);
        match *input {
            Input::File(file) => {
                self.has_new_file = true;
                Response::Command(Command::Import(file.clone()))
            }
            Input::Key(code) if screen.rebinder.listening.is_some() => {
                Response::Command(Command::Bind(code.to_owned()))
            }
            // The player has turned to something else, and their next key is for that.
            Input::FocusMoved if !self.groups.keys.bindings().contains(&dom::focused()) => {
                screen.rebinder.listening.map(Command::Listen).into()
            }
            // Pause leaves the board, since a gamepad has no Tab, and Tab may be one of the player's keys.
            Input::Key(code) if is_on_trial_board(&dom::focused()) && is_pause(code) => {
                if let Some(next_group) = self.groups.trial.root.next_sibling() {
                    queries::first_command_button(&next_group).focus();
                }
                Response::Handled
            }
            _ => Response::Ignored,
        }
    }
}
