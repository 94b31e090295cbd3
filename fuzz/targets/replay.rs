//! The text of a replay or a match, and its body: chance would never get past the checksum.
#![no_main]

use base64ct::{Base64UrlUnpadded, Encoding};
use crc::{CRC_32_ISO_HDLC, Crc};
use tetris_core::{MatchRecord, Replay};

/// Longer games are sound, but slow.
const LONGEST_MS: u32 = 60_000;

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    _ = Replay::decode(&String::from_utf8_lossy(body));
    let checksum = Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(body);
    let bytes = [&(body.len() as u32).to_be_bytes(), &checksum.to_be_bytes(), body].concat();
    let sealed = Base64UrlUnpadded::encode_string(&bytes);
    if let Ok(record) = MatchRecord::decode(&format!("fm1-{sealed}")) {
        assert_eq!(MatchRecord::decode(&record.encode().unwrap()).unwrap(), record);
    }
    for replay in ["fk1", "fk2"].iter().flat_map(|label| Replay::decode(&format!("{label}-{sealed}"))) {
        assert_eq!(Replay::decode(&replay.encode().unwrap()).unwrap(), replay);
        let game = replay.game_at(replay.end().min(LONGEST_MS));
        game.state().snapshot();
        game.replay().warnings();
    }
});
