//! The player's settings, as they are stored.

use serde_json::{Value, json};
use tetris_core::{Handling, Span};
use tetris_play::input::Bindings;
use tetris_play::settings::{Settings, Theme};

use super::document::{Document, Fields};

fn take_number(fields: &mut Fields, path: &str, span: Span) -> u32 {
    fields.take_if(path, |number| (span.min..=span.max).contains(number)).unwrap_or(span.default)
}

fn take_bindings(fields: &mut Fields) -> Bindings {
    let is_within_limits = |codes: &Vec<String>| {
        codes.len() <= Bindings::MAX_PER_CONTROL
            && codes.iter().all(|code| code.len() <= Bindings::LONGEST_CODE)
    };
    Bindings::from_chosen(|control| fields.take_if(&format!("bindings.{}", control.name()), is_within_limits))
}

impl Document for Settings {
    const NAME: &str = "settings";

    fn read(fields: &mut Fields) -> Settings {
        let usual = Settings::default();
        let timings =
            Handling::TIMINGS.map(|(name, span)| take_number(fields, &format!("handling.{name}"), span));
        let volume = take_number(fields, "volume", Span::new(0, 100, usual.volume));
        Settings {
            handling: Handling::from_timings(
                timings,
                fields.take("handling.dasCancel").unwrap_or(usual.handling.das_cancel),
            ),
            bindings: take_bindings(fields),
            theme: fields.take_with("theme", |name| Theme::parse(name.as_str()?)).unwrap_or(usual.theme),
            volume,
            // Whoever had turned the sound off wants no music either.
            music: take_number(fields, "music", Span::new(0, 100, volume.min(usual.music))),
            button_size: take_number(fields, "buttonSize", Settings::BUTTON_SIZES),
            choices: fields.take_entries("choices"),
            kicks: fields.take("kicks").unwrap_or(usual.kicks),
            language: fields.take("language").unwrap_or(usual.language),
            buttons: fields.take("buttons").unwrap_or(usual.buttons),
            ghost: fields.take("ghost").unwrap_or(usual.ghost),
            grid: fields.take("grid").unwrap_or(usual.grid),
            patterns: fields.take("patterns").unwrap_or(usual.patterns),
            mirrored: fields.take("mirrored").unwrap_or(usual.mirrored),
            bounce_guard: fields.take("bounceGuard").unwrap_or(usual.bounce_guard),
            palette: fields.take("palette").unwrap_or(usual.palette),
            own_colors: fields.take("ownColors").unwrap_or(usual.own_colors),
            effects: fields.take("effects").unwrap_or(usual.effects),
            haptics: fields.take("haptics").unwrap_or(usual.haptics),
            expert_figures: fields.take("expertFigures").unwrap_or(usual.expert_figures),
            prompts: fields.take("prompts").unwrap_or(usual.prompts),
            last_mode: fields.take("lastMode"),
            tiles: fields.take("tiles").unwrap_or(usual.tiles),
            backdrop: fields.take("backdrop").unwrap_or(usual.backdrop),
            asked_about_buttons: fields.take("askedAboutButtons").unwrap_or(usual.asked_about_buttons),
            shapes: fields.take("shapes").unwrap_or(usual.shapes),
        }
    }

    fn write(&self) -> Value {
        json!(self)
    }
}
