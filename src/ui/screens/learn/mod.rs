//! The course with its progress, the trainers, and the glossary.

use tetris_app::screens::learn::glossary::GLOSSARY;
use tetris_app::screens::learn::{Command, Learn};
use tetris_app::screens::lesson::COURSE;
use tetris_play::model::Model;
use tetris_play::words::{Message, text};

use super::markup::learn::{Button, LessonTile, Markup};
use crate::platform::dom::El;
use crate::ui::components::pictures;
use crate::ui::output::Ui;
use crate::ui::shown::Shown;
use crate::ui::view::{Response, View};

pub struct LearnView {
    tiles: Vec<LessonTile>,
    passed: Shown<Vec<bool>>,
}

fn list_lessons(ui: &Ui, list: &El) -> Vec<LessonTile> {
    list.clear();
    let mut tiles = Vec::new();
    for plan in COURSE {
        let tile = LessonTile::add_to(ui, list);
        tile.button().set("value", plan.name);
        tile.picture().set("data-picture", plan.picture);
        tile.title().text(&ui.say(plan.title));
        tile.gist().text(&ui.say(plan.gist));
        tile.stamp().set("aria-label", &ui.say(text::LEARN_PASSED));
        tiles.push(tile);
    }
    tiles
}

fn list_terms(ui: &Ui, list: &El) {
    list.clear();
    for term in GLOSSARY {
        let entry = list.add("div");
        entry.add("dt").text(&term.title(ui.model.catalog()));
        entry.add("dd").text(&ui.say(term.meaning));
        if let Some(picture) = term.picture {
            entry.add("dd").set("class", "slot").add("canvas").set("data-picture", picture);
        }
    }
}

impl LearnView {
    fn show_progress(&self, ui: &Ui, learn: &Learn) {
        let next = learn.next();
        let count = learn.passed.iter().filter(|&&is_passed| is_passed).count();
        let (lead, title) = match next {
            Some(plan) if count == 0 => (text::LEARN_START, plan.title),
            Some(plan) => (text::LEARN_NEXT, plan.title),
            None => (text::LEARN_DONE, text::LEARN_PLAY),
        };
        Markup::next_lead().text(&ui.say(lead));
        Markup::next_title().text(&ui.say(title));
        let progress = text::LEARN_PROGRESS.with([count, COURSE.len()].map(Message::number));
        Markup::progress().text(&ui.say(progress));
        let pips = Markup::pips();
        pips.clear();
        for ((tile, plan), &is_passed) in self.tiles.iter().zip(COURSE).zip(&learn.passed) {
            pips.add("i").toggle("data-passed", is_passed);
            tile.root.toggle("data-next", next.is_some_and(|next| next.name == plan.name));
            tile.stamp().show(is_passed);
        }
    }
}

impl View for LearnView {
    type Screen = Learn;
    type Markup = Markup;

    fn mount(ui: &Ui, _learn: &Learn) -> LearnView {
        let tiles = list_lessons(ui, &Markup::lessons());
        list_terms(ui, &Markup::glossary());
        pictures::paint(ui, &Markup::section());
        LearnView { tiles, passed: Shown::default() }
    }

    fn draw(&mut self, ui: &Ui, learn: &Learn) -> Option<f64> {
        if self.passed.changes_to(&learn.passed) {
            self.show_progress(ui, learn);
        }
        None
    }

    fn press(&mut self, _ui: &Ui, _learn: &Learn, button: Button, _element: &El) -> Response<Command> {
        match button {
            Button::GoOn => Response::Command(Command::GoOn),
        }
    }
}
