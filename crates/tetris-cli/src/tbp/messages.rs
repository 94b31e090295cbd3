//! The protocol's messages, with its `randomizer` and `move_info` extensions.
//!
//! Unknown attributes are ignored, and an unknown type reads as `Unknown`.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tetris_bot::{Bitboard, Placement, Position};
use tetris_core::{
    Kind, Setup, State,
    modern::{Chain, HEIGHT, Scoring, Spin, Tetromino, WIDTH},
};

use super::numbers::{count, whole};

/// A longer combo is clamped to this length.
const LONGEST_COMBO: u32 = 1000;

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FrontendMessage {
    Rules {
        #[serde(default)]
        randomizer: Value,
        /// Our own attribute: the name of a scoring other than the standard one.
        #[serde(default, skip_serializing_if = "Value::is_null")]
        scoring: Value,
    },
    Start(Start),
    Stop,
    Suggest,
    Play {
        r#move: Move,
    },
    NewPiece {
        piece: Letter,
    },
    Quit,
    #[serde(other)]
    Unknown,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum BotMessage {
    Info {
        name: String,
        #[serde(default)]
        version: String,
        #[serde(default)]
        author: String,
        #[serde(default)]
        features: Vec<Value>,
    },
    Ready,
    Error {
        reason: String,
    },
    Suggestion {
        /// The moves are read one by one, so that one that makes no sense does not spoil the next.
        moves: Vec<Value>,
        #[serde(default)]
        move_info: Value,
    },
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "char", into = "char")]
pub struct Letter(pub Tetromino);

impl TryFrom<char> for Letter {
    type Error = String;

    fn try_from(letter: char) -> Result<Self, String> {
        Tetromino::from_letter(letter).map(Self).ok_or_else(|| format!("{letter:?} is not a piece"))
    }
}

impl From<Letter> for char {
    fn from(letter: Letter) -> char {
        letter.0.letter()
    }
}

#[derive(Serialize, Deserialize)]
pub struct Start {
    hold: Option<Letter>,
    queue: Vec<Letter>,
    #[serde(deserialize_with = "whole")]
    combo: u32,
    back_to_back: bool,
    /// Our own attribute, which goes with `scoring`: the number of hard clears in a row.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    streak: Value,
    /// The rows are listed from the floor up.
    board: Vec<[Option<String>; WIDTH]>,
    /// A [`Randomizer`]. A game can be played without it, so one that cannot be read is passed over.
    #[serde(default)]
    randomizer: Value,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Randomizer {
    SevenBag { bag_state: Vec<Letter> },
}

impl Start {
    /// Describes `position`. `state` must be the same position, and supplies the letters of the cells.
    pub fn new(position: &Position, state: &State) -> Self {
        let letter = |kind: Kind| if kind == Kind::GREY { 'G' } else { kind.letter() }.to_string();
        let row = |y| std::array::from_fn(|x| state.board().cell(x as i32, y).map(letter));
        let randomizer =
            position.bag.map(|bag| Randomizer::SevenBag { bag_state: bag.pieces().map(Letter).collect() });
        let counts_streak = state.config().setup().scoring != Scoring::STANDARD;
        Self {
            streak: state.modern().filter(|_| counts_streak).map(|modern| modern.chain().streak).into(),
            hold: position.hold.map(Letter),
            queue: position.queue.iter().copied().map(Letter).collect(),
            combo: position.chain.combo,
            back_to_back: position.chain.is_back_to_back(),
            board: (0..HEIGHT as i32).map(row).collect(),
            randomizer: json!(randomizer),
        }
    }

    pub fn position(self, scoring: Scoring) -> Result<Position, String> {
        if self.board.len() != HEIGHT {
            return Err(format!("the board has {} rows, not {HEIGHT}", self.board.len()));
        }
        let mask = |row: &[Option<String>; WIDTH]| (0..WIDTH).map(|x| u16::from(row[x].is_some()) << x).sum();
        let rows = self.board.iter().map(mask);
        let bag = Randomizer::deserialize(self.randomizer)
            .ok()
            .map(|Randomizer::SevenBag { bag_state }| bag_state.iter().map(|letter| letter.0).collect());
        let is_grey = |row: &&[Option<String>; WIDTH]| row.iter().flatten().any(|cell| cell == "G");
        let streak =
            if self.back_to_back { count(&self.streak).clamp(1, Setup::STREAK.max.into()) as u32 } else { 0 };
        Ok(Position {
            scoring,
            grey_rows: self.board.iter().take_while(is_grey).count() as u32,
            hold: self.hold.map(|letter| letter.0),
            bag,
            chain: Chain { combo: self.combo.min(LONGEST_COMBO), streak },
            ..Position::new(Bitboard::from_rows(rows), self.queue.iter().map(|letter| letter.0))
        })
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Move {
    location: Location,
    spin: Spin,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Location {
    r#type: Letter,
    orientation: Orientation,
    #[serde(deserialize_with = "whole")]
    x: i8,
    #[serde(deserialize_with = "whole")]
    y: i8,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Orientation {
    North,
    East,
    South,
    West,
}

impl Move {
    /// Returns the placement that the move names, or `None` if the piece is off the board.
    pub fn placement(self) -> Option<Placement> {
        let Location { r#type: Letter(kind), orientation, x, y } = self.location;
        // The protocol turns every piece about one of its cells. The game turns I about a corner and O
        // not at all, so for those two the same cells have another origin.
        let (dx, dy) = match kind {
            Tetromino::I => [(0, 0), (-1, 0), (-1, 1), (0, 1)][orientation as usize],
            Tetromino::O => [(0, 0), (0, -1), (-1, -1), (-1, 0)][orientation as usize],
            _ => (0, 0),
        };
        let turns = if kind == Tetromino::O { 0 } else { orientation as u8 };
        Placement::from_piece(&kind.piece(turns, i32::from(x) + dx, i32::from(y) + dy), self.spin)
    }
}

impl From<Placement> for Move {
    fn from(placement: Placement) -> Self {
        use Orientation::*;
        let r#type = Letter(placement.piece());
        let about = |(x, y)| {
            [North, East, South, West].map(|orientation| Location {
                r#type,
                orientation,
                x: x as i8,
                y: y as i8,
            })
        };
        let locations = placement.cells().into_iter().flat_map(about);
        let mut moves = locations.map(|location| Self { location, spin: placement.spin() });
        moves
            .find(|named| named.placement() == Some(placement))
            .expect("a piece turns about one of its cells")
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use tetris_bot::Moves;

    use super::*;

    fn cells(piece: &str, orientation: &str) -> [(i32, i32); 4] {
        let named = json!({ "location": { "type": piece, "orientation": orientation, "x": 4, "y": 4 }, "spin": "none" });
        Move::deserialize(named).unwrap().placement().unwrap().cells()
    }

    #[test]
    fn centres_are_where_the_specification_puts_them() {
        assert_eq!(cells("O", "north"), [(4, 4), (4, 5), (5, 4), (5, 5)], "bottom left");
        assert_eq!(cells("O", "east"), [(4, 3), (4, 4), (5, 3), (5, 4)], "top left");
        assert_eq!(cells("O", "south"), [(3, 3), (3, 4), (4, 3), (4, 4)], "top right");
        assert_eq!(cells("O", "west"), [(3, 4), (3, 5), (4, 4), (4, 5)], "bottom right");
        assert_eq!(cells("I", "north"), [(3, 4), (4, 4), (5, 4), (6, 4)], "middle left");
        assert_eq!(cells("I", "east"), [(4, 2), (4, 3), (4, 4), (4, 5)], "middle top");
        assert_eq!(cells("I", "south"), [(2, 4), (3, 4), (4, 4), (5, 4)], "middle right");
        assert_eq!(cells("I", "west"), [(4, 3), (4, 4), (4, 5), (4, 6)], "middle bottom");
        assert_eq!(cells("S", "west"), [(3, 4), (3, 5), (4, 3), (4, 4)]);
        assert_eq!(cells("T", "east"), [(4, 3), (4, 4), (4, 5), (5, 4)]);
    }

    #[test]
    fn a_whole_number_may_have_a_point() {
        let start = |combo| {
            let message =
                json!({ "type": "start", "queue": [], "combo": combo, "back_to_back": false, "board": [] });
            FrontendMessage::deserialize(message).is_ok()
        };
        assert_eq!([2.0, 2.5, -1.0, 1e30].map(start), [true, false, false, false]);
    }

    #[test]
    fn every_placement_has_a_name() {
        for piece in Tetromino::ALL {
            for placement in Moves::default().placements(&Bitboard::EMPTY, piece) {
                let named = Move::deserialize(json!(Move::from(placement))).unwrap();
                assert_eq!(named.placement(), Some(placement));
            }
        }
    }
}
