//! Terms that can be tapped for their meaning. They are found in what the views have written into elements
//! with `data-terms`, so that no view needs to know of them.

use std::sync::Once;

use tetris_app::screens::learn::glossary::Term;
use tetris_app::screens::learn::spotting::{self, Spellings};
use tetris_core::Mode;
use tetris_play::cells::Cells;
use tetris_play::model::Model;
use tetris_play::words::text;

use super::markup::terms::{Markup, TermButton};
use super::stage::{self, GameMarkup};
use crate::platform::dom::El;
use crate::platform::popover;
use crate::ui::markup::{Template, queries};
use crate::ui::output::Ui;

/// The page calls this after every drawing. A live region is thus rewritten before the browser has seen its
/// new text, and is read out once.
pub fn mark(ui: &Ui) {
    let is_hurried = ui.model.stage().is_some_and(|stage| {
        !stage.clock().is_paused() && stage.own().state().config().mode() != Mode::Practice
    });
    let texts = if is_hurried { Vec::new() } else { queries::unmarked_texts() };
    if !texts.is_empty() {
        let spellings = Spellings::new(ui.model.catalog());
        texts.iter().for_each(|element| mark_terms_in(ui, element, &spellings));
    }
}

fn mark_terms_in(ui: &Ui, element: &El, spellings: &Spellings) {
    let words = element.words();
    let stretches = spotting::spot(&words, spellings);
    if stretches.iter().any(|(_, term)| term.is_some()) {
        keep_label_for_field(element);
    }
    // There is one child, so that a grid lays the text out as it did. It is of a kind that has no look of its
    // own.
    let line = element.clear().add("bdi");
    // A line may break on either side of a button, so the punctuation after a term is kept in one piece with
    // it.
    let mut unbroken = line.clone();
    for (words, term) in stretches {
        if let Some(term) = term {
            unbroken = line.add("bdi");
            let button = TermButton::add_to(ui, &unbroken);
            button.root.set("data-term", term.name);
            button.word().text(words);
        } else {
            let rest = words.trim_start_matches(|symbol: char| !symbol.is_alphanumeric() && symbol != ' ');
            unbroken.add_text(&words[..words.len() - rest.len()]);
            line.add_text(rest);
        }
    }
}

/// A label belongs to the first control in it, which would now be the term.
fn keep_label_for_field(element: &El) {
    let Some((label, field)) = element.implicit_label() else { return };
    if field.attr("id").is_empty() {
        field.set("id", &format!("{}-{}", label.inherited("id").unwrap_or_default(), field.attr("name")));
    }
    label.set("for", &field.attr("id"));
}

/// The page calls this for every click. Returns true if that was on a term, or closed its meaning.
pub fn explain(ui: &Ui, target: &El) -> bool {
    if target.is_in_button() && target.inherited("popover").is_some() {
        popover::close(&Markup::card());
        return Markup::close().contains(target);
    }
    let Some(button) = TermButton::around(target) else { return false };
    let Some(term) = Term::named(&button.root.attr("data-term")) else { return false };
    // The focus comes back to where it was, and only a player who came by the keyboard wants it on the term.
    if GameMarkup::section().contains(target) && !button.root.has_visible_focus() {
        stage::focus();
    }
    fill_card(ui, term, button.root.inherited("data-lesson").as_deref());
    popover::open(&Markup::card(), &button.word());
    true
}

/// The card leads to the term's lesson, unless the player is already in that one.
fn fill_card(ui: &Ui, term: &Term, open_lesson: Option<&str>) {
    static PREPARE: Once = Once::new();
    Markup::mount(ui);
    PREPARE.call_once(|| popover::prepare(&Markup::card()));
    Markup::title().text(&term.title(ui.model.catalog()));
    Markup::meaning().text(&ui.say(term.meaning));
    Markup::picture().show(term.picture.is_some());
    if let Some(picture) = term.picture {
        ui.host.paint(&Markup::canvas(), &Cells::from_picture(picture));
    }
    let lesson = term.lesson().filter(|plan| open_lesson != Some(plan.name));
    let link = Markup::lesson();
    link.show(lesson.is_some());
    if let Some(plan) = lesson {
        link.set("value", plan.name).text(&ui.say(text::LEARN_TO_LESSON.with([plan.title.into()])));
    }
}
