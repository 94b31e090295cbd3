//! Under a result's header: how the game stands among the player's others.

use tetris_app::screens::result::details::Comparison;

use crate::ui::output::Ui;
use crate::ui::screens::markup::result::Markup;

pub fn show(ui: &Ui, comparison: Option<&Comparison>) {
    Markup::comparison().show(comparison.is_some());
    let Some(Comparison { headline, remark, strip }) = comparison else { return };
    ui.write(&Markup::verdict(), Some(headline));
    ui.write(&Markup::remark(), remark.as_ref());
    Markup::strip().show(!strip.is_empty());
    let bars = Markup::bars();
    bars.clear();
    for bar in strip {
        bars.add("i").toggle("data-missed", bar.is_none()).style("--worth", &bar.unwrap_or(0).to_string());
    }
}
