//! The list of the player's studies.

use tetris_app::screens::studies::{Command, Studies};
use tetris_app::store::studies::KeptStudy;
use tetris_core::Replay;
use tetris_play::words::{Message, text};

use super::markup::studies::{
    Button, DeleteStudyButton, Field, Markup, OpenStudyButton, RemoveStudyButton, RestoreStudyButton,
};
use crate::platform::dom::El;
use crate::ui::components::confirm;
use crate::ui::components::row::Row;
use crate::ui::output::Ui;
use crate::ui::program::Input;
use crate::ui::shown::Shown;
use crate::ui::view::{Edit, Response, View};

#[derive(Default)]
pub struct StudiesView {
    /// The lists' revision, and whether a short link is being fetched.
    shown: Shown<(u32, bool)>,
}

/// Returns the element for the row's buttons.
fn add_row(ui: &Ui, list: &El, kept: &KeptStudy) -> El {
    let title = if kept.name.is_empty() { text::STUDIES_UNTITLED.into() } else { kept.name.as_str().into() };
    let remarks = vec![text::STUDIES_CHAPTERS.with([Message::number(kept.chapters)])];
    Row { title, at: kept.at, remarks, figure: None }.add_to(ui, list).buttons
}

fn show_lists(ui: &Ui, Studies { kept, removed, moment, .. }: &Studies) {
    let list = Markup::studies().clear().clone();
    for (index, study) in kept.listed.iter().enumerate() {
        let buttons = add_row(ui, &list, study);
        let label = if moment.is_some() { text::STUDIES_ADD_HERE } else { text::STUDIES_OPEN };
        OpenStudyButton::add_to(ui, &buttons).root.set("value", &index.to_string()).text(&ui.say(label));
        if moment.is_none() {
            RemoveStudyButton::add_to(ui, &buttons).root.set("value", &index.to_string());
        }
    }
    Markup::kept().show(kept.total > 0);
    Markup::count().text(&ui.say(text::STUDIES_COUNT.with([Message::number(kept.total)])));
    Markup::more().show(kept.has_more());

    let list = Markup::removed_studies().clear().clone();
    for (index, study) in removed.listed.iter().enumerate() {
        let buttons = add_row(ui, &list, &study.0);
        for button in
            [RestoreStudyButton::add_to(ui, &buttons).root, DeleteStudyButton::add_to(ui, &buttons).root]
        {
            button.set("value", &index.to_string());
        }
    }
    Markup::removed().show(removed.total > 0 && moment.is_none());
    Markup::removed_count().text(&ui.say(text::STUDIES_REMOVED.with([Message::number(removed.total)])));
    Markup::more_removed().show(removed.has_more());
}

impl View for StudiesView {
    type Screen = Studies;
    type Markup = Markup;

    fn mount(ui: &Ui, studies: &Studies) -> StudiesView {
        let is_adding = studies.moment.is_some();
        Markup::title().text(&ui.say(if is_adding { text::STUDY_ADD } else { text::PAGE_STUDIES }));
        Markup::choose().show(!is_adding);
        Markup::example().show(!is_adding);
        StudiesView::default()
    }

    fn draw(&mut self, ui: &Ui, studies: &Studies) -> Option<f64> {
        if self.shown.changes_to(&(studies.revision, studies.is_fetching())) {
            let about = match studies.moment {
                _ if studies.is_fetching() => text::LOADING,
                Some(_) => text::STUDIES_WHICH,
                None => text::STUDIES_ABOUT,
            };
            Markup::about().text(&ui.say(about));
            show_lists(ui, studies);
        }
        None
    }

    fn press(&mut self, ui: &Ui, _studies: &Studies, button: Button, element: &El) -> Response<Command> {
        // Each of these puts another study's button under the finger.
        if matches!(button, Button::Remove | Button::BringBack) {
            ui.host.shield();
        }
        let index = element.value().parse().unwrap_or_default();
        Response::Command(match button {
            Button::Choose => {
                Markup::file().click();
                return Response::Handled;
            }
            Button::Delete if !confirm::is_confirmed(ui, element, text::STUDIES_SURE) => {
                return Response::Handled;
            }
            Button::Delete => Command::Delete(index),
            Button::New => Command::New,
            Button::Example => Command::OpenExample,
            Button::OpenStudy => Command::Open(index),
            Button::Remove => Command::Remove(index),
            Button::BringBack => Command::BringBack(index),
            Button::More => Command::ListMore,
            Button::MoreRemoved => Command::ListMoreRemoved,
        })
    }

    fn edit(
        &mut self,
        ui: &Ui,
        _studies: &Studies,
        Field::StudyFile: Field,
        edit: &Edit,
    ) -> Response<Command> {
        match edit.element.take_files().first() {
            // This is refused as any other text that is no study, without being read.
            Some(file) if file.size() > Replay::MAX_CHARS as f64 => {
                return Response::Command(Command::OpenFile(String::new()));
            }
            Some(file) => ui.host.read(file),
            None => {}
        }
        Response::Handled
    }

    fn respond(&mut self, _ui: &Ui, _studies: &Studies, input: &Input) -> Response<Command> {
        let Input::File(text) = input else { return Response::Ignored };
        Response::Command(Command::OpenFile(text.as_ref().cloned().unwrap_or_default()))
    }
}
