//! Finds elements by the conventions that all markup follows. No other file under `src/ui/` spells a
//! selector.

use crate::platform::dom::{self, El};

pub fn sections() -> Vec<El> {
    dom::root().all("main > section")
}

/// Returns the element that takes the focus when a section opens. The build checks that there is one.
pub fn heading(section: &El) -> El {
    section.find("[tabindex='-1']")
}

/// Returns the markup that screens have put into the game's section.
pub fn panels() -> Vec<El> {
    dom::root().all("#game [data-after]")
}

/// Returns the elements that belong to some parts of the stage, and not to others.
pub fn optional_parts(section: &El) -> Vec<El> {
    section.all("[data-for]")
}

pub fn pictures(parent: &El) -> Vec<El> {
    parent.all("[data-picture]")
}

pub fn action_buttons(parent: &El) -> Vec<El> {
    parent.all("[data-action]")
}

/// Returns the button that an element is in, if that has a `data-do`.
pub fn command_button_around(element: &El) -> Option<El> {
    element.closest("[data-do]")
}

/// Returns the control in `parent` that does what `other` did, which has been taken out of the page.
pub fn same_control(parent: &El, other: &El) -> Option<El> {
    let is_same = |own: &El| ["data-do", "name"].iter().all(|name| own.attr(name) == other.attr(name));
    parent.all("[data-do], [name]").into_iter().find(is_same)
}

pub fn first_command_button(parent: &El) -> El {
    parent.find("[data-do]")
}

/// Returns the group of on-screen buttons that an element is in.
pub fn pad_around(element: &El) -> Option<El> {
    element.closest(".pad")
}

pub fn is_in_panel(element: &El) -> bool {
    element.is_in(".panel")
}

pub fn is_in_page(element: &El) -> bool {
    element.is_in(".page")
}

/// Returns the elements in view whose terms have yet to be marked. Only those with nothing but text in them
/// are taken, so one that has been marked is passed over until its view writes it afresh.
pub fn unmarked_texts() -> Vec<El> {
    dom::root().all(
        "main > section:not([hidden]) :is([data-terms], dl[data-terms] dt, ul[data-terms] li)\
        :not(:empty, :has(*), [aria-hidden], :is(button, summary, [aria-hidden]) *)",
    )
}
