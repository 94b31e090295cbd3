//! One stored document, under each name in turn.
#![no_main]

use fangkuai_fuzz::{Tab, device::Memory};
use tetris_app::Device;
use tetris_app::store::{Store, archive};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for name in ["settings", "bests", "history", "coach", "matches", "studies", "game", "starter-1"] {
        let device = Memory::new();
        device.write(&format!("fangkuai.{name}"), text).unwrap();
        Tab::open(device.clone(), "");
        Tab::open(device.clone(), "mode=pivot&autostart=1");
        archive::export(&mut Store::new(device), archive::Rows::default());
    }
});
