//! Why a file or a round cannot be imported, in a form that can be translated.

use std::fmt;

use tetris_core::{Player, fill_template};

tetris_core::faults! {
    TooLarge = "this is too large to be a replay; the limit is {0} MB",
    NotAReplay = "this is not a TETR.IO or Jstris replay, or a NestrisChamps capture",
    NotACapture = "this packed file is not a NestrisChamps capture, or is of a version that cannot be read",
    CaptureTooLarge = "this unpacks to too much to be a capture; the limit is {0} MB",
    NoLevel = "the capture does not show the level, so its speed is not known",
    CutShort = "the replay is cut short; download or copy all of it again",
    Damaged = "the replay has been altered or damaged, at \"{0}\"",
    TetrioLink = "a TETR.IO link does not hold the game; download the replay there, and open that file",
    JstrisLink = "a Jstris address does not hold the game; copy the text in the box under the replay, and paste that",
    OlderLayout = "the replay is in an older layout ({0}), which cannot be read",
    Mode = "games of the mode \"{0}\" cannot be imported",
    Option = "games with the option \"{0}\" set to {1} cannot be imported",
    Event = "games in which \"{0}\" happens cannot be imported",
    TooManyPlayers = "only games of one or two players can be imported; this one has {0}",
    TooLong = "the replay is too long to import",
    NoPieces = "no piece was placed in the replay",
    PiecesDiffer = "played through, the game has {0} pieces, but the replay says {1}",
    LinesDiffer = "played through, the game has {0} lines, but the replay says {1}",
    AttackDiffers = "played through, the game has {0} attack, but the replay says {1}",
    BoardDiffers = "played through, the game does not come to the board that the replay says",
    AboveTheTop = "games in which the stack goes over the top of the board cannot be imported",
}

/// The reason why a file or a round cannot be imported.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub fault: Fault,
    pub details: Vec<String>,
}

impl Refusal {
    /// Details may come from the file, so they are shortened and cleaned as a player's name is.
    pub fn new(fault: Fault, details: &[&dyn fmt::Display]) -> Refusal {
        let tidy = |detail: &&dyn fmt::Display| Player::named(&detail.to_string()).name;
        Refusal { fault, details: details.iter().map(tidy).collect() }
    }

    pub(crate) fn damaged(field: &str) -> Refusal {
        Refusal::new(Fault::Damaged, &[&field])
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Refusal {
        Refusal::new(fault, &[])
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&fill_template(self.fault.english(), &self.details))
    }
}

impl std::error::Error for Refusal {}
