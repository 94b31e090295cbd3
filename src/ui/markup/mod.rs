//! What joins the markup to the views.
//!
//! `build.rs` reads `index.html` and every `markup.html`, and generates a module of types for each. Views
//! reach the page only through those, so a name that is misspelt on either side stops the build.
//!
//! | in the markup | in its module |
//! |---|---|
//! | `data-ref="best-run"` | `Markup::best_run()` returns the element, or a `Vec` if several have that name. |
//! | `data-do="go-on"` | `Button::GoOn` is passed to the view's `press`, unless it is a [`SharedButton`]. |
//! | `name="code"` | `Field::Code` is passed to the view's `edit`, unless the field is `readonly`. |
//! | `<template id="tile">` | `Tile::add_to(ui, &list)` appends a copy, which has a method for each of its `data-ref`s. |
//!
//! | in the markup | what it means |
//! |---|---|
//! | `data-t`, `data-label` | It names the string that is the element's text, or its `aria-label`. |
//! | `data-do="open"` | The button leads to the `Page` that its `value` names. |
//! | `data-values="tetris_core::Mode"` | Each `value` on or inside the element must name a variant of that enum. |
//! | `data-action`, `data-try` | The button presses that `Action`, in the game or on the settings' trial board. |
//! | `data-for` | The element is shown when the stage has one of these `Part`s. |
//! | `data-after="stage"` | Markup that is not a `<section>` is put after the element of `index.html` with that id. |
//! | `data-terms` | The glossary's terms in the element's text can be tapped. On a list, it is for each `dt` or `li`. |
//! | `data-picture` | `pictures::paint` draws these blocks on the canvas. |
//! | `<style>` | Its rules join the style sheet, as those of a `style.css` beside the markup do. |

pub mod queries;

use tetris_play::model::Model;
use tetris_play::words::Text;

use super::output::Ui;
use crate::platform::dom::{self, El};

// This defines `SharedButton` and `part_name`.
include!(concat!(env!("OUT_DIR"), "/shared_names.rs"));

/// The strings that some markup names, by their keys.
pub type Strings = &'static [(&'static str, Text)];

/// A generated enum of buttons or of fields.
pub trait Named: Copy + 'static {
    /// Each variant has a name in the markup.
    const NAMES: &[(&str, Self)];

    fn parse(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(known, _)| *known == name).map(|&(_, variant)| variant)
    }
}

/// The markup of a view: a section of its own, or a panel in the game's section.
pub trait ViewMarkup {
    type Button: Named;
    type Field: Named;
    /// The id of its top-level element.
    const ID: &str;
    /// The id of the `<section>` in which it is shown.
    const SECTION: &str;

    /// Puts it into the page if it is not there yet, and translates it.
    fn mount(ui: &Ui);
}

/// A copy of a `<template>`. A view that has not kept the copy can find it again.
pub trait Template: Sized {
    const SELECTOR: &str;

    fn new(root: El) -> Self;

    /// Finds a copy that must be there.
    fn find(parent: &El) -> Self {
        Self::new(parent.find(Self::SELECTOR))
    }

    fn try_find(parent: &El) -> Option<Self> {
        parent.try_find(Self::SELECTOR).map(Self::new)
    }

    /// Returns the copy that an element is in.
    fn around(element: &El) -> Option<Self> {
        element.closest(Self::SELECTOR).map(Self::new)
    }
}

/// Does the work of a generated `mount`.
pub fn mount(ui: &Ui, id: &str, after_id: &str, html: &'static str, strings: Strings) {
    let selector = format!("#{id}");
    if dom::root().try_find(&selector).is_none() {
        dom::el(&format!("#{after_id}")).insert_after(html);
    }
    translate(ui, &dom::el(&selector), strings);
}

/// Does the work of a generated `add_to`.
pub fn add_copy(ui: &Ui<impl Model>, parent: &El, html: &'static str, strings: Strings) -> El {
    let copy = parent.add_html(html);
    if !strings.is_empty() {
        translate(ui, &copy, strings);
    }
    copy
}

/// Fills in the text and the labels of an element and of all inside it. Keys that are not among `strings`
/// belong to other markup, and are left alone.
pub fn translate(ui: &Ui<impl Model>, root: &El, strings: Strings) {
    let say = |key: String| strings.iter().find(|(known, _)| *known == key).map(|&(_, text)| ui.say(text));
    for element in [root.clone()].into_iter().chain(root.all("[data-t], [data-label]")) {
        if let Some(text) = say(element.attr("data-t")) {
            element.text(&text);
        }
        if let Some(label) = say(element.attr("data-label")) {
            element.set("aria-label", &label);
            if element.is_in_button() {
                element.set("title", &label);
            }
        }
    }
}
