//! Tells the style sheets how the page is to look.

use tetris_play::model::Model;
use tetris_play::settings::{Look, Settings, Theme};
use tetris_play::words::text;

use super::markup::INDEX_STRINGS;
use crate::platform::dom;
use crate::ui::markup;
use crate::ui::output::Ui;

pub fn show(ui: &Ui<impl Model>, look: &Look) {
    let mut style = format!("--button-size:{};", look.button_size);
    for (letter, color) in Settings::COLORED_PIECES.chars().zip(&look.own_colors) {
        style += &format!("--piece-{letter}:#{:06x};", color & 0xff_ffff);
    }
    let root = dom::root();
    root.set("lang", &ui.say(text::LANGUAGE_TAG))
        .set("style", &style)
        .set("data-theme", look.theme.name())
        .set("data-palette", look.palette.name())
        .set("data-effects", look.effects.name())
        .toggle("data-grid", look.has_grid)
        .toggle("data-patterns", look.has_patterns)
        .toggle("data-buttons", look.has_buttons)
        .toggle("data-mirrored", look.is_mirrored)
        .toggle("data-handheld", look.is_handheld);
    dom::set_theme_color(if look.theme == Theme::Light { "#f3ecdd" } else { "#16171b" });
    markup::translate(ui, &root, INDEX_STRINGS);
}
