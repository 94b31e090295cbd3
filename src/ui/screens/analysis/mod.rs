//! Where games from elsewhere are brought in, and where whole matches are kept.

use tetris_app::engine::upload::Upload;
use tetris_app::screens::analysis::{Analysis, Command};
use tetris_app::stats::lineup::Lineup;
use tetris_play::words::{Message, Status, text};

use super::markup::analysis::{
    Button, DeleteMatchButton, Field, Markup, OpenMatchButton, RemoveMatchButton, RestoreMatchButton,
};
use crate::platform::dom::El;
use crate::ui::components::confirm;
use crate::ui::components::row::Row;
use crate::ui::output::Ui;
use crate::ui::shown::Shown;
use crate::ui::view::{Edit, Response, View};

#[derive(Default)]
pub struct AnalysisView {
    revision: Shown<u32>,
    status: Shown<Option<Status>>,
    faults: Shown<usize>,
    names: Shown<Vec<String>>,
}

fn match_row(lineup: &Lineup) -> Row {
    Row { title: lineup.title(), at: lineup.at.unwrap_or(0), remarks: Vec::new(), figure: lineup.result() }
}

fn show_lists(ui: &Ui, Analysis { matches, removed, .. }: &Analysis) {
    let list = Markup::games().clear().clone();
    for (index, (_, lineup)) in matches.listed.iter().enumerate() {
        let buttons = match_row(lineup).add_to(ui, &list).buttons;
        let open = OpenMatchButton::add_to(ui, &buttons).root;
        open.text(&ui.say(if lineup.opens_on_report() { text::PAGE_REPORT } else { text::PAGE_WATCH }));
        for button in [open, RemoveMatchButton::add_to(ui, &buttons).root] {
            button.set("value", &index.to_string());
        }
    }
    Markup::kept().show(matches.total > 0);
    Markup::count().text(&ui.say(text::ANALYSIS_COUNT.with([Message::number(matches.total)])));
    Markup::more().show(matches.has_more());

    let list = Markup::removed_games().clear().clone();
    for (index, (_, lineup)) in removed.listed.iter().enumerate() {
        let buttons = match_row(lineup).add_to(ui, &list).buttons;
        for button in
            [RestoreMatchButton::add_to(ui, &buttons).root, DeleteMatchButton::add_to(ui, &buttons).root]
        {
            button.set("value", &index.to_string());
        }
    }
    Markup::removed().show(removed.total > 0);
    Markup::removed_count().text(&ui.say(text::ANALYSIS_REMOVED.with([Message::number(removed.total)])));
    Markup::more_removed().show(removed.has_more());
}

fn show_faults(ui: &Ui, faults: &[(String, Message)]) {
    let list = Markup::faults().show(!faults.is_empty()).clear().clone();
    for (file, why) in faults {
        let item = list.add("li");
        item.add("b").add("bdi").text(file);
        item.add("p").text(&ui.say(why.clone()));
    }
}

/// A paste is taken at once, but what is being typed waits until it is finished.
fn read_text(field: &El, is_final: bool) -> Option<Command> {
    const LONGER_THAN_TYPED: usize = 60;
    let text = Some(field.value()).filter(|text| is_final || text.len() > LONGER_THAN_TYPED)?;
    field.set_value("");
    (!text.is_empty()).then_some(Command::Bring(vec![Upload::Text(text)]))
}

impl View for AnalysisView {
    type Screen = Analysis;
    type Markup = Markup;

    fn mount(_ui: &Ui, _analysis: &Analysis) -> AnalysisView {
        AnalysisView::default()
    }

    fn draw(&mut self, ui: &Ui, analysis: &Analysis) -> Option<f64> {
        if self.revision.changes_to(&analysis.revision) {
            show_lists(ui, analysis);
        }
        if self.names.changes_to(&analysis.names) {
            Markup::names().set_value(&analysis.names.join(", "));
        }
        let (status, faults) = (analysis.status(ui.cx()), ui.cx().imports.faults());
        if self.status.changes_to(&status) {
            ui.write_status(&Markup::status(), status.as_ref());
        }
        if self.faults.changes_to(&faults.len()) {
            show_faults(ui, faults);
        }
        None
    }

    fn press(&mut self, ui: &Ui, _analysis: &Analysis, button: Button, element: &El) -> Response<Command> {
        // Each of these puts another match's button under the finger.
        if matches!(button, Button::Remove | Button::BringBack | Button::Delete) {
            ui.host.shield();
        }
        let index = element.value().parse().ok();
        match button {
            Button::Choose => {
                Markup::file().click();
                Response::Handled
            }
            Button::OpenMatch => index.map(Command::Open).into(),
            Button::Remove => index.map(Command::Remove).into(),
            Button::BringBack => index.map(Command::BringBack).into(),
            Button::Delete if !confirm::is_confirmed(ui, element, text::EVENT_REALLY_DELETE) => {
                Response::Handled
            }
            Button::Delete => index.map(Command::Delete).into(),
            Button::More => Response::Command(Command::ListMoreMatches),
            Button::MoreRemoved => Response::Command(Command::ListMoreRemoved),
        }
    }

    fn edit(&mut self, ui: &Ui, _analysis: &Analysis, field: Field, edit: &Edit) -> Response<Command> {
        match field {
            Field::ReplayFile => {
                let files = edit.element.take_files();
                if !files.is_empty() {
                    ui.host.give(files);
                }
                Response::Handled
            }
            Field::ReplayText => read_text(edit.element, edit.is_final).into(),
            Field::Names if edit.is_final => {
                self.names.forget();
                Response::Command(Command::SetNames(edit.element.value()))
            }
            Field::Names => Response::Ignored,
        }
    }
}
