//! What a page's address can name on the server.

use tetris_net::{ClubCode, EventCode, MatchId, RoomCode, Secret};
use tetris_play::settings::address::Parameter;

/// An organiser's secret goes after the `#`, which a browser sends to no server.
const ORGANISER: &str = "#organiser=";
/// The value of `view` that asks for the big screen.
pub const BIG_SCREEN: &str = "screen";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    Match(MatchId),
    Event(EventCode),
    Club(ClubCode),
    Room(RoomCode),
}

impl Place {
    pub fn parameter(&self) -> (Parameter, &str) {
        match self {
            Place::Match(id) => (Parameter::Match, id.as_str()),
            Place::Event(code) => (Parameter::Event, code.as_str()),
            Place::Club(code) => (Parameter::Club, code.as_str()),
            Place::Room(code) => (Parameter::Room, code.as_str()),
        }
    }

    /// The end of its link, as in `?room=abcd`.
    pub fn query(&self) -> String {
        let (parameter, code) = self.parameter();
        format!("?{}={code}", parameter.name())
    }

    pub fn big_screen_query(&self) -> String {
        format!("{}&{}={BIG_SCREEN}", self.query(), Parameter::View.name())
    }

    pub(crate) fn organisers_query(&self, secret: Secret) -> String {
        format!("{}{ORGANISER}{}", self.query(), secret.to_hex())
    }
}

/// Returns `None` unless the text is an organiser's link. A damaged secret comes back as one that opens nothing.
pub(crate) fn organiser_in(text: &str) -> Option<Secret> {
    let text = text.to_ascii_lowercase();
    let digits = text.split_once(ORGANISER)?.1.split(|symbol: char| !symbol.is_ascii_hexdigit()).next()?;
    Some(Secret::from_hex(digits).unwrap_or(Secret([0; 16])))
}
