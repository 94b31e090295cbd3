//! The page's look, worked out from the settings, the address and the browser.

use super::address::Address;
use super::options::{Buttons, Effects, Palette, Theme};
use super::player::Settings;
use crate::words::Language;

/// What the browser says of the player and the page.
#[derive(Clone, Debug, Default)]
pub struct Environment {
    /// The player's language tags, such as `zh-CN`, with the preferred one first.
    pub languages: Vec<String>,
    pub prefers_light: bool,
    pub prefers_contrast: bool,
    pub prefers_reduced_motion: bool,
    pub has_touch_screen: bool,
    /// The touch screen is the main pointer, so there is probably no keyboard.
    pub is_handheld: bool,
    pub is_framed: bool,
}

impl Environment {
    /// The address comes first, then the code that the player has `chosen` in Settings, and then the browser's languages.
    pub fn language(&self, address: &Address, chosen: &str) -> Language {
        let mut tags = [chosen].into_iter().chain(self.languages.iter().map(String::as_str));
        address.language().or_else(|| tags.find_map(Language::find)).unwrap_or_default()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Look {
    /// The theme in use, which is never `System`.
    pub theme: Theme,
    pub palette: Palette,
    /// The player's colours for the pieces. This is empty unless the palette is `Own`.
    pub own_colors: Vec<u32>,
    pub effects: Effects,
    pub has_grid: bool,
    pub has_patterns: bool,
    pub has_buttons: bool,
    pub is_mirrored: bool,
    /// The size of the on-screen buttons, in percent.
    pub button_size: u32,
    /// Whether the touch screen is the main pointer, so that there is probably no keyboard.
    pub is_handheld: bool,
}

impl Look {
    pub fn new(settings: &Settings, environment: &Environment, address: &Address) -> Look {
        let theme = match address.theme().unwrap_or(settings.theme) {
            Theme::System if environment.prefers_contrast => Theme::Contrast,
            Theme::System if environment.prefers_light => Theme::Light,
            Theme::System => Theme::Dark,
            theme => theme,
        };
        Look {
            theme,
            palette: settings.palette,
            own_colors: if settings.palette == Palette::Own {
                settings.own_colors.clone()
            } else {
                Vec::new()
            },
            // A wish for reduced motion overrules the setting.
            effects: if environment.prefers_reduced_motion { Effects::Off } else { settings.effects },
            is_mirrored: settings.mirrored,
            button_size: settings.button_size,
            is_handheld: environment.is_handheld,
            has_grid: settings.grid,
            has_patterns: settings.patterns || theme == Theme::Contrast,
            has_buttons: match settings.buttons {
                Buttons::Auto => environment.has_touch_screen,
                Buttons::On => true,
                Buttons::Off => false,
            },
        }
    }
}
