//! What became of a TETR.IO file's settings.

use tetris_app::screens::settings::Report;

use crate::ui::output::Ui;
use crate::ui::screens::markup::settings::BringGroup;

pub fn show(ui: &Ui, group: &BringGroup, report: Option<&Report>) {
    group.report().show(report.is_some());
    let Some(Report { taken, cautions, left_out }) = report else { return };
    let parts = [
        (group.taken(), group.taken_list(), taken),
        (group.cautions(), group.caution_list(), cautions),
        (group.left_out(), group.left_out_list(), left_out),
    ];
    for (part, list, messages) in parts {
        part.show(!messages.is_empty());
        list.clear();
        for message in messages {
            ui.write(&list.add("li"), Some(message));
        }
    }
}
