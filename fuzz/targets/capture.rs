//! A capture of a console game. The input is its frames, since no mutation gets past gzip's checksum.
#![no_main]

use tetris_core::{MatchRecord, Playback};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(imported) = tetris_import::import_capture(bytes) else { return };
    assert_eq!(MatchRecord::decode(&imported.record.encode().unwrap()).unwrap(), imported.record);
    let mut playback = Playback::new(imported.games[0].replay.clone());
    assert!(playback.next_lock());
});
