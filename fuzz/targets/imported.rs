//! An imported file.
#![no_main]

use fangkuai_fuzz::{Tab, device::Memory};
use tetris_app::store::{Store, archive};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let device = Memory::new();
    let mut store = Store::new(device.clone());
    if archive::import(&mut store, text).is_ok() {
        let exported = archive::export(&mut store, archive::Rows::default());
        assert!(archive::import(&mut store, &exported).is_ok());
        Tab::open(device, "");
    }
});
