//! Where games from elsewhere are brought in, and where whole matches are kept.

use tetris_app::engine::upload::Upload;
use tetris_app::screens::analysis::{Analysis, Command, ListedMatch};
use tetris_play::words::Status;

use super::markup::analysis::{Button, Field, Markup, WatchButton};
use crate::platform::dom::El;
use crate::ui::components::row::Row;
use crate::ui::output::Ui;
use crate::ui::shown::Shown;
use crate::ui::view::{Edit, Response, View};

#[derive(Default)]
pub struct AnalysisView {
    revision: Shown<u32>,
    status: Shown<Option<Status>>,
}

fn match_row(ListedMatch { at, lineup }: &ListedMatch) -> Row {
    let score = lineup.score(lineup.home_seat(), usize::MAX);
    Row {
        title: lineup.title(),
        at: *at,
        remarks: Vec::new(),
        figure: (lineup.seats().len() > 1).then(|| score.into()),
    }
}

/// A paste is taken at once, but what is being typed waits until it is finished.
fn read_text(field: &El, is_final: bool) -> Option<Command> {
    const LONGER_THAN_TYPED: usize = 60;
    let text = Some(field.value()).filter(|text| is_final || text.len() > LONGER_THAN_TYPED)?;
    field.set_value("");
    (!text.is_empty()).then_some(Command::Bring(Upload::Text(text)))
}

impl View for AnalysisView {
    type Screen = Analysis;
    type Markup = Markup;

    fn mount(_ui: &Ui, _analysis: &Analysis) -> AnalysisView {
        AnalysisView::default()
    }

    fn draw(&mut self, ui: &Ui, analysis: &Analysis) -> Option<f64> {
        if self.revision.changes_to(&analysis.revision) {
            let list = Markup::games();
            list.clear();
            for (index, listed) in analysis.listed.iter().enumerate() {
                let row = match_row(listed).add_to(ui, &list);
                WatchButton::add_to(ui, &row.buttons).root.set("value", &index.to_string());
            }
            Markup::names().set_value(&analysis.names.join(", "));
        }
        if self.status.changes_to(&analysis.status) {
            ui.write_status(&Markup::status(), analysis.status.as_ref());
        }
        None
    }

    fn press(&mut self, _ui: &Ui, _analysis: &Analysis, button: Button, element: &El) -> Response<Command> {
        match button {
            Button::Choose => {
                Markup::file().click();
                Response::Handled
            }
            Button::Watch => element.value().parse().ok().map(Command::Watch).into(),
        }
    }

    fn edit(&mut self, ui: &Ui, _analysis: &Analysis, field: Field, edit: &Edit) -> Response<Command> {
        match field {
            Field::ReplayFile => {
                edit.element.take_file().inspect(|file| ui.host.give(file));
                Response::Handled
            }
            Field::ReplayText => read_text(edit.element, edit.is_final).into(),
            Field::Names => edit.is_final.then(|| Command::SetNames(edit.element.value())).into(),
        }
    }
}
