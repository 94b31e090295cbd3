//! A replay's text, and its body: chance would never get past the checksum.
#![no_main]

use base64ct::{Base64UrlUnpadded, Encoding};
use crc::{CRC_32_ISO_HDLC, Crc};
use tetris_core::Replay;

/// Longer games are sound, but slow.
const LONGEST_MS: u32 = 60_000;

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    _ = Replay::decode(&String::from_utf8_lossy(body));
    let checksum = Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(body);
    let bytes = [&(body.len() as u32).to_be_bytes(), &checksum.to_be_bytes(), body].concat();
    let Ok(replay) = Replay::decode(&format!("fk1-{}", Base64UrlUnpadded::encode_string(&bytes))) else {
        return;
    };
    assert_eq!(Replay::decode(&replay.encode().unwrap()).unwrap(), replay);
    let game = replay.game_at(replay.end().min(LONGEST_MS));
    game.state().to_json();
    game.replay().warnings();
});
