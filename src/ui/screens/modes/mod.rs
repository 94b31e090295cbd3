//! All the modes, and the options of the one that is chosen.

use tetris_app::screens::modes::{Command, Modes};
use tetris_app::store::choice::Choice;
use tetris_core::Mode;
use tetris_play::words::{Message, text};

use super::markup::modes::{Button, Field, Markup};
use crate::platform::dom::{self, El};
use crate::ui::components::{medals, pictures};
use crate::ui::output::Ui;
use crate::ui::shown::Shown;
use crate::ui::view::{Edit, Response, View};

#[derive(Default)]
pub struct ModesView {
    revision: Shown<u32>,
}

fn list_of(choice: Choice) -> El {
    match choice {
        Choice::Level => Markup::level(),
        Choice::Goal => Markup::goal(),
        Choice::Width => Markup::width(),
        Choice::Height => Markup::height(),
        Choice::Rate => Markup::rate(),
        Choice::Bot => Markup::bot(),
        Choice::Skill => Markup::skill(),
        Choice::Pace => Markup::pace(),
        Choice::Scoring => Markup::scoring(),
        Choice::Wins => Markup::wins(),
    }
}

fn choice_of(field: Field) -> Choice {
    match field {
        Field::Level => Choice::Level,
        Field::Goal => Choice::Goal,
        Field::Width => Choice::Width,
        Field::Height => Choice::Height,
        Field::Rate => Choice::Rate,
        Field::Bot => Choice::Bot,
        Field::Skill => Choice::Skill,
        Field::Pace => Choice::Pace,
        Field::Scoring => Choice::Scoring,
        Field::Wins => Choice::Wins,
    }
}

fn show_tiles(ui: &Ui, modes: &Modes) {
    let tiles: Vec<_> = Markup::tiles().into_iter().zip(Markup::notes()).collect();
    for button in &modes.buttons {
        let mode = button.category.mode;
        let Some((tile, note)) = tiles.iter().find(|(tile, _)| tile.value() == mode.name()) else {
            return dom::report_mistake(&format!("the mode {} has no tile", mode.name()));
        };
        let unfinished = modes.saved.of(mode).map(|_| text::MENU_UNFINISHED.into());
        let notes = Message::Joined(" · ", button.note.clone().into_iter().chain(unfinished).collect());
        tile.set_flag("aria-pressed", mode == modes.chosen);
        medals::mark(tile, button.medal);
        note.text(&ui.say(notes));
    }
}

fn show_chosen(ui: &Ui, modes: &Modes) {
    let mode = modes.chosen;
    Markup::title().text(&ui.say(mode));
    Markup::blurb().text(&ui.say(text::BLURB_GROUP.get(mode.name())));
    for choice in Choice::ALL {
        let list = modes.lists.iter().find(|list| list.choice == choice);
        let field = list_of(choice);
        field.show(list.is_some()).clear();
        let Some(list) = list else { continue };
        for (value, name) in &list.options {
            field.add("option").set("value", &value.to_string()).text(&ui.say(name.clone()));
        }
        field.set_value(&list.chosen.to_string());
    }
    medals::show(ui, &Markup::medals(), modes.ladder);
    let saved = modes.saved.of(mode).map(|saved| saved.game.describe());
    Markup::resume().show(saved.is_some());
    ui.write(&Markup::saved_game(), saved.as_ref());
    Markup::race().show(modes.best.is_some());
    let watch = if modes.is_awaiting_engine() { text::ENGINE_THINKING } else { text::PAGE_WATCH };
    Markup::watch().show(modes.can_be_watched()).text(&ui.say(watch));
    Markup::shapes().show(mode == Mode::Pivot);
}

impl View for ModesView {
    type Screen = Modes;
    type Markup = Markup;

    fn mount(ui: &Ui, _modes: &Modes) -> ModesView {
        pictures::paint(ui, &Markup::section());
        ModesView::default()
    }

    fn draw(&mut self, ui: &Ui, modes: &Modes) -> Option<f64> {
        if self.revision.changes_to(&modes.revision) {
            show_tiles(ui, modes);
            show_chosen(ui, modes);
            // A second Enter then plays, with no walk past the other modes.
            let focused = dom::focused();
            if Markup::tiles().contains(&focused) && focused.value() == modes.chosen.name() {
                Markup::play().focus();
            }
        }
        None
    }

    fn press(&mut self, _ui: &Ui, _modes: &Modes, button: Button, element: &El) -> Response<Command> {
        match button {
            Button::Pick => Mode::parse(&element.value()).ok().map(Command::Pick),
            Button::Play => Some(Command::Play),
            Button::Continue => Some(Command::Continue),
            Button::Race => Some(Command::RaceBest),
            Button::Watch => Some(Command::WatchBots),
        }
        .into()
    }

    fn edit(&mut self, _ui: &Ui, _modes: &Modes, field: Field, edit: &Edit) -> Response<Command> {
        let value = edit.element.value().parse().ok().filter(|_| edit.is_final);
        value.map(|value| Command::Choose(choice_of(field), value)).into()
    }
}
