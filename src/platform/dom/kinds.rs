//! Questions about kinds of element, which would be the same in any page.

use super::{El, el, root};

const FIELDS: &str = "input, select, textarea";
/// The elements that Tab stops at.
const FOCUSABLE: &str = "button:enabled:not([tabindex]), select, input:enabled, summary, [tabindex='0']";

/// Returns the controls in view, and whatever has the focus, in reading order.
pub fn focus_stops() -> Vec<El> {
    let mut stops = root().all(&format!("{FOCUSABLE}, :focus"));
    stops.retain(El::is_rendered);
    stops
}

/// Sets the colour that a browser may give to its own bars.
pub fn set_theme_color(color: &str) {
    el("meta[name=theme-color]").set("content", color);
}

pub fn add_style_sheet(css: &'static str) {
    el("head").add("style").text(css);
}

impl El {
    pub fn is_in_button(&self) -> bool {
        self.is_in("button")
    }

    pub fn is_field(&self) -> bool {
        self.is_in(FIELDS)
    }

    /// Tells whether a paste would go into this element.
    pub fn takes_text(&self) -> bool {
        self.is_in("input, textarea")
    }

    pub fn is_slider(&self) -> bool {
        self.is_in("[type=range]")
    }

    pub fn is_focusable(&self) -> bool {
        self.closest(FOCUSABLE).as_ref() == Some(self)
    }

    /// Tells whether this element has the focus, and got it by the keyboard.
    pub fn has_visible_focus(&self) -> bool {
        self.is_in(":focus-visible")
    }

    /// Tells whether this element takes any room, which it does not if it or an ancestor is hidden.
    pub fn is_rendered(&self) -> bool {
        self.rect().width > 0.0
    }

    pub fn buttons(&self) -> Vec<El> {
        self.all("button")
    }

    pub fn canvas(&self) -> El {
        self.find("canvas")
    }

    /// Returns the label around this element, and that label's field, if nothing but nesting ties the two together.
    pub fn implicit_label(&self) -> Option<(El, El)> {
        let label = self.closest("label:not([for])")?;
        let field = label.try_find(FIELDS)?;
        Some((label, field))
    }
}
