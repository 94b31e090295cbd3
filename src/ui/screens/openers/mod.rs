//! The opener book.

use tetris_app::screens::openers::{self, Command, Openers};
use tetris_app::store::training::Learned;
use tetris_coach::book::Opener;
use tetris_play::words::{Message, format, text};

use super::markup::openers::{Button, Markup, OpenerTile};
use crate::platform::dom::El;
use crate::ui::components::pictures;
use crate::ui::output::Ui;
use crate::ui::shown::Shown;
use crate::ui::view::{Response, View};

pub struct OpenersView {
    tiles: Vec<OpenerTile>,
    levels: Shown<Vec<u32>>,
}

impl View for OpenersView {
    type Screen = Openers;
    type Markup = Markup;

    fn mount(ui: &Ui, openers: &Openers) -> OpenersView {
        let list = Markup::tiles();
        list.clear();
        let mut tiles = Vec::new();
        for opener in openers.book.openers() {
            let tile = OpenerTile::add_to(ui, &list);
            tile.button().set("value", opener.name());
            tile.picture().set("data-picture", &openers::picture(opener));
            tile.title().text(opener.name());
            let percent = format::ratio(100 * u64::from(opener.bags()), Opener::BAGS);
            tile.gist().text(&ui.say(text::OPENERS_RATE.with([Message::number(percent)])));
            tiles.push(tile);
        }
        pictures::paint(ui, &Markup::section());
        OpenersView { tiles, levels: Shown::default() }
    }

    fn draw(&mut self, ui: &Ui, openers: &Openers) -> Option<f64> {
        if self.levels.changes_to(&openers.levels) {
            for (tile, &level) in self.tiles.iter().zip(&openers.levels) {
                let words = text::OPENERS_LEVEL.with([level, Learned::BY_HEART].map(Message::number));
                let pips = tile.pips();
                pips.set("aria-label", &ui.say(words)).clear();
                (0..Learned::BY_HEART).for_each(|pip| _ = pips.add("i").toggle("data-passed", pip < level));
            }
        }
        None
    }

    fn press(&mut self, _ui: &Ui, _openers: &Openers, button: Button, element: &El) -> Response<Command> {
        match button {
            // The button for any opener has no value.
            Button::Train => {
                Response::Command(Command(Some(element.value()).filter(|name| !name.is_empty())))
            }
        }
    }
}
