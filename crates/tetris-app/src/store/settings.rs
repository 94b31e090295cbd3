//! The player's settings.

use tetris_core::modern::Kicks;
use tetris_core::{Handling, Mode, Param, Span};

use super::document::{Document, Fields};
use crate::data::{Object, Plain, Value, plain_name};
use crate::input::Bindings;
use crate::ticket::BotLevel;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    #[default]
    System,
    Dark,
    Light,
    Contrast,
}

impl Theme {
    pub const NAMES: [(Theme, &str); 5] = [
        (Theme::System, "system"),
        (Theme::Dark, "dark"),
        (Theme::Light, "light"),
        (Theme::Contrast, "contrast"),
        (Theme::Contrast, "high-contrast"),
    ];

    pub fn name(self) -> &'static str {
        Theme::NAMES[self as usize].1
    }

    pub fn parse(name: &str) -> Option<Theme> {
        Theme::NAMES.iter().find(|(_, known)| known.eq_ignore_ascii_case(name)).map(|&(theme, _)| theme)
    }
}

/// When the on-screen buttons are shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Buttons {
    /// On a touch screen.
    #[default]
    Auto,
    On,
    Off,
}

impl Buttons {
    pub const ALL: [Buttons; 3] = [Buttons::Auto, Buttons::On, Buttons::Off];

    pub fn name(self) -> &'static str {
        match self {
            Buttons::Auto => "auto",
            Buttons::On => "on",
            Buttons::Off => "off",
        }
    }
}

plain_name!(Buttons, Buttons::ALL, Buttons::name);

/// A number that the menu lets the player choose for a mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Level,
    Goal,
    Width,
    Height,
    Bot,
    Wins,
}

impl Choice {
    pub const ALL: [Choice; 6] =
        [Choice::Level, Choice::Goal, Choice::Width, Choice::Height, Choice::Bot, Choice::Wins];

    pub fn name(self) -> &'static str {
        match self {
            Choice::Level => "level",
            Choice::Goal => "goal",
            Choice::Width => "width",
            Choice::Height => "height",
            Choice::Bot => "bot",
            Choice::Wins => "wins",
        }
    }

    /// `None` if the mode has no such choice.
    pub fn span(self, mode: Mode) -> Option<Span> {
        match self {
            Choice::Level => mode.span(Param::Level),
            Choice::Goal => mode.span(Param::Goal),
            Choice::Width => mode.span(Param::Width),
            Choice::Height => mode.span(Param::Height),
            Choice::Bot => (mode == Mode::Versus).then_some(Span::new(1, BotLevel::HIGHEST, 3)),
            Choice::Wins => (mode == Mode::Versus).then_some(Span::new(1, 99, 2)),
        }
    }

    fn key(self, mode: Mode) -> String {
        format!("{}.{}", mode.name(), self.name())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub handling: Handling,
    pub kicks: Kicks,
    pub bindings: Bindings,
    pub theme: Theme,
    /// A language's code, or empty to follow the browser.
    pub language: String,
    pub buttons: Buttons,
    pub ghost: bool,
    pub grid: bool,
    pub patterns: bool,
    /// In percent.
    pub volume: u32,
    /// By names such as `sprint.goal`.
    choices: Object,
    /// The set that Pivot is played with, written as in its link; empty for its usual seven.
    pub shapes: String,
}

impl Default for Settings {
    fn default() -> Settings {
        Document::read(&mut Fields::default())
    }
}

impl Settings {
    /// What the player last chose, if that is still legal, or else the default.
    pub fn chosen(&self, mode: Mode, choice: Choice) -> Option<u32> {
        let span = choice.span(mode)?;
        let own = u32::read(self.choices.get(&choice.key(mode)));
        Some(own.filter(|value| (span.min..=span.max).contains(value)).unwrap_or(span.default))
    }

    pub(crate) fn choose(&mut self, mode: Mode, choice: Choice, value: u32) {
        self.choices.set(&choice.key(mode), value.write());
    }

    /// Takes all of another's but the shapes, which are no preference.
    pub(crate) fn take_preferences(&mut self, other: Settings) {
        *self = Settings { shapes: std::mem::take(&mut self.shapes), ..other };
    }
}

fn take_number(fields: &mut Fields, path: &str, span: Span) -> u32 {
    let read = |value: &Value| u32::read(value).filter(|number| (span.min..=span.max).contains(number));
    fields.take_with(path, read).unwrap_or(span.default)
}

fn read_codes(codes: &Value) -> Option<Vec<String>> {
    Vec::<String>::read(codes).filter(|codes| {
        codes.len() <= Bindings::MAX_PER_CONTROL
            && codes.iter().all(|code| code.len() <= Bindings::LONGEST_CODE)
    })
}

impl Document for Settings {
    const NAME: &str = "settings";

    fn read(fields: &mut Fields) -> Settings {
        let timings =
            Handling::TIMINGS.map(|(name, span)| take_number(fields, &format!("handling.{name}"), span));
        Settings {
            handling: Handling::from_timings(timings, fields.take("handling.dasCancel").unwrap_or(false)),
            kicks: fields.take("kicks").unwrap_or_default(),
            bindings: Bindings::from_chosen(|control| {
                fields.take_with(&format!("bindings.{}", control.name()), read_codes)
            }),
            theme: fields.take_with("theme", |name| Theme::parse(name.text()?)).unwrap_or_default(),
            language: fields.take("language").unwrap_or_default(),
            buttons: fields.take("buttons").unwrap_or_default(),
            ghost: fields.take("ghost").unwrap_or(true),
            grid: fields.take("grid").unwrap_or(true),
            patterns: fields.take("patterns").unwrap_or(false),
            volume: take_number(fields, "volume", Span::new(0, 100, 50)),
            choices: fields.take("choices").unwrap_or_default(),
            shapes: fields.take("shapes").unwrap_or_default(),
        }
    }

    fn write(&self) -> Object {
        let mut handling = Object::default();
        for ((name, _), ms) in Handling::TIMINGS.into_iter().zip(self.handling.timings()) {
            handling.set(name, ms.write());
        }
        Object::default()
            .with("handling", Value::Object(handling.with("dasCancel", self.handling.das_cancel.write())))
            .with("kicks", self.kicks.write())
            .with("bindings", self.bindings.write())
            .with("theme", self.theme.name().into())
            .with("language", self.language.write())
            .with("buttons", self.buttons.write())
            .with("ghost", self.ghost.write())
            .with("grid", self.grid.write())
            .with("patterns", self.patterns.write())
            .with("volume", self.volume.write())
            .with("choices", self.choices.write())
            .with("shapes", self.shapes.write())
    }
}
