//! Choosing the pieces' colours. The palettes themselves are in the style sheet, since each theme has its own tones.

use tetris_core::Kind;
use tetris_play::cells::{Cells, Style};
use tetris_play::settings::{Palette, Settings};
use tetris_play::words::{Message, text};

use crate::context::Context;

/// The pieces' colours as 0xRRGGBB, in the order of [`Settings::COLORED_PIECES`].
pub type Colors = [u32; Settings::COLORED_PIECES.len()];

/// With less contrast than this, a piece is lost against the well.
const LEAST_CONTRAST: f64 = 1.5;

/// A stack that shows every piece and some garbage, with a slot for a T.
const SAMPLE_STACK: &str = "............../............../I............./ITTT........../\
                            IJTZZ...SS.LOO/IJJJZZ.SSLLLOO/XXXXXX.XXXXXXX";
const SAMPLE_T: [(i32, i32); 4] = [(5, 2), (6, 2), (7, 2), (6, 1)];
const SAMPLE_FALL: i32 = 4;

#[derive(Default)]
pub(super) struct Picker {
    /// Whether the player's own colours are still just a copy of a palette, and so not worth keeping.
    is_copy: bool,
}

impl Picker {
    pub(super) fn choose(&mut self, cx: &mut Context, palette: Palette, in_use: Colors) {
        cx.change_settings(|settings| {
            if palette == Palette::Own && settings.own_colors.is_empty() {
                (settings.own_colors, self.is_copy) = (in_use.into(), true);
            } else if palette != Palette::Own
                && std::mem::take(&mut self.is_copy)
                && settings.own_colors == in_use
            {
                settings.own_colors.clear();
            }
            settings.palette = palette;
        });
    }

    pub(super) fn pick(&mut self, cx: &mut Context, colors: Colors) {
        self.is_copy = false;
        cx.change_settings(|settings| {
            (settings.palette, settings.own_colors) = (Palette::Own, colors.into())
        });
    }
}

/// WCAG's relative luminance plus 0.05, so that the ratio of two is their contrast.
fn brightness(color: u32) -> f64 {
    let [_, red, green, blue] = color.to_be_bytes().map(|byte| (f64::from(byte) / 255.0).powf(2.2));
    0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
}

/// Names the pieces that would be lost against a well of this colour.
pub fn color_warning(colors: Colors, well: u32) -> Option<Message> {
    let is_faint =
        |color| (1.0 / LEAST_CONTRAST..LEAST_CONTRAST).contains(&(brightness(color) / brightness(well)));
    let pieces = Settings::COLORED_PIECES.chars().zip(colors);
    let faint: Vec<_> =
        pieces.filter(|&(_, color)| is_faint(color)).map(|(letter, _)| letter.into()).collect();
    (!faint.is_empty()).then(|| text::COLORS_FAINT.with([Message::Joined(" ", faint)]))
}

/// Returns a small sample of a game, to show the colours on.
pub fn color_sample(with_ghost: bool) -> Cells {
    let mut cells = Cells::from_picture(SAMPLE_STACK);
    // A picture's empty cells are drawn with no grid, so they are turned into ordinary empty cells.
    cells.bytes.iter_mut().filter(|cell| **cell == (Style::Bright as u8) << 5).for_each(|cell| *cell = 0);
    for (x, y) in SAMPLE_T {
        cells.set(x, y + SAMPLE_FALL, Kind::from_letter('T'), Style::Falling);
        if with_ghost {
            cells.set(x, y, Kind::from_letter('T'), Style::Ghost);
        }
    }
    cells
}
