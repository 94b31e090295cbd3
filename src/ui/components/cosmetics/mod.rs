//! The tile style and the backdrop in use, and small samples of the others.

use tetris_app::stats::achievements::Cosmetic;
use tetris_play::cells::Cells;
use tetris_play::settings::{Backdrop, Tiles};

use crate::platform::dom::{self, El};
use crate::ui::output::Ui;

const SAMPLE: &str = "IT./LOS";

pub fn apply(ui: &Ui, tiles: Tiles, backdrop: Backdrop) {
    dom::root().set("data-tiles", tiles.name()).set("data-backdrop", backdrop.name());
    ui.host.restyle();
}

/// Fills an element of the class `sample`.
pub fn show_sample(ui: &Ui, sample: &El, cosmetic: Cosmetic) {
    let picture = sample.clear().add("span");
    match cosmetic {
        Cosmetic::Backdrop(backdrop) => _ = picture.set("data-backdrop", backdrop.name()),
        Cosmetic::Tiles(tiles) => {
            let canvas = picture.set("class", "slot").set("data-tiles", tiles.name()).add("canvas");
            ui.host.paint(&canvas, &Cells::from_picture(SAMPLE));
        }
    }
}
