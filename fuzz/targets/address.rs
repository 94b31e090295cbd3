//! The page's query and fragment.
#![no_main]

use fangkuai_fuzz::{Tab, device::Memory};

libfuzzer_sys::fuzz_target!(|address: &str| {
    Tab::open(Memory::new(), address);
});
