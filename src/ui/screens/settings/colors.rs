//! The palettes, the player's own colours, and a sample of the result.

use tetris_app::screens::settings::{Colors, Command, color_sample, color_warning};
use tetris_play::settings::{Palette, Settings, Theme};
use tetris_play::words::text;

use crate::platform::dom::{self, El};
use crate::ui::output::Ui;
use crate::ui::screens::markup::settings::{ColorPicker, ColorsGroup};

/// Reads `#rrggbb` or `#rgb`.
fn parse(css: &str) -> u32 {
    let digits = css.trim().trim_start_matches('#');
    let long: String = digits.chars().flat_map(|digit| [digit, digit]).collect();
    u32::from_str_radix(if digits.len() == 3 { &long } else { digits }, 16).unwrap_or_default()
}

fn in_use() -> Colors {
    let letters = Settings::COLORED_PIECES;
    std::array::from_fn(|index| parse(&dom::root().computed(&format!("--piece-{}", &letters[index..=index]))))
}

fn palette_of(radio: &El) -> Option<Palette> {
    Palette::ALL.into_iter().find(|palette| palette.name() == radio.value())
}

/// Returns a colour field for each piece.
pub fn mount(ui: &Ui, group: &ColorsGroup) -> Vec<El> {
    for swatches in group.swatches() {
        swatches.clear();
        for letter in Settings::COLORED_PIECES.chars() {
            swatches.add("i").style("background", &format!("var(--piece-{letter})"));
        }
    }
    let list = group.pickers();
    list.clear();
    let add_picker = |letter: char| {
        let picker = ColorPicker::add_to(ui, &list);
        picker.letter().text(&letter.to_string());
        picker.input().set("aria-label", &ui.say(text::COLORS_OF.with([letter.into()]))).clone()
    };
    Settings::COLORED_PIECES.chars().map(add_picker).collect()
}

pub fn show(ui: &Ui, group: &ColorsGroup, pickers: &[El], theme: Theme) {
    let (settings, colors) = (&ui.cx().settings, in_use());
    for (radio, swatches) in group.palettes().iter().zip(group.swatches()) {
        let palette = palette_of(radio);
        radio.set_checked(palette == Some(settings.palette));
        if palette == Some(Palette::Own) {
            let own = Settings::COLORED_PIECES.chars().zip(&settings.own_colors);
            let style: Vec<_> = own.map(|(letter, color)| format!("--piece-{letter}:#{color:06x}")).collect();
            swatches.set("style", &style.join(";"));
        } else {
            swatches.set("data-palette", &radio.value()).set("data-theme", theme.name());
        }
    }
    group.pickers().show(settings.palette == Palette::Own);
    for (picker, color) in pickers.iter().zip(colors) {
        picker.set_value(&format!("#{color:06x}"));
    }
    let warning = color_warning(colors, parse(&dom::root().computed("--well")));
    ui.write(&group.caution(), warning.as_ref());
    ui.host.paint(&group.sample(), &color_sample(settings.ghost));
}

pub fn read_pickers(pickers: &[El]) -> Option<Command> {
    let picked: Vec<_> = pickers.iter().map(|picker| parse(&picker.value())).collect();
    picked.try_into().ok().map(Command::PickColors)
}

pub fn read_palette(radio: &El) -> Option<Command> {
    Some(Command::ChoosePalette { palette: palette_of(radio)?, in_use: in_use() })
}
