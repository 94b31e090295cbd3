//! A panel's second page. A small window has no room for all of a panel, so the style sheet puts some of it
//! behind a button.

use crate::platform::dom::{self, El};
use crate::ui::markup::queries;
use crate::ui::view::Response;

pub struct PanelPages {
    pub panel: El,
    /// This turns the page. It is out of view when the window has room for both.
    pub button: El,
}

impl PanelPages {
    pub fn show_second(&self, is_shown: bool) {
        self.panel.toggle("data-more", is_shown);
        self.button.set_flag("aria-expanded", is_shown);
        let focused = dom::focused();
        if focused.is_in_button() && queries::is_in_panel(&focused) && !focused.is_rendered() {
            self.button.focus();
        }
    }

    /// Answers the button.
    pub fn turn<C>(&self) -> Response<C> {
        self.show_second(!self.panel.has("data-more"));
        Response::Handled
    }

    /// Answers Escape, which leaves the second page. On the first, the key keeps its usual meaning.
    pub fn escape<C>(&self) -> Response<C> {
        if self.panel.has("data-more") && self.button.is_rendered() { self.turn() } else { Response::Ignored }
    }
}
