//! Text pasted into the page.
#![no_main]

use fangkuai_fuzz::{Tab, device::Memory};
use tetris_app::Event;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for start in ["", "#s=", "v115@"] {
        Tab::open(Memory::new(), "").tell(Event::Pasted(format!("{start}{text}")));
    }
});
