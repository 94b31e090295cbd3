//! The settings screen.

mod rebind;
mod timings;
mod trial;

use tetris_core::modern::Kicks;
use tetris_core::{Action, Handling};

use self::rebind::Rebinder;
use self::trial::Trial;
use crate::app::context::Cx;
use crate::app::dom::{El, el};
use crate::app::input::Control;
use crate::app::route::{Page, Route};
use crate::app::screens::Screen;
use crate::app::sound::Phrase;
use crate::app::storage::settings::Settings;
use crate::app::storage::{Document, archive};
use crate::app::{notice, text};
use crate::js::Js;

pub struct SettingsScreen {
    trial: Trial,
    rebinder: Rebinder,
}

fn field(name: &str) -> El {
    el(&format!("#settings [name={name}]"))
}

fn show_simple_fields(settings: &Settings) {
    let languages = field("language");
    languages.text("").add("option").set("value", "").text(text::t("language.system"));
    for (code, strings) in text::LANGUAGES {
        languages
            .add("option")
            .set("value", code)
            .text(text::lookup(strings, "language.name").unwrap_or(code));
    }
    let Settings { theme, language, buttons, ghost, grid, patterns, handling, kicks, volume, .. } = settings;
    let volume = volume.to_string();
    for (name, value) in [
        ("theme", &**theme),
        ("language", language),
        ("buttons", buttons),
        ("kicks", kicks.name()),
        ("volume", &volume),
    ] {
        field(name).set_value(value);
    }
    for (name, is_on) in
        [("ghost", *ghost), ("grid", *grid), ("patterns", *patterns), ("dasCancel", handling.das_cancel)]
    {
        field(name).js().with("checked", is_on);
    }
}

fn read_simple_field(settings: &mut Settings, field: &El) {
    let (value, is_on) = (field.value(), field.js().get("checked").flag() == Some(true));
    match field.attr("name").as_str() {
        "theme" => settings.theme = value,
        "language" => settings.language = value,
        "buttons" => settings.buttons = value,
        "kicks" => settings.kicks = Kicks::parse(&value).unwrap_or_default(),
        "volume" => settings.volume = value.parse().unwrap_or(settings.volume),
        "ghost" => settings.ghost = is_on,
        "grid" => settings.grid = is_on,
        "patterns" => settings.patterns = is_on,
        "dasCancel" => settings.handling.das_cancel = is_on,
        _ => {}
    }
}

/// Leaves the shapes, which are the player's own work.
fn replace_preferences(cx: &mut Cx, new: &Settings) {
    cx.change_settings(&|settings| *settings = Settings { shapes: settings.shapes.clone(), ..new.clone() });
}

impl SettingsScreen {
    pub fn new(cx: &Cx) -> Result<SettingsScreen, String> {
        Ok(SettingsScreen { trial: Trial::new(cx).map_err(super::explain)?, rebinder: Rebinder::default() })
    }

    fn apply(&mut self, cx: &mut Cx) {
        cx.apply_settings();
        if let Ok(trial) = Trial::new(cx) {
            self.trial = trial;
        }
    }

    fn edit_timing(&mut self, cx: &mut Cx, field: &El, is_final: bool) {
        // A number is not taken until it is typed whole: on the way to 5000 comes 500.
        if !is_final && field.attr("type") == "number" {
            return;
        }
        match timings::read(field) {
            Ok((index, ms)) => {
                cx.change_settings(&|settings| {
                    let mut timings = settings.handling.timings();
                    timings[index] = ms;
                    settings.handling = Handling::from_timings(timings, settings.handling.das_cancel);
                });
                self.apply(cx);
                notice::clear();
            }
            Err(error) => notice::warn(&text::explain(&error)),
        }
        timings::show(cx.settings.handling);
    }

    fn choose_file(cx: &Cx, field: &El) {
        let Some(file) = field.js().get("files").get("0").present() else { return };
        match archive::check_size(file.get("size").number().unwrap_or(0.0)) {
            Ok(()) => cx.host.read(file.into()),
            Err(message) => notice::warn(&message),
        }
        // So that choosing the same file again is a change.
        field.set_value("");
    }
}

impl Screen for SettingsScreen {
    fn section(&self) -> &'static str {
        "settings"
    }

    fn show(&mut self, cx: &mut Cx) {
        cx.settings = cx.store.load();
        self.apply(cx);
        show_simple_fields(&cx.settings);
        timings::build();
        timings::show(cx.settings.handling);
        self.rebinder.show(cx);
    }

    fn advance(&mut self, cx: &mut Cx) {
        self.trial.advance(cx);
    }

    fn draw(&mut self, cx: &mut Cx) -> Option<f64> {
        self.trial.draw(cx)
    }

    fn takes(&self, _cx: &Cx, control: Control) -> bool {
        Trial::has_focus() && matches!(control, Control::Action(_))
    }

    fn act(&mut self, _cx: &mut Cx, action: Action, pressed: bool) {
        self.trial.act(action, pressed);
    }

    fn capture(&mut self, cx: &mut Cx, code: &str) -> bool {
        self.rebinder.capture(cx, code) || Trial::leave_by(cx, code)
    }

    fn command(&mut self, cx: &mut Cx, name: &str, button: &El) {
        match name {
            "bind" => self.rebinder.listen(cx, button),
            "unbind" => self.rebinder.unbind(cx, button),
            "reset" => {
                let before: Settings = cx.store.load();
                replace_preferences(cx, &Settings::default());
                self.show(cx);
                // A second press must not take away the way back.
                if before.write().to_json() != cx.settings.write().to_json() {
                    cx.suggest(text::t("settings.wasReset"), text::t("control.undo"), move |cx| {
                        replace_preferences(cx, &before);
                        cx.replace(Route::to(Page::Settings));
                    });
                }
            }
            "export" => cx.host.download("fangkuai.json", &archive::export(&cx.store)),
            "import" => field("archive").click(),
            _ => {}
        }
    }

    fn edit(&mut self, cx: &mut Cx, field: &El, is_final: bool) {
        match field.attr("name").as_str() {
            "" => self.edit_timing(cx, field, is_final),
            _ if !is_final => {}
            "archive" => SettingsScreen::choose_file(cx, field),
            name => {
                cx.address.forget(if name == "language" { "lang" } else { name });
                cx.change_settings(&|settings| read_simple_field(settings, field));
                self.show(cx);
                cx.sound.unlock();
                if name == "volume" {
                    cx.sound.play(Phrase::CLEAR);
                }
            }
        }
    }

    fn hear(&mut self, cx: &mut Cx, kind: &str, value: Js) {
        if kind == "file" {
            match archive::import(&cx.store, &value.string().unwrap_or_default()) {
                Ok(()) if cx.store.is_working() => {
                    self.show(cx);
                    notice::confirm(text::t("import.done"));
                }
                Ok(()) => {
                    self.show(cx);
                    notice::warn(text::t("storage.blocked"));
                }
                Err(message) => notice::warn(&message),
            }
        }
    }
}
