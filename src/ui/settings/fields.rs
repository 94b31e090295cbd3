//! The settings that are one list, box or slider each.

use tetris_app::screens::settings::Setting;
use tetris_app::store::settings::{Buttons, Settings, Theme};
use tetris_app::words::{Language, text};
use tetris_core::modern::Kicks;

use crate::platform::dom::{El, el};
use crate::ui::view::Ui;

pub fn field(name: &str) -> El {
    el(&format!("#settings [name={name}]"))
}

pub fn mount(ui: &Ui) {
    let languages = field("language");
    languages.clear().add("option").set("value", "").text(&ui.say(text::LANGUAGE_SYSTEM));
    for language in Language::all() {
        languages.add("option").set("value", language.code()).text(text::LANGUAGE_NAME.say(language));
    }
}

pub fn show(settings: &Settings) {
    field("theme").set_value(settings.theme.name());
    field("language").set_value(&settings.language);
    field("buttons").set_value(settings.buttons.name());
    field("kicks").set_value(settings.kicks.name());
    field("volume").set_value(&settings.volume.to_string());
    field("ghost").set_checked(settings.ghost);
    field("grid").set_checked(settings.grid);
    field("patterns").set_checked(settings.patterns);
    field("dasCancel").set_checked(settings.handling.das_cancel);
}

pub fn read(field: &El) -> Option<Setting> {
    let value = field.value();
    Some(match field.attr("name").as_str() {
        "theme" => Setting::Theme(Theme::parse(&value)?),
        "language" => Setting::Language(value),
        "buttons" => Setting::Buttons(Buttons::ALL.into_iter().find(|buttons| buttons.name() == value)?),
        "kicks" => Setting::Kicks(Kicks::parse(&value).ok()?),
        "volume" => Setting::Volume(value.parse().ok()?),
        "ghost" => Setting::Ghost(field.is_checked()),
        "grid" => Setting::Grid(field.is_checked()),
        "patterns" => Setting::Patterns(field.is_checked()),
        "dasCancel" => Setting::DasCancel(field.is_checked()),
        _ => return None,
    })
}
