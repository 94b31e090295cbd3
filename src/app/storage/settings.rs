//! The player's settings.

use tetris_core::Handling;
use tetris_core::modern::Kicks;

use super::Document;
use crate::app::input::bindings::Bindings;
use crate::facade::config::read_handling;
use crate::js::Js;

pub const THEMES: [&str; 5] = ["system", "dark", "light", "contrast", "high-contrast"];

#[derive(Clone)]
pub struct Settings {
    pub handling: Handling,
    pub kicks: Kicks,
    pub bindings: Bindings,
    pub theme: String,
    /// Empty to follow the browser.
    pub language: String,
    /// The on-screen buttons: `auto`, `on` or `off`.
    pub buttons: String,
    pub ghost: bool,
    pub grid: bool,
    pub patterns: bool,
    /// In percent.
    pub volume: u32,
    /// The numbers last chosen in the menu, by names such as `sprint.goal`.
    pub choices: Js,
    /// The set in the shape editor, written as in its link.
    pub shapes: String,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            handling: Handling::default(),
            kicks: Kicks::default(),
            bindings: Bindings::default(),
            theme: "system".into(),
            language: String::new(),
            buttons: "auto".into(),
            ghost: true,
            grid: true,
            patterns: false,
            volume: 50,
            choices: Js::object(),
            shapes: String::new(),
        }
    }
}

impl Settings {
    pub fn choice(&self, name: &str) -> Option<u32> {
        self.choices.get(name).whole()
    }
}

impl Document for Settings {
    const NAME: &str = "settings";

    fn read(document: &Js) -> Option<Settings> {
        let one_of =
            |key, names: &[&str]| document.get(key).string().filter(|name| names.contains(&name.as_str()));
        Some(Settings {
            handling: read_handling(document.get("handling")).ok()?,
            kicks: Kicks::parse(&document.get("kicks").string()?).ok()?,
            bindings: Bindings::read(&document.get("bindings"))?,
            theme: one_of("theme", &THEMES)?,
            language: document.get("language").string()?,
            buttons: one_of("buttons", &["auto", "on", "off"])?,
            ghost: document.get("ghost").flag()?,
            grid: document.get("grid").flag()?,
            patterns: document.get("patterns").flag()?,
            volume: document.get("volume").whole().filter(|&volume| volume <= 100)?,
            choices: Some(document.get("choices")).filter(|choices| choices.keys().is_some())?,
            shapes: document.get("shapes").string()?,
        })
    }

    fn write(&self) -> Js {
        let timings = Handling::TIMINGS.into_iter().zip(self.handling.timings());
        let handling = timings.fold(Js::object(), |handling, ((name, _), ms)| handling.with(name, ms));
        Js::object()
            .with("handling", handling.with("dasCancel", self.handling.das_cancel))
            .with("kicks", self.kicks.name())
            .with("bindings", self.bindings.write())
            .with("theme", &self.theme)
            .with("language", &self.language)
            .with("buttons", &self.buttons)
            .with("ghost", self.ghost)
            .with("grid", self.grid)
            .with("patterns", self.patterns)
            .with("volume", self.volume)
            .with("choices", self.choices.clone())
            .with("shapes", &self.shapes)
    }
}
