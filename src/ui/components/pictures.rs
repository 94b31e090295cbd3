//! Small pictures of blocks, which markup gives as `data-picture`.

use tetris_app::cells::Cells;

use crate::platform::dom::El;
use crate::ui::markup::queries;
use crate::ui::view::Ui;

pub fn paint(ui: &Ui, parent: &El) {
    for canvas in queries::pictures(parent) {
        ui.host.paint(&canvas, &Cells::from_picture(&canvas.attr("data-picture")));
    }
}
