//! Builds Jstris replays.

use base64ct::{Base64, Encoding};
use serde_json::{Value, json};
use tetris_core::Action;

use super::merge;

/// What the usual seed deals.
pub const PIECES: &str = "TLJIZOSILJTZOSSJTILOZSTJLIOZZLOITSJIZTLSJOTZLOISJTLOISJZOILTZJSILJZOTS";

pub const SPRINT_20: u32 = 1 << 16 | 2;
pub const CHEESE_10: u32 = 3 << 16 | 1;
pub const ULTRA: u32 = 5 << 16;

pub const SLIDE_LEFT: u32 = 2;
pub const SLIDE_RIGHT: u32 = 3;
pub const TURN_RIGHT: u32 = 5;
pub const HARD_DROP: u32 = 7;
pub const SOFT_DROP: u32 = 8;
pub const FALL: u32 = 9;
pub const HOLD: u32 = 10;
pub const GARBAGE: u32 = 11;
pub const RARE: u32 = 15;

#[derive(Clone, Default)]
pub struct Tape {
    bits: Vec<bool>,
    pub time: u32,
}

impl Tape {
    pub fn bits(mut self, value: u32, count: u32) -> Tape {
        self.bits.extend((0..count).rev().map(|place| value >> place & 1 == 1));
        self
    }

    pub fn wait(self, ms: u32) -> Tape {
        Tape { time: self.time + ms, ..self }
    }

    pub fn act(self, code: u32) -> Tape {
        let clock = self.time % 4094;
        self.bits(clock, 12).bits(code, 4)
    }

    /// A tenth of a second apart.
    pub fn acts(self, codes: &[u32]) -> Tape {
        codes.iter().fold(self, |tape, &code| tape.wait(100).act(code))
    }

    pub fn keys(self, keys: &[Action]) -> Tape {
        let code = |key: &Action| match key {
            Action::Left => 0,
            Action::Right => 1,
            Action::RotateCw => TURN_RIGHT,
            Action::Hold => HOLD,
            _ => HARD_DROP,
        };
        self.acts(&keys.iter().map(code).collect::<Vec<_>>())
    }

    pub fn garbage(self, rows: u32, hole: u32) -> Tape {
        self.act(GARBAGE).bits(rows, 5).bits(hole, 4)
    }

    pub fn file(&self, changes: Value) -> Value {
        let mut bits = self.bits.clone();
        bits.resize(bits.len().next_multiple_of(32), true);
        let byte = |bits: &[bool]| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit));
        let mut header = json!({ "v": 3.3, "softDropId": 4, "seed": "fangkuai", "m": ULTRA, "r": 0 });
        merge(&mut header, changes);
        json!({ "c": header, "d": Base64::encode_string(&bits.chunks(8).map(byte).collect::<Vec<_>>()) })
    }
}

pub fn compressed(file: &Value) -> String {
    lz_str::compress_to_encoded_uri_component(&file.to_string())
}
