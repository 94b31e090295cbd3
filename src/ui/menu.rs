//! The first screen.

use tetris_app::screens::daily;
use tetris_app::screens::menu::{Command, Menu};
use tetris_app::store::saved_game::{Saved, SavedGames};
use tetris_app::words::{Message, format, text};
use tetris_core::Mode;

use super::pictures;
use super::shown::Shown;
use super::view::{Input, Response, Ui, View};
use crate::platform::dom::el;

/// The others are offered with their modes.
const SAVED_GAMES_SHOWN: usize = 3;

#[derive(Default)]
pub struct MenuView {
    revision: Shown<u32>,
}

fn show_saved(ui: &Ui, saved: &SavedGames) {
    let list = el("#continue");
    list.show(!saved.offered.is_empty()).clear();
    for Saved { name, game } in saved.offered.iter().take(SAVED_GAMES_SHOWN) {
        let button = list.add("button");
        button.set("data-do", "continue").set("value", name).add("b").text(&ui.say(text::MENU_CONTINUE));
        button.add("span").text(&format!(" {} · {}", ui.say(game.title()), format::seconds(game.time)));
    }
    let count = saved.put_aside.len();
    el("#put-aside").show(count > 0).text(&ui.say(text::MENU_PUT_ASIDE.with(&[Message::number(count)])));
}

fn show_streak(ui: &Ui, menu: &Menu) {
    let words = if menu.streak > 0 { daily::describe_streak(menu.streak) } else { text::DOOR_DAILY.into() };
    el("#menu [value=daily]").toggle("data-done", menu.is_daily_done).find("small").text(&ui.say(words));
}

impl View for MenuView {
    type Screen = Menu;
    const SECTION: &str = "menu";

    fn mount(ui: &Ui, _menu: &Menu) -> MenuView {
        pictures::paint(ui, &el("#menu"));
        MenuView::default()
    }

    fn draw(&mut self, ui: &Ui, menu: &Menu) -> Option<f64> {
        if !self.revision.changes_to(&menu.revision) {
            return None;
        }
        if let Some(entrance) = &menu.play {
            let words = [entrance.category.title()].into_iter().chain(entrance.note.clone()).collect();
            let button = el("#play");
            button
                .set("value", entrance.category.mode.name())
                .find("small")
                .text(&ui.say(Message::Joined("\n", words)));
        }
        show_streak(ui, menu);
        show_saved(ui, &menu.saved);
        el("#menu [value=own-setup]").show(!ui.cx.settings.expert_figures);
        el("#menu .unsaved").show(!ui.cx.store.is_working());
        None
    }

    fn respond(&mut self, _ui: &Ui, _menu: &Menu, input: &Input) -> Response<Command> {
        match *input {
            Input::Press("play", button) => Mode::parse(&button.value()).ok().map(Command::Play),
            Input::Press("continue", button) => Some(Command::Continue(button.value())),
            _ => None,
        }
        .into()
    }
}
