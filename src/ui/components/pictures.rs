//! Small pictures of blocks, which markup gives as `data-picture`.

use tetris_play::cells::Cells;
use tetris_play::model::Model;

use crate::platform::dom::El;
use crate::ui::markup::queries;
use crate::ui::output::Ui;

pub fn paint(ui: &Ui<impl Model>, parent: &El) {
    for canvas in queries::pictures(parent) {
        ui.host.paint(&canvas, &Cells::from_picture(&canvas.attr("data-picture")));
    }
}
