//! The identifiers of rooms, matches, events, clubs and players.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::text::{is_invisible, narrow};

/// Letters and digits that are not taken for each other when they are read out or typed.
const ALPHABET: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";

fn random_text(length: usize, mut random: impl FnMut() -> u32) -> String {
    (0..length).map(|_| char::from(ALPHABET[random() as usize % ALPHABET.len()])).collect()
}

/// Whether people or their chat programs put this around a code: a quote, a bracket, a stop or Markdown.
fn is_wrapping(symbol: char) -> bool {
    symbol.is_whitespace() || "#`~*_\"'“”‘’„«»「」『』《》【】<>()[]{}.,;:!?。、".contains(symbol)
}

/// Finds the value of the parameter `key` in a URL anywhere in the text. If there is none, returns the whole
/// text without its wrapping.
fn value_in(text: &str, key: &str) -> String {
    let shown = text.chars().filter(|&symbol| symbol.is_whitespace() || !is_invisible(symbol));
    let text = shown.map(narrow).collect::<String>().to_ascii_lowercase();
    let value = match ['?', '&', '#'].iter().find_map(|mark| text.split_once(&format!("{mark}{key}="))) {
        Some((_, rest)) => {
            // An underscore within a value is a mistake, and what comes before it would be another room.
            let is_end = |symbol| symbol == '&' || symbol != '_' && is_wrapping(symbol);
            rest.split(is_end).next().unwrap_or_default()
        }
        None => without_fence(text.trim()),
    };
    value.trim_matches(is_wrapping).to_owned()
}

/// Drops the first line of a Markdown fence, which may name a language.
fn without_fence(text: &str) -> &str {
    let is_fenced = text.starts_with("```") || text.starts_with("~~~");
    match text.split_once('\n') {
        Some((_, rest)) if is_fenced && !rest.chars().all(is_wrapping) => rest,
        _ => text,
    }
}

/// A room's code: 4 to 32 of `a–z`, `0–9` and `-`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct RoomCode(String);

impl RoomCode {
    /// The code of a quick match begins with this.
    const QUICK_PREFIX: &str = "q-";

    /// Accepts upper or lower case, alone, in quotes or Markdown, or within a link.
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

    /// Anyone can make up such a code, so only the server's database can tell for sure.
    pub fn may_be_quick(&self) -> bool {
        self.0.starts_with(RoomCode::QUICK_PREFIX)
    }

    /// The event and the fixture that the room is for, if its code has that form. As with a quick match, only the
    /// server's database can tell for sure.
    pub fn fixture(&self) -> Option<(EventCode, usize)> {
        let (event, number) = self.0.rsplit_once('-')?;
        let (event, number) = (EventCode::parse(event)?, number.parse().ok()?);
        (event.room(number) == *self).then_some((event, number))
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

/// The id of a stored match. It is too long to guess, so only those who have the link can fetch the match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct MatchId(String);

impl MatchId {
    const LENGTH: usize = 14;

    /// Accepts upper or lower case, alone, in quotes or Markdown, or within a link.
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

/// Defines a code that is a prefix and then random symbols, so that one which is typed says what it is for.
macro_rules! prefixed_code {
    ($(#[$doc:meta])* $name:ident, $parameter:literal, $prefix:literal) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(try_from = "String")]
        pub struct $name(String);

        impl $name {
            const SYMBOLS: usize = 8;

            /// Accepts upper or lower case, alone, in quotes or Markdown, or within a link.
            pub fn parse(text: &str) -> Option<$name> {
                let code = value_in(text, $parameter);
                let symbols = code.strip_prefix($prefix)?;
                (symbols.len() == $name::SYMBOLS && symbols.bytes().all(|byte| byte.is_ascii_alphanumeric()))
                    .then_some($name(code))
            }

            pub fn new(random: impl FnMut() -> u32) -> $name {
                $name($prefix.to_owned() + &random_text($name::SYMBOLS, random))
            }

            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl TryFrom<String> for $name {
            type Error = &'static str;

            fn try_from(text: String) -> Result<$name, &'static str> {
                $name::parse(&text).ok_or(concat!("not the code of any ", $parameter))
            }
        }
    };
}

prefixed_code!(
    /// An event's code, such as `e-7hk2m9pq`.
    EventCode, "event", "e-"
);
prefixed_code!(
    /// A club's code, such as `c-7hk2m9pq`.
    ClubCode, "club", "c-"
);

impl EventCode {
    /// The room in which one of the event's fixtures is played.
    pub fn room(&self, fixture: usize) -> RoomCode {
        RoomCode(format!("{}-{fixture}", self.0))
    }
}

impl ClubCode {
    /// It has letters that no random code has.
    const DAILY: &str = "c-dailyall";

    /// The server's own Daily table is a club that anyone may join.
    pub fn daily() -> ClubCode {
        ClubCode(ClubCode::DAILY.into())
    }

    pub fn is_daily(&self) -> bool {
        self.0 == ClubCode::DAILY
    }
}

/// 128 random bits that prove who a client is: a seat's token, a player's key, or an organiser's secret.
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

/// Hides the value, so that it cannot end up in a log.
impl fmt::Debug for Secret {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Secret")
    }
}
