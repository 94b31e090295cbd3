//! An element's computed style and scrolling, which both depend on how the page is rendered.

use super::dom::{self, El};

impl El {
    /// Returns the value of a CSS property, such as `--well`.
    pub fn computed(&self, property: &str) -> String {
        let style = dom::window().get_computed_style(&self.0).ok().flatten();
        style.and_then(|style| style.get_property_value(property).ok()).unwrap_or_default()
    }

    pub fn scroll_to_top(&self) {
        self.0.scroll_into_view();
    }
}
