//! A diagram, with any text around it.
#![no_main]

use tetris_core::fumen::{self, Diagram};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for text in [text, &format!("v115@{text}")] {
        let Ok(diagram) = Diagram::read(text) else { continue };
        assert_eq!(diagram.pages().count(), diagram.page_count());
        let last = diagram.locked_page(diagram.page_count() - 1).unwrap();
        if let Ok(written) = fumen::write(&last.board, &last.quiz().unwrap_or_default()) {
            assert_eq!(Diagram::read(&written).unwrap().first_page().board.rows(), last.board.rows());
        }
    }
});
