//! A diagram, with any text around it. One that is read comes out of a study with the same pages.
#![no_main]

use tetris_study::fumen::{self, Diagram};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for text in [text, &format!("v115@{text}")] {
        let Ok(diagram) = Diagram::read(text) else { continue };
        assert_eq!(diagram.pages().count(), diagram.page_count());
        if let Ok(export) = fumen::import(&diagram).and_then(|study| fumen::export(&study)) {
            assert!(Diagram::read(&export.code).unwrap().pages().eq(diagram.pages()));
        }
    }
});
