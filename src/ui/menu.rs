//! The first screen.

use tetris_app::cells::Cells;
use tetris_app::screens::menu::{Card, Command, Menu};
use tetris_app::store::saved_game::{Saved, SavedGames};
use tetris_app::store::settings::Choice;
use tetris_app::words::{Message, format, text};
use tetris_core::Mode;

use super::shown::Shown;
use super::view::{Input, Response, Ui, View};
use crate::platform::dom::{El, el};

#[derive(Default)]
pub struct MenuView {
    revision: Shown<u32>,
}

fn mode_of(element: &El) -> Option<Mode> {
    Mode::parse(&element.inherited("data-mode")?).ok()
}

fn show_card(ui: &Ui, card: &Card) {
    let element = el(&format!(".card[data-mode={}]", card.mode.name()));
    ui.write(&element.find(".best"), card.note.as_ref());
    for list in &card.lists {
        let field = element.find(&format!("[name={}]", list.choice.name()));
        field.clear();
        for (value, name) in &list.options {
            field.add("option").set("value", &value.to_string()).text(&name.say(ui.language));
        }
        field.set_value(&list.chosen.to_string());
    }
}

fn show_saved(ui: &Ui, saved: &SavedGames) {
    let list = el("#continue");
    list.show(!saved.offered.is_empty()).clear();
    for (index, Saved { name, game }) in saved.offered.iter().enumerate() {
        let button = list.add("button");
        button
            .set("data-do", "continue")
            .set("value", name)
            .set("class", if index == 0 { "primary" } else { "" });
        button.add("b").text(&ui.say(text::MENU_CONTINUE));
        button.add("span").text(&format!(
            " {} · {}",
            ui.say(game.category.title()),
            format::seconds(game.time)
        ));
    }
    let count = saved.put_aside.len();
    el("#put-aside").show(count > 0).text(&ui.say(text::MENU_PUT_ASIDE.with(&[Message::number(count)])));
}

fn read_choice(field: &El) -> Option<Command> {
    let choice = Choice::ALL.into_iter().find(|choice| choice.name() == field.attr("name"))?;
    Some(Command::Choose(mode_of(field)?, choice, field.value().parse().ok()?))
}

impl View for MenuView {
    type Screen = Menu;
    const SECTION: &str = "menu";

    fn mount(ui: &Ui, _menu: &Menu) -> MenuView {
        for canvas in el("#menu").all("canvas") {
            ui.host.paint(&canvas, &Cells::from_picture(&canvas.attr("data-picture")));
        }
        MenuView::default()
    }

    fn draw(&mut self, ui: &Ui, menu: &Menu) -> Option<f64> {
        if self.revision.changes_to(&menu.revision) {
            for card in &menu.cards {
                show_card(ui, card);
            }
            if let Some(category) = menu.linked {
                el("#linked")
                    .show(true)
                    .set("data-mode", category.mode.name())
                    .find("span")
                    .text(&ui.say(category.title()));
            }
            show_saved(ui, &menu.saved);
            el("#menu .unsaved").show(!ui.cx.store.is_working());
        }
        None
    }

    fn respond(&mut self, _ui: &Ui, _menu: &Menu, input: &Input) -> Response<Command> {
        match *input {
            Input::Press("play", button) if button.value() == "watched" => Some(Command::WatchBots),
            Input::Press("play", button) => mode_of(button).map(Command::Play),
            Input::Press("continue", button) => Some(Command::Continue(button.value())),
            Input::Edit { field, is_final: true } => read_choice(field),
            _ => None,
        }
        .into()
    }
}
