//! How a game went: its summary, how it compares with the player's others, and its details.

mod comparison;
mod details;

use tetris_app::screens::result::{Command, Outcome};

use crate::platform::dom::El;
use crate::ui::components::markup::result::{Button, Markup};
use crate::ui::components::summary::SummaryView;
use crate::ui::view::{Response, Ui, View};

pub struct ResultView {
    summary: SummaryView,
}

impl View for ResultView {
    type Screen = Outcome;
    type Markup = Markup;

    fn mount(ui: &Ui, outcome: &Outcome) -> ResultView {
        comparison::show(ui, outcome.details.comparison.as_ref());
        details::show(ui, outcome);
        ResultView { summary: SummaryView::mount(ui, outcome) }
    }

    fn press(&mut self, ui: &Ui, outcome: &Outcome, button: Button, element: &El) -> Response<Command> {
        self.summary.press(ui, outcome, button, element)
    }
}
