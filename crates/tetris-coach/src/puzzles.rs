//! Puzzles of one to five moves, which `examples/mine_puzzles.rs` found in the bot's own games.
//!
//! A puzzle's pieces are played in their order, with no hold. Any way to its goal counts, and with quarter turns
//! there is only one.

use std::fmt;
use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use tetris_bot::Placement;
use tetris_core::modern::{Clear, Spin, Tetromino};
use tetris_core::{Mode, Setup};

/// A list of puzzles to choose from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Puzzles(Vec<Puzzle>);

/// Why a text is not a list of puzzles.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line} of the puzzles is not a puzzle")]
pub struct ParseError {
    /// Lines are counted from 1.
    pub line: usize,
}

impl Puzzles {
    /// Reads the text of `data/puzzles.txt`, which has a [`Puzzle`] on each line. There must be at least one.
    pub fn parse(text: &str) -> Result<Puzzles, ParseError> {
        let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, content)| !content.is_empty());
        let puzzles = lines.map(|(line, content)| Puzzle::parse(content).ok_or(ParseError { line }));
        let puzzles: Vec<_> = puzzles.collect::<Result<_, _>>()?;
        if puzzles.is_empty() { Err(ParseError { line: 1 }) } else { Ok(Puzzles(puzzles)) }
    }

    /// The puzzles in `data/puzzles.txt`. Calling this links that text into the program.
    pub fn bundled() -> &'static Puzzles {
        static BUNDLED: LazyLock<Puzzles> = LazyLock::new(|| {
            Puzzles::parse(include_str!("../data/puzzles.txt")).expect("a test reads the bundled puzzles")
        });
        &BUNDLED
    }

    pub fn all(&self) -> &[Puzzle] {
        &self.0
    }

    /// One of the puzzles that are nearest to `rating`, chosen by the random number `roll`. `seen` has the [`id`](Puzzle::id)s
    /// of earlier puzzles, oldest first. One of those comes again only if no other is within reach.
    pub fn pick(&self, theme: Option<Theme>, rating: u32, seen: &[u32], roll: u32) -> Option<&Puzzle> {
        const CANDIDATES: usize = 24;
        /// By Elo's rule, a player solves about one in five of the puzzles that are this far above them.
        const REACH: u32 = 250;
        /// Where the theme has too few puzzles within reach, this many of the nearest count as being so.
        const FEWEST: usize = 4;
        let distance = |puzzle: &Puzzle| puzzle.rating.abs_diff(rating);
        let mut near: Vec<_> =
            self.0.iter().filter(|puzzle| theme.is_none_or(|theme| puzzle.theme == theme)).collect();
        near.sort_by_cached_key(|puzzle| distance(puzzle));
        near.truncate(near.partition_point(|puzzle| distance(puzzle) <= REACH).max(FEWEST));
        let last_seen = |puzzle: &Puzzle| seen.iter().rposition(|&id| id == puzzle.id());
        let fresh: Vec<_> =
            near.iter().copied().filter(|puzzle| last_seen(puzzle).is_none()).take(CANDIDATES).collect();
        match (roll as usize).checked_rem(fresh.len()) {
            Some(index) => Some(fresh[index]),
            None => near.into_iter().min_by_key(|puzzle| last_seen(puzzle)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Theme {
    Spin,
    Dig,
    PerfectClear,
    Survive,
    Combo,
}

/// Where an attempt at a puzzle stands, as far as any theme cares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PuzzleState {
    pub last: Clear,
    /// The grey rows that are left, and the stack's height.
    pub grey_rows: u32,
    pub height: u32,
}

impl PuzzleState {
    pub fn new(last: Clear, grey_rows: u32, height: usize) -> Self {
        Self { last, grey_rows, height: height as u32 }
    }
}

impl Theme {
    pub const ALL: &[Self] = &[Self::Spin, Self::Dig, Self::PerfectClear, Self::Survive, Self::Combo];

    /// The name under which it is stored and translated. It never changes.
    pub fn key(self) -> &'static str {
        ["spin", "dig", "perfectClear", "survive", "combo"][self as usize]
    }

    /// How much was achieved between two moments: the lines of a T-spin, the grey rows dug, 1 for a perfect clear,
    /// the rows by which the stack came down, or the combo.
    pub fn measure(self, start: PuzzleState, end: PuzzleState) -> u32 {
        match self {
            Self::Spin if end.last.spin == Spin::Full => end.last.lines,
            Self::Spin => 0,
            Self::Dig => start.grey_rows.saturating_sub(end.grey_rows),
            Self::PerfectClear => end.last.perfect.into(),
            Self::Survive => start.height.saturating_sub(end.height),
            Self::Combo => end.last.combo,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub theme: Theme,
    /// The least [`Theme::measure`] that solves it.
    pub target: u32,
    /// The engine's estimate of its difficulty, on the scale of a player's rating.
    pub rating: u32,
    /// The starting stack from top to bottom, as a [`Setup`] takes it.
    pub rows: Vec<String>,
    pub solution: Vec<Placement>,
}

impl Puzzle {
    /// A Practice game from its position.
    pub fn setup(&self) -> Setup {
        let queue = self.solution.iter().map(|placement| placement.piece().letter()).collect();
        Setup { board: self.rows.clone(), queue, ..Setup::new(Mode::Practice, 0) }
    }

    /// A number that depends only on the theme and the board, so that it survives changes to the list.
    pub fn id(&self) -> u32 {
        self.rows
            .concat()
            .bytes()
            .fold(self.theme as u32, |hash, cell| hash.wrapping_mul(31).wrapping_add(cell.into()))
    }

    /// Reads what `Display` writes. Its rows must be a board that a game can start with.
    pub fn parse(line: &str) -> Option<Puzzle> {
        let [theme, target, rating, rows, moves] = *line.split(' ').collect::<Vec<_>>() else { return None };
        let puzzle = Puzzle {
            theme: *Theme::ALL.iter().find(|known| known.key() == theme)?,
            target: target.parse().ok()?,
            rating: rating.parse().ok()?,
            rows: rows.split('/').map(str::to_owned).collect(),
            solution: moves.split('/').map(parse_move).collect::<Option<_>>()?,
        };
        puzzle.setup().validate().is_ok().then_some(puzzle)
    }
}

/// A puzzle is stored as its line of text.
impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Puzzle, D::Error> {
        Puzzle::parse(&String::deserialize(deserializer)?)
            .ok_or_else(|| de::Error::custom("this is not a puzzle"))
    }
}

fn parse_move(text: &str) -> Option<Placement> {
    let [letter, orientation, x, y, spin] = *text.split(',').collect::<Vec<_>>() else { return None };
    let piece = Tetromino::from_letter(letter.parse().ok()?)?;
    let spin = *[Spin::None, Spin::Mini, Spin::Full].get(spin.parse::<usize>().ok()?)?;
    Placement::from_corner(piece, orientation.parse().ok()?, x.parse().ok()?, y.parse().ok()?, spin)
}

/// A puzzle is written as one line: its theme, target, rating and rows, and for each move its letter, orientation,
/// column, row and spin.
impl fmt::Display for Puzzle {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let write = |it: &Placement| {
            format!("{},{},{},{},{}", it.piece().letter(), it.orientation(), it.x(), it.y(), it.spin() as u8)
        };
        let moves: Vec<_> = self.solution.iter().map(write).collect();
        write!(
            formatter,
            "{} {} {} {} {}",
            self.theme.key(),
            self.target,
            self.rating,
            self.rows.join("/"),
            moves.join("/")
        )
    }
}
