//! Reads an element's text, and appends to it.

use super::dom::El;

impl El {
    pub fn words(&self) -> String {
        self.0.text_content().unwrap_or_default()
    }

    pub fn add_text(&self, text: &str) {
        _ = self.0.append_with_str_1(text);
    }
}
