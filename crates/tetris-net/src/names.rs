//! What rooms, matches and players are known by.

use std::fmt;

use serde::{Deserialize, Serialize};
use tetris_core::Player;

/// Letters and digits that are not taken for each other when they are read out or typed.
const ALPHABET: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";

fn random_text(length: usize, mut random: impl FnMut() -> u32) -> String {
    (0..length).map(|_| char::from(ALPHABET[random() as usize % ALPHABET.len()])).collect()
}

/// The value of `key` in an address that is somewhere in the text; or else all of the text.
fn value_in(text: &str, key: &str) -> String {
    // A Chinese keyboard may type letters and digits at full width.
    let narrow = |symbol| match symbol {
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(symbol) - 0xfee0) as u8),
        _ => symbol,
    };
    let text = text.trim().chars().map(narrow).collect::<String>().to_ascii_lowercase();
    let after_key = ['?', '&', '#'].iter().find_map(|mark| text.split_once(&format!("{mark}{key}=")));
    let is_end = |symbol: char| symbol.is_whitespace() || "&#.,)>\"'。".contains(symbol);
    after_key.map_or(&*text, |(_, rest)| rest.split(is_end).next().unwrap_or_default()).to_owned()
}

/// A room's: 4 to 32 of `a–z 0–9 -`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct RoomCode(String);

impl RoomCode {
    /// Those of quick matches begin with this.
    const QUICK_PREFIX: &str = "q-";

    /// In either case, and bare or in an address.
    pub fn parse(text: &str) -> Option<RoomCode> {
        let code = value_in(text, "room");
        let is_symbol = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'-';
        ((4..=32).contains(&code.len()) && code.bytes().all(is_symbol)).then_some(RoomCode(code))
    }

    pub fn new(random: impl FnMut() -> u32) -> RoomCode {
        RoomCode(random_text(6, random))
    }

    pub fn quick(random: impl FnMut() -> u32) -> RoomCode {
        RoomCode(RoomCode::QUICK_PREFIX.to_owned() + &random_text(10, random))
    }

    pub fn may_be_quick(&self) -> bool {
        self.0.starts_with(RoomCode::QUICK_PREFIX)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for RoomCode {
    type Error = &'static str;

    fn try_from(text: String) -> Result<RoomCode, &'static str> {
        RoomCode::parse(&text).ok_or("not a room's code")
    }
}

/// A stored match's. It cannot be guessed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct MatchId(String);

impl MatchId {
    const LENGTH: usize = 14;

    /// In either case, and bare or in an address.
    pub fn parse(text: &str) -> Option<MatchId> {
        let id = value_in(text, "match");
        (id.len() == MatchId::LENGTH && id.bytes().all(|byte| byte.is_ascii_alphanumeric()))
            .then_some(MatchId(id))
    }

    pub fn new(random: impl FnMut() -> u32) -> MatchId {
        MatchId(random_text(MatchId::LENGTH, random))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for MatchId {
    type Error = &'static str;

    fn try_from(text: String) -> Result<MatchId, &'static str> {
        MatchId::parse(&text).ok_or("not a match's id")
    }
}

/// A seat's token, or a player's key.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret(pub [u8; 16]);

impl Secret {
    pub fn new(mut random: impl FnMut() -> u32) -> Secret {
        Secret((0..4).fold(0, |bits: u128, _| bits << 32 | u128::from(random())).to_be_bytes())
    }

    pub fn to_hex(self) -> String {
        format!("{:032x}", u128::from_be_bytes(self.0))
    }

    pub fn from_hex(text: &str) -> Option<Secret> {
        u128::from_str_radix(text, 16)
            .ok()
            .filter(|_| text.len() == 32)
            .map(|bits| Secret(bits.to_be_bytes()))
    }
}

/// So that no log can show one.
impl fmt::Debug for Secret {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Secret")
    }
}

/// A name as it is shown. `None` if it is too long, or there is nothing to show.
pub fn clean_name(typed: &str) -> Option<String> {
    let name = Player::named(typed).name;
    let is_blank = |symbol: char| {
        symbol.is_whitespace()
            || matches!(symbol, '\u{ad}' | '\u{115f}' | '\u{1160}' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2064}' | '\u{2800}' | '\u{3164}' | '\u{feff}' | '\u{ffa0}')
    };
    (!name.chars().all(is_blank) && typed.trim().chars().count() <= Player::MAX_NAME).then_some(name)
}
