//! The settings that are one list, switch or slider each.

use tetris_app::screens::settings::Setting;
use tetris_core::modern::Kicks;
use tetris_play::settings::{Buttons, Effects, Settings, Theme};
use tetris_play::words::{Language, Message, format, text};

use super::groups::Groups;
use crate::platform::dom::El;
use crate::ui::output::Ui;
use crate::ui::screens::markup::settings::Field;

pub fn mount(ui: &Ui, groups: &Groups) {
    if let Some(display) = &groups.display {
        let languages = display.language();
        languages.clear().add("option").set("value", "").text(&ui.say(text::LANGUAGE_SYSTEM));
        for language in Language::all() {
            languages
                .add("option")
                .set("value", language.code())
                .set("lang", language.code())
                .text(language.name());
        }
        let shown = Some(ui.cx().catalog.language()).filter(|&language| language != Language::default());
        let note = shown
            .map(|language| text::LANGUAGE_BY_MODEL.with([format!("lang/{}.json", language.code()).into()]));
        ui.write(&display.translation(), note.as_ref());
    }
    if let Some(touch) = &groups.touch {
        let span = Settings::BUTTON_SIZES;
        touch.button_size().set("min", &span.min.to_string()).set("max", &span.max.to_string());
    }
}

fn show_percent(ui: &Ui, slider: &El, label: &El, percent: u32) {
    slider.set_value(&percent.to_string());
    label.text(&ui.say(format::percent(Message::number(percent))));
}

pub fn show(ui: &Ui, groups: &Groups, settings: &Settings, theme: Theme) {
    let needs_patterns = theme == Theme::Contrast;
    groups
        .colors
        .patterns()
        .toggle("disabled", needs_patterns)
        .set_checked(settings.patterns || needs_patterns);
    groups.colors.ghost().set_checked(settings.ghost);
    groups.colors.grid().set_checked(settings.grid);
    groups.keys.bounce_guard().set_checked(settings.bounce_guard);
    groups.handling.das_cancel().set_checked(settings.handling.das_cancel);
    groups.handling.kicks().set_value(settings.kicks.name());
    if let Some(display) = &groups.display {
        display.language().set_value(&settings.language);
        display.theme().set_value(settings.theme.name());
        display.effects().set_value(settings.effects.name());
        display.expert_figures().set_checked(settings.expert_figures);
    }
    if let Some(sound) = &groups.sound {
        show_percent(ui, &sound.volume(), &sound.volume_percent(), settings.volume);
        show_percent(ui, &sound.music(), &sound.music_percent(), settings.music);
        sound.haptics().set_checked(settings.haptics);
    }
    if let Some(touch) = &groups.touch {
        touch.buttons().set_value(settings.buttons.name());
        show_percent(ui, &touch.button_size(), &touch.button_size_percent(), settings.button_size);
        touch.mirrored().set_checked(settings.mirrored);
    }
}

/// Returns `None` for a value that cannot be read, and for a field that is not a setting by itself.
pub fn read(field: Field, element: &El) -> Option<Setting> {
    let value = element.value();
    Some(match field {
        Field::Theme => Setting::Theme(Theme::parse(&value)?),
        Field::Language => Setting::Language(value),
        Field::Effects => Setting::Effects(Effects::ALL.into_iter().find(|effects| effects.name() == value)?),
        Field::Buttons => Setting::Buttons(Buttons::ALL.into_iter().find(|buttons| buttons.name() == value)?),
        Field::Kicks => Setting::Kicks(Kicks::parse(&value).ok()?),
        Field::Volume => Setting::Volume(value.parse().ok()?),
        Field::Music => Setting::Music(value.parse().ok()?),
        Field::ButtonSize => Setting::ButtonSize(value.parse().ok()?),
        Field::Ghost => Setting::Ghost(element.is_checked()),
        Field::Grid => Setting::Grid(element.is_checked()),
        Field::Patterns => Setting::Patterns(element.is_checked()),
        Field::ExpertFigures => Setting::ExpertFigures(element.is_checked()),
        Field::Haptics => Setting::Haptics(element.is_checked()),
        Field::Mirrored => Setting::Mirrored(element.is_checked()),
        Field::BounceGuard => Setting::BounceGuard(element.is_checked()),
        Field::DasCancel => Setting::DasCancel(element.is_checked()),
        Field::Archive
        | Field::Palette
        | Field::OwnColor
        | Field::TimingSlider
        | Field::TimingMs
        | Field::TimingFrames
        | Field::TimingFactor => return None,
    })
}
