//! The colours of `styles/theme.css`, for pictures that are drawn with no page.

use serde::{Deserialize, Serialize};
use tetris_core::Kind;

const LETTERS: &str = "TJLSZIOX";
/// Each theme has the paper, the well, the grid and the ink, and then a colour for each of [`LETTERS`].
#[rustfmt::skip]
const THEMES: [[u32; 12]; 2] = [
    [0x16171b, 0x0e0f12, 0x1c1e24, 0xf0e9da, 0xd9829f, 0x4fa391, 0x8b86d6, 0xdfae4c, 0x5c9bd6, 0xe2604a, 0xa9c270, 0x5a5d66],
    [0xf3ecdd, 0xfdfaf2, 0xeee4d0, 0x24221f, 0xcf6a8d, 0x2f8f7b, 0x726cc4, 0xdba32f, 0x3d84c6, 0xd64b33, 0x8aa846, 0xa39c8c],
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Theme {
    #[default]
    Dark,
    Light,
}

/// An index into [`Theme::palette`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u8);

impl Colour {
    pub const PAPER: Colour = Colour(0);
    pub const WELL: Colour = Colour(1);
    pub const GRID: Colour = Colour(2);
    pub const INK: Colour = Colour(3);
    const PLAIN: u8 = THEMES[0].len() as u8;

    /// A shape of the player's own borrows the colour of one of the seven.
    pub fn of(kind: Kind) -> Colour {
        Colour(4 + LETTERS.find(kind.letter()).map_or(kind.number() % 7, |index| index as u8))
    }

    pub(super) fn lighter(self) -> Colour {
        Colour(self.0 + Colour::PLAIN)
    }

    pub(super) fn darker(self) -> Colour {
        Colour(self.0 + 2 * Colour::PLAIN)
    }
}

impl Theme {
    /// Every colour as red, green and blue: plain, then lighter, then darker.
    pub fn palette(self) -> Vec<[u8; 3]> {
        let shades: [fn(u8) -> u8; 3] =
            [|value| value, |value| value + (255 - value) / 3, |value| value - value / 5];
        let rgb = |colour: u32| [16, 8, 0].map(|shift| (colour >> shift) as u8);
        shades.iter().flat_map(|shade| THEMES[self as usize].map(|colour| rgb(colour).map(shade))).collect()
    }
}
