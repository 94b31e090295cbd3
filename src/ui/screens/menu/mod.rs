//! The first screen.

use tetris_app::screens::daily;
use tetris_app::screens::launch::ModeButton;
use tetris_app::screens::menu::{Command, Menu};
use tetris_app::store::saved_game::{SavedEntry, SavedGames};
use tetris_core::Mode;
use tetris_play::words::{Message, text};

use crate::platform::dom::El;
use crate::ui::components::markup::menu::{Button, Markup, SavedGame};
use crate::ui::components::menu;
use crate::ui::output::Ui;
use crate::ui::shown::Shown;
use crate::ui::view::{Response, View};

/// Any further saved games are offered on the page of modes.
const SAVED_GAMES_SHOWN: usize = 3;

#[derive(Default)]
pub struct MenuView {
    revision: Shown<u32>,
}

fn show_saved(ui: &Ui, saved: &SavedGames) {
    let list = Markup::saved_games();
    list.show(!saved.offered.is_empty()).clear();
    for SavedEntry { name, game } in saved.offered.iter().take(SAVED_GAMES_SHOWN) {
        let button = SavedGame::add_to(ui, &list);
        button.root.set("value", name);
        button.about().text(&format!(" {}", ui.say(game.describe())));
    }
}

fn describe_play(button: &ModeButton) -> Message {
    let medal = button.medal.map(|medal| medal.title().into());
    let note =
        button.note.clone().map(|note| Message::Joined(" · ", [note].into_iter().chain(medal).collect()));
    Message::Joined("\n", [button.category.title()].into_iter().chain(note).collect())
}

fn show_streak(ui: &Ui, menu: &Menu) {
    let words = if menu.streak > 0 { daily::describe_streak(menu.streak) } else { text::TILE_DAILY.into() };
    Markup::daily().toggle("data-done", menu.is_daily_done);
    Markup::streak().text(&ui.say(words));
}

impl View for MenuView {
    type Screen = Menu;
    type Markup = Markup;

    fn mount(ui: &Ui, _menu: &Menu) -> MenuView {
        menu::mount(ui);
        MenuView::default()
    }

    fn draw(&mut self, ui: &Ui, menu: &Menu) -> Option<f64> {
        if !self.revision.changes_to(&menu.revision) {
            return Some(menu.tomorrow);
        }
        if let Some(button) = &menu.play {
            menu::show_play(ui, describe_play(button));
        }
        show_streak(ui, menu);
        show_saved(ui, &menu.saved);
        menu::show_notes(ui, ui.cx().store.is_working());
        Markup::people_note().text(&ui.say(if menu.has_unseen_result {
            text::TILE_UNSEEN_RESULT
        } else {
            text::TILE_PEOPLE
        }));
        Some(menu.tomorrow)
    }

    fn press(&mut self, _ui: &Ui, _menu: &Menu, button: Button, element: &El) -> Response<Command> {
        match button {
            Button::Play => {
                Response::Command(Mode::parse(&element.value()).map_or(Command::PlayOffered, Command::Play))
            }
            Button::Continue => Response::Command(Command::Continue(element.value())),
        }
    }
}
