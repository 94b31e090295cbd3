//! The core's types as data, under the names that the module's `state()` documents.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use crate::modern::{Clear, Kicks, Modern, Spin};
use crate::{Action, Mode, Ms, Piece, Replay, State};

// Not derived: a derived reader's errors can print any value, which links the formatting of floats.
macro_rules! by_name {
    ($($type:ident in $all:expr, $unknown:literal;)*) => {$(
        /// As its name.
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        /// From its exact name.
        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let name = String::deserialize(deserializer)?;
                $all.into_iter().find(|item| item.name() == name).ok_or_else(|| D::Error::custom($unknown))
            }
        }
    )*};
}

by_name! {
    Mode in Mode::ALL, "unknown mode";
    Action in Action::ALL, "unknown action";
    Kicks in Kicks::ALL, "unknown kicks";
    Spin in [Spin::None, Spin::Mini, Spin::Full], "unknown spin";
}

/// As the text of [`Replay::encode`].
impl Serialize for Replay {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = self.encode().map_err(|error| ser::Error::custom(error.fault.name()))?;
        serializer.serialize_str(&text)
    }
}

/// By [`Replay::decode`]. An error's text is its [`Fault::name`](crate::Fault::name).
impl<'de> Deserialize<'de> for Replay {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Replay::decode(&String::deserialize(deserializer)?)
            .map_err(|error| D::Error::custom(error.fault.name()))
    }
}

/// As `{kind, cells}`.
impl Serialize for Piece {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        PieceFields { kind: self.kind().letter(), cells: self.sorted_cells() }.serialize(serializer)
    }
}

/// As the object that the module's `state()` returns.
impl Serialize for State {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StateFields::of(self).serialize(serializer)
    }
}

#[derive(Serialize)]
struct PieceFields {
    kind: char,
    cells: Vec<(i32, i32)>,
}

#[derive(Serialize)]
struct LockFields {
    lines: u32,
    spin: Spin,
    perfect: bool,
    attack: u32,
}

impl LockFields {
    fn of(Clear { lines, spin, perfect, attack, .. }: Clear) -> LockFields {
        LockFields { lines, spin, perfect, attack }
    }
}

// The modern fields are not flattened in, since that would make this a map and not a struct.
#[derive(Serialize)]
struct StateFields<'a> {
    mode: Mode,
    seed: u32,
    time: Ms,
    width: u32,
    height: u32,
    phase: &'static str,
    rows: Vec<String>,
    piece: Option<&'a Piece>,
    next: Vec<char>,
    hold: Option<char>,
    score: u64,
    lines: u32,
    level: u32,
    pieces: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    frame: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    combo: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    b2b: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    attack: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sent: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    incoming: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    faults: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    last: Option<Option<LockFields>>,
}

impl StateFields<'_> {
    fn of(state: &State) -> StateFields<'_> {
        let (config, modern) = (state.config(), state.modern());
        let letter = |piece: Piece| piece.kind().letter();
        StateFields {
            mode: config.mode(),
            seed: config.setup().seed,
            time: state.time(),
            width: state.board().width() as u32,
            height: config.height() as u32,
            phase: state.phase().name(),
            rows: state.board().rows(),
            piece: state.piece(),
            next: state.next().map(letter).collect(),
            hold: modern.and_then(Modern::hold).map(letter),
            score: state.score(),
            lines: state.lines(),
            level: state.level(),
            pieces: state.pieces(),
            frame: state.frame(),
            combo: modern.map(|modern| modern.chain().combo),
            b2b: modern.map(|modern| modern.chain().b2b),
            attack: modern.map(Modern::attack),
            sent: modern.map(Modern::sent),
            incoming: modern.map(Modern::incoming),
            faults: modern.map(Modern::faults),
            last: modern.map(|_| state.last_lock().map(|lock| LockFields::of(lock.clear))),
        }
    }
}
