//! The settings that choose one of a few looks.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Buttons {
    /// The buttons are shown if the device has a touch screen.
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

/// The colours of the seven pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Palette {
    /// The game's own colours.
    #[default]
    Pigments,
    /// The hues that players know from other games.
    Familiar,
    ColorBlind,
    /// The colours that the player has picked.
    Own,
}

impl Palette {
    pub const ALL: [Palette; 4] = [Palette::Pigments, Palette::Familiar, Palette::ColorBlind, Palette::Own];

    pub fn name(self) -> &'static str {
        match self {
            Palette::Pigments => "pigments",
            Palette::Familiar => "familiar",
            Palette::ColorBlind => "color-blind",
            Palette::Own => "own",
        }
    }
}

/// How much moves on the screen, beyond the game itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Effects {
    #[default]
    Full,
    /// Nothing shakes or flies.
    Gentle,
    Off,
}

impl Effects {
    pub const ALL: [Effects; 3] = [Effects::Full, Effects::Gentle, Effects::Off];

    pub fn name(self) -> &'static str {
        match self {
            Effects::Full => "full",
            Effects::Gentle => "gentle",
            Effects::Off => "off",
        }
    }
}

/// How a cell is drawn. All but the first are earned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tiles {
    #[default]
    Seal,
    Brick,
    Jade,
    Lattice,
    Lantern,
    Coin,
}

impl Tiles {
    pub const ALL: [Tiles; 6] =
        [Tiles::Seal, Tiles::Brick, Tiles::Jade, Tiles::Lattice, Tiles::Lantern, Tiles::Coin];

    pub fn name(self) -> &'static str {
        ["seal", "brick", "jade", "lattice", "lantern", "coin"][self as usize]
    }
}

/// The picture behind a game. All but the first are earned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Backdrop {
    #[default]
    Plain,
    Hills,
    Waves,
    Moon,
    Bamboo,
    Clouds,
}

impl Backdrop {
    pub const ALL: [Backdrop; 6] = [
        Backdrop::Plain,
        Backdrop::Hills,
        Backdrop::Waves,
        Backdrop::Moon,
        Backdrop::Bamboo,
        Backdrop::Clouds,
    ];

    pub fn name(self) -> &'static str {
        ["plain", "hills", "waves", "moon", "bamboo", "clouds"][self as usize]
    }
}
