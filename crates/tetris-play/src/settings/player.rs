//! The player's settings.

use std::collections::BTreeMap;

use serde::Serialize;
use tetris_core::modern::Kicks;
use tetris_core::{Day, Handling, Mode, Setup, Span};

use super::options::{Backdrop, Buttons, Effects, Palette, Theme, Tiles};
use crate::input::{Bindings, Prompt};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    pub handling: Handling,
    pub kicks: Kicks,
    pub bindings: Bindings,
    pub theme: Theme,
    /// A language's code, or empty to follow the browser.
    pub language: String,
    pub buttons: Buttons,
    /// Whether a player who uses gestures alone has been asked if the buttons should go.
    pub asked_about_buttons: bool,
    /// The buttons that move the piece are on the right.
    pub mirrored: bool,
    /// The size of the on-screen buttons, in percent.
    pub button_size: u32,
    /// Whether to ignore a hard drop key that comes down again at once, as a worn switch does when it bounces.
    pub bounce_guard: bool,
    pub palette: Palette,
    /// The colours of [`Palette::Own`], as 0xRRGGBB, in the order of [`Settings::COLORED_PIECES`]. This is empty until
    /// the player picks one.
    pub own_colors: Vec<u32>,
    pub tiles: Tiles,
    pub backdrop: Backdrop,
    pub effects: Effects,
    pub haptics: bool,
    /// Pace, keys, finesse and attack are shown.
    pub expert_figures: bool,
    pub ghost: bool,
    pub grid: bool,
    pub patterns: bool,
    /// The volumes of the sounds and of the music are in percent.
    pub volume: u32,
    pub music: u32,
    /// The prompts that the player has yet to follow.
    pub prompts: Vec<Prompt>,
    /// The mode that the player last chose, which the menu's Play button starts.
    pub last_mode: Option<Mode>,
    /// The options that the player has chosen for each mode, by names such as `sprint.goal`.
    pub choices: BTreeMap<String, u32>,
    /// The shapes that Pivot is played with, written as in their link. This is empty for the usual seven.
    pub shapes: String,
}

/// The defaults are for a player who has been here before. See also [`Settings::newcomer`].
impl Default for Settings {
    fn default() -> Settings {
        Settings {
            handling: Handling::default(),
            kicks: Kicks::default(),
            bindings: Bindings::default(),
            theme: Theme::default(),
            language: String::new(),
            buttons: Buttons::default(),
            asked_about_buttons: false,
            mirrored: false,
            button_size: Settings::BUTTON_SIZES.default,
            bounce_guard: false,
            palette: Palette::default(),
            own_colors: Vec::new(),
            tiles: Tiles::default(),
            backdrop: Backdrop::default(),
            effects: Effects::default(),
            haptics: true,
            expert_figures: true,
            ghost: true,
            grid: true,
            patterns: false,
            volume: 50,
            music: 30,
            prompts: Vec::new(),
            last_mode: None,
            choices: BTreeMap::new(),
            shapes: String::new(),
        }
    }
}

impl Settings {
    pub const BUTTON_SIZES: Span = Span::new(70, 150, 100);
    pub const COLORED_PIECES: &str = "IOTSZJL";
    /// The lines that end a newcomer's first game, which is of Marathon.
    pub const FIRST_GOAL: u32 = 10;

    /// Returns the settings of a first visitor, who sees few figures and gets every prompt.
    pub fn newcomer() -> Settings {
        Settings { expert_figures: false, prompts: Prompt::ALL.to_vec(), ..Settings::default() }
    }

    /// Sets up a mode's usual game, with the player's handling and kicks.
    pub fn setup(&self, mode: Mode, seed: u32) -> Setup {
        Setup { handling: self.handling, kicks: self.kicks, ..Setup::new(mode, seed) }
    }

    /// Sets up a day's challenge, with the player's handling and kicks.
    pub fn daily(&self, day: Day) -> Setup {
        Setup { handling: self.handling, kicks: self.kicks, ..day.setup() }
    }

    pub fn end_beginner_mode(&mut self) {
        (self.expert_figures, self.prompts) = (true, Vec::new());
    }

    /// Returns the settings that Reset gives this player. A beginner stays a beginner.
    pub fn defaults(&self) -> Settings {
        let Settings { expert_figures, prompts, last_mode, .. } = self.clone();
        Settings { expert_figures, prompts, last_mode, ..Settings::default() }
    }

    /// Takes all of `other` but its shapes, which are the player's work rather than a preference.
    pub fn take_preferences(&mut self, other: Settings) {
        *self = Settings { shapes: std::mem::take(&mut self.shapes), ..other };
    }
}
