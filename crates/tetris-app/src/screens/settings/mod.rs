//! The settings screen.

mod colors;
mod export;
mod import;
mod rebind;
mod timing;
pub mod ttc;

use tetris_core::modern::Kicks;
use tetris_core::{Error, Handling, Mode, Setup};
use tetris_play::game::{Conditions, GameSpec, Match, Pausing, Seat};
use tetris_play::input::{Bindings, Control, Focus};
use tetris_play::model::{Notice, Offer};
use tetris_play::settings::address::Parameter;
use tetris_play::settings::{Buttons, Effects, Palette, Settings, Theme};
use tetris_play::sound::Sound;
use tetris_play::words::text;

use self::colors::Picker;
pub use self::colors::{Colors, color_sample, color_warning};
use self::export::Export;
pub use self::rebind::{Rebinder, conflict};
pub use self::timing::{Timing, Unit};
pub use self::ttc::Report;
use super::screen::{Commands, Screen};
use crate::context::Context;
use crate::context::effect::Effect;
use crate::context::route::Navigation;
use crate::store::archive::FileError;
use crate::store::bin;
use crate::store::library::Reply;

/// The stack on the small board where handling is tried out. It gives a piece something to kick against.
const TRIAL_STACK: [&str; 3] = ["XX......XX", "X...XXXXXX", "XX.XXXXXXX"];

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Set(Setting),
    SetTiming(Timing, f64, Unit),
    /// `in_use` has the colours that the page is showing, from which the player's own palette starts.
    ChoosePalette {
        palette: Palette,
        in_use: Colors,
    },
    PickColors(Colors),
    /// Waits for a key or button for this control.
    Listen(Control),
    /// Binds the key or button with this code to the control that is waiting for one.
    Bind(String),
    Unbind(Control, String),
    Reset,
    /// Leaves the page for a player's own setup, and with it the beginner's prompts.
    FinishSetup,
    Export,
    /// Imports a file's text, or reports why the file could not be read.
    Import(Result<String, FileError>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    Theme(Theme),
    Language(String),
    Buttons(Buttons),
    Kicks(Kicks),
    Effects(Effects),
    /// This and the next two settings are in percent.
    Volume(u32),
    Music(u32),
    ButtonSize(u32),
    Ghost(bool),
    Grid(bool),
    Patterns(bool),
    ExpertFigures(bool),
    Haptics(bool),
    Mirrored(bool),
    BounceGuard(bool),
    DasCancel(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    All,
    /// Only what a player from another game wants first.
    OwnSetup,
}

pub struct SettingsScreen {
    pub scope: Scope,
    pub trial: Match,
    /// The trial board stands still until it is played.
    pub is_trial_touched: bool,
    pub rebinder: Rebinder,
    picker: Picker,
    /// The report on the last TETR.IO file, with the handling and keys that the file led to.
    report: Option<(Report, Handling, Bindings)>,
    export: Export,
}

fn new_trial(cx: &Context) -> Result<Match, Error> {
    let setup =
        Setup { board: TRIAL_STACK.map(String::from).into(), queue: "T".into(), ..cx.setup(Mode::Zen) };
    Ok(Match::solo(
        Seat::keys(GameSpec::new(setup.validate()?, Conditions::default())),
        Pausing::OnRequest,
        0,
        cx.now,
    ))
}

fn set(cx: &mut Context, setting: Setting) {
    match setting {
        Setting::Theme(_) => cx.address.forget(Parameter::Theme),
        Setting::Language(_) => cx.address.forget(Parameter::Lang),
        Setting::Volume(percent) if percent != cx.settings.volume => cx.play(Sound::Clear { combo: 0 }),
        _ => {}
    }
    cx.change_settings(|settings| match setting {
        Setting::Theme(theme) => settings.theme = theme,
        Setting::Language(code) => settings.language = code,
        Setting::Buttons(buttons) => settings.buttons = buttons,
        Setting::Kicks(kicks) => settings.kicks = kicks,
        Setting::Volume(percent) => settings.volume = percent.min(100),
        Setting::Music(percent) => settings.music = percent.min(100),
        Setting::ButtonSize(percent) => {
            settings.button_size = percent.clamp(Settings::BUTTON_SIZES.min, Settings::BUTTON_SIZES.max);
        }
        Setting::Effects(effects) => settings.effects = effects,
        Setting::ExpertFigures(is_on) => settings.expert_figures = is_on,
        Setting::Haptics(is_on) => settings.haptics = is_on,
        Setting::Mirrored(is_on) => settings.mirrored = is_on,
        Setting::BounceGuard(is_on) => settings.bounce_guard = is_on,
        Setting::Ghost(is_on) => settings.ghost = is_on,
        Setting::Grid(is_on) => settings.grid = is_on,
        Setting::Patterns(is_on) => settings.patterns = is_on,
        Setting::DasCancel(is_on) => settings.handling.das_cancel = is_on,
    });
}

fn set_timing(cx: &mut Context, timing: Timing, amount: f64, unit: Unit) {
    match timing.read(amount, unit) {
        Ok(ms) => {
            cx.notices.current = None;
            cx.change_settings(|settings| timing.set(&mut settings.handling, ms));
        }
        Err(message) => cx.warn(message),
    }
}

fn reset(cx: &mut Context) {
    if let Some(id) = bin::replace_preferences(&mut cx.store, cx.settings.defaults()) {
        cx.notify(Notice::Offer(text::SETTINGS_WAS_RESET, Offer::BringBack(id)));
    }
    cx.settings = cx.store.load();
}

impl SettingsScreen {
    pub(super) fn new(cx: &Context) -> Result<SettingsScreen, Error> {
        Ok(SettingsScreen {
            scope: Scope::All,
            trial: new_trial(cx)?,
            is_trial_touched: false,
            rebinder: Rebinder::default(),
            picker: Picker::default(),
            report: None,
            export: Export::default(),
        })
    }

    pub(super) fn own_setup(cx: &Context) -> Result<SettingsScreen, Error> {
        Ok(SettingsScreen { scope: Scope::OwnSetup, ..SettingsScreen::new(cx)? })
    }

    pub fn report(&self) -> Option<&Report> {
        self.report.as_ref().map(|(report, ..)| report)
    }

    fn import(&mut self, cx: &mut Context, file: Result<String, FileError>) {
        let report = import::import(cx, file).unwrap_or_else(|refusal| {
            cx.warn(refusal);
            None
        });
        self.report = report.map(|report| (report, cx.settings.handling, cx.settings.bindings.clone()));
    }

    fn follow_settings(&mut self, cx: &Context) {
        let trial = self.trial.own().state().config().setup();
        if (trial.handling, trial.kicks) != (cx.settings.handling, cx.settings.kicks) {
            self.reset_trial(cx);
        }
    }

    fn reset_trial(&mut self, cx: &Context) {
        if let Ok(trial) = new_trial(cx) {
            (self.trial, self.is_trial_touched) = (trial, false);
        }
    }
}

impl Screen for SettingsScreen {
    fn enter(&mut self, cx: &mut Context) {
        cx.request(Effect::AskToPersist);
        self.reset_trial(cx);
    }

    fn reread(&mut self, cx: &mut Context) {
        let Settings { handling, bindings, .. } = &cx.settings;
        self.report
            .take_if(|(_, its_handling, its_keys)| (&*its_handling, &*its_keys) != (handling, bindings));
        self.follow_settings(cx);
    }

    fn advance(&mut self, cx: &mut Context) {
        self.trial.advance(cx.player_input());
    }

    fn receive_from_database(&mut self, cx: &mut Context, reply: &Reply) {
        self.export.receive(cx, reply);
    }

    fn takes(&self, _cx: &Context, control: Control, focus: Focus) -> bool {
        focus == Focus::TrialBoard && matches!(control, Control::Action(_))
    }

    fn control(&mut self, _cx: &mut Context, control: Control, pressed: bool) {
        if let Control::Action(action) = control {
            self.is_trial_touched = true;
            self.trial.act(action, pressed);
        }
    }
}

impl Commands for SettingsScreen {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, command: Command) {
        match command {
            Command::Set(setting) => set(cx, setting),
            Command::SetTiming(timing, amount, unit) => set_timing(cx, timing, amount, unit),
            Command::ChoosePalette { palette, in_use } => self.picker.choose(cx, palette, in_use),
            Command::PickColors(colors) => self.picker.pick(cx, colors),
            Command::Listen(control) => self.rebinder.listen(control),
            Command::Bind(code) => self.rebinder.bind(cx, &code),
            Command::Unbind(control, code) => self.rebinder.set(cx, control, &code, false),
            Command::Reset => {
                self.report = None;
                reset(cx);
            }
            Command::FinishSetup => {
                cx.change_settings(Settings::end_beginner_mode);
                cx.go(Navigation::Back);
            }
            Command::Export => self.export = Export::start(cx),
            Command::Import(file) => self.import(cx, file),
        }
        self.follow_settings(cx);
    }
}
