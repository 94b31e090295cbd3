//! Serialization for the types whose stored form is not their fields. The other types derive it.
//!
//! These forms are in players' storage, so they must never change. Reading checks a value as a constructor would.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::modern::{self, Scoring, Tetromino};
use crate::{Board, Kind, MatchRecord, Piece, Replay, Shape};

/// A kind is written as its letter.
impl Serialize for Kind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.letter().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Kind {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Kind, D::Error> {
        Kind::from_letter(char::deserialize(deserializer)?)
            .ok_or_else(|| de::Error::custom("a kind must be a letter from A to Z"))
    }
}

/// A piece's letter, orientation, x and y. A letter does not say which rule set's shape is meant, so any but a modern
/// piece also has its cells, relative to x and y.
#[derive(Serialize, Deserialize)]
struct StoredPiece(Kind, u8, i8, i8, #[serde(default, skip_serializing_if = "Vec::is_empty")] Vec<(i8, i8)>);

impl Serialize for Piece {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_modern = Tetromino::from_kind(self.kind())
            .is_some_and(|kind| kind.piece(self.orientation(), self.x, self.y) == *self);
        let cells =
            self.cells().filter(|_| !is_modern).map(|(x, y)| ((x - self.x) as i8, (y - self.y) as i8));
        StoredPiece(self.kind(), self.orientation(), self.x as i8, self.y as i8, cells.collect())
            .serialize(serializer)
    }
}

/// A piece with its own cells comes back on those cells, but can no longer turn.
impl<'de> Deserialize<'de> for Piece {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Piece, D::Error> {
        let StoredPiece(kind, orientation, x, y, cells) = StoredPiece::deserialize(deserializer)?;
        let piece = if cells.is_empty() {
            let piece = Tetromino::from_kind(kind).map(|kind| kind.piece(orientation, x.into(), y.into()));
            piece.filter(|piece| modern::empty_board().fits(piece))
        } else {
            let is_sound = cells.len() <= Shape::MAX_CELLS
                && cells.iter().all(|(x, y)| (-3..=3).contains(x) && (-3..=3).contains(y));
            let piece = is_sound.then(|| Piece::new(Shape::listed(kind, &[&cells]), 0, x.into(), y.into()));
            piece.filter(|piece| {
                Board::new(Board::MAX_WIDTH, Board::MAX_HEIGHT, true).fits(piece)
                    && piece.y <= Board::MAX_HEIGHT as i32
            })
        };
        piece.ok_or_else(|| de::Error::custom("a piece must have a known shape, and lie on the board"))
    }
}

/// A scoring is written as its name, so only one of [`Scoring::CHOICES`] can be serialized. A replay can hold any.
impl Serialize for Scoring {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !Scoring::CHOICES.contains(self) {
            return Err(ser::Error::custom("this scoring has no name"));
        }
        self.name().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Scoring {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Scoring, D::Error> {
        Scoring::parse(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

/// A replay is written as its code. One that is past the format's limits is written as null, so that it does not
/// stop the document around it from being saved.
impl Serialize for Replay {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.encode().ok().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Replay {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Replay, D::Error> {
        let code = Option::<String>::deserialize(deserializer)?;
        Replay::decode(&code.unwrap_or_default()).map_err(de::Error::custom)
    }
}

/// A match is written as a replay is: as its code, or as null.
impl Serialize for MatchRecord {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.encode().ok().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for MatchRecord {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<MatchRecord, D::Error> {
        let code = Option::<String>::deserialize(deserializer)?;
        MatchRecord::decode(&code.unwrap_or_default()).map_err(de::Error::custom)
    }
}
