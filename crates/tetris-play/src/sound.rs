//! The sounds that a game makes.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Shift,
    Turn,
    Hold,
    Lock,
    /// The thud of a hard drop.
    Drop,
    /// `Clear`, `BigClear` and `Spin` rise in pitch with the combo.
    Clear {
        combo: u32,
    },
    BigClear {
        combo: u32,
    },
    Spin {
        combo: u32,
    },
    LevelUp,
    Garbage,
    Count,
    Go,
    Win,
    Loss,
}

impl Sound {
    /// Returns the sound's name in `www/flair/sounds.js`, and the combo that raises its pitch.
    pub fn name_and_combo(self) -> (&'static str, u32) {
        match self {
            Sound::Shift => ("shift", 0),
            Sound::Turn => ("turn", 0),
            Sound::Hold => ("hold", 0),
            Sound::Lock => ("lock", 0),
            Sound::Drop => ("drop", 0),
            Sound::Clear { combo } => ("clear", combo),
            Sound::BigClear { combo } => ("quad", combo),
            Sound::Spin { combo } => ("spin", combo),
            Sound::LevelUp => ("level", 0),
            Sound::Garbage => ("garbage", 0),
            Sound::Count => ("count", 0),
            Sound::Go => ("go", 0),
            Sound::Win => ("win", 0),
            Sound::Loss => ("loss", 0),
        }
    }
}
