//! A plain [`Setup`] is validated once, into a [`Config`] that is always legal.

mod departure;
pub(crate) mod queue;
mod shapes;
mod stack;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::departure::Departure;
pub use self::shapes::{OwnShapes, ShapeSetup};

use crate::layout::{Deal, Layout};
use crate::modern::{self, Kicks, PointTable, Scoring};
use crate::{Action, Board, Error, Fault, Handling, Kind, Mode, Param, RuleSet, Shape, Span, Transcript};
use crate::{TranscriptEvent, TranscriptStep, classic, mode, original, pivot};

/// A direction that was already down when the game began.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Held {
    pub action: Action,
    pub ms: u32,
}

impl Held {
    pub const MS: Span = Span::new(0, 10_000, 0);

    /// The error for a held action that is not one of the two directions.
    pub fn action_error() -> Error {
        Error::new(Fault::NotOneOf, &[&"held.action", &"left, right"])
    }

    fn check(self) -> Result<Held, Error> {
        self.action.direction().ok_or_else(Held::action_error)?;
        Held::MS.check("held.ms", self.ms)?;
        Ok(self)
    }
}

/// A game as someone asked for it. Fields that the mode has no use for are ignored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub mode: Mode,
    pub seed: u32,
    /// Letters dealt before the randomiser begins.
    pub queue: String,
    /// The starting stack, top to bottom.
    pub board: Vec<String>,
    pub level: Option<u32>,
    pub goal: Option<u32>,
    /// In Classic, the lines that count as cleared already.
    pub lines: Option<u32>,
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub shapes: Option<OwnShapes>,
    pub handling: Handling,
    pub held: Option<Held>,
    pub kicks: Kicks,
    pub hold: Option<char>,
    /// The number of hard clears in a row before the first piece. The standard scoring only asks whether the next one is
    /// back to back, so there a longer streak counts as 1.
    pub streak: u32,
    pub combo: Option<u32>,
    pub scoring: Scoring,
    /// With a rate, Dig's rows are not topped up. Instead, this many arrive as garbage each minute.
    pub rate: Option<u32>,
    /// An imported game follows its transcript, and takes no input until the transcript hands over to the player.
    pub transcript: Option<Transcript>,
    /// Another game's points and levels, in place of the mode's own.
    pub points: Option<PointTable>,
}

impl Setup {
    pub const MAX_QUEUE: usize = 10_000;
    pub const MAX_SHAPES: usize = 25;
    pub const STREAK: Span = mode::STREAK;
    pub const RATE: Span = mode::RATE;

    pub fn new(mode: Mode, seed: u32) -> Setup {
        Setup {
            mode,
            seed,
            queue: String::new(),
            board: Vec::new(),
            level: None,
            goal: None,
            lines: None,
            width: None,
            height: None,
            shapes: None,
            handling: Handling::default(),
            held: None,
            kicks: Kicks::default(),
            hold: None,
            streak: 0,
            combo: None,
            scoring: Scoring::STANDARD,
            rate: None,
            transcript: None,
            points: None,
        }
    }

    pub fn validate(&self) -> Result<Config, Error> {
        let mut setup = self.with_used_fields()?;
        let layout = layout(setup.mode.rule_set());
        let own = setup.shapes.clone();
        let shapes = own.as_ref().map_or(layout.shapes, OwnShapes::shapes);
        let script = queue::parse(&self.queue, shapes, layout.deals_orientations())?;
        setup.queue = queue::write(&script, shapes);
        let size = |chosen: Option<u32>, fixed| chosen.map_or(fixed, |size| size as usize);
        let (width, height) = (size(setup.width, layout.width), size(setup.height, layout.height));
        let mut board = Board::new(width, height + layout.hidden_rows, layout.open_top);
        stack::fill(&mut board, &self.board, shapes)?;
        setup.board = board.rows();
        let hold = setup.hold.map(|letter| find_shape("hold", letter, shapes)).transpose()?;
        setup.hold = hold.map(|index| shapes[index].kind().letter());
        let hold = hold.map(|index| shapes[index]);
        Ok(Config(Arc::new(Checked { setup, layout, script, board, hold })))
    }

    /// Returns a copy with only the simple fields that the mode reads, checked and with defaults filled in.
    fn with_used_fields(&self) -> Result<Setup, Error> {
        let mode = self.mode;
        let number = |field, param, value: Option<u32>| {
            mode.span(param).map(|span| span.check(field, value.unwrap_or(span.default))).transpose()
        };
        let scoring = if mode.uses(Param::Scoring) { self.scoring } else { Scoring::STANDARD };
        let streak = number("streak", Param::Streak, Some(self.streak))?.unwrap_or(0);
        let transcript = self.transcript.clone().filter(|_| mode.uses(Param::Transcript));
        let points = self.points.clone().filter(|_| mode.uses(Param::Points));
        if let Some(table) = &points {
            Span::new(0, PointTable::MAX_LEVELS as u32, 0).check("levels", table.levels.len() as u32)?;
        }
        // A game that follows a transcript takes no keys, so none can be down.
        let held = self.held.filter(|_| mode.uses(Param::Held) && transcript.is_none());
        Ok(Setup {
            // Dig with no rate is topped up instead, so the span's default is not filled in.
            rate: number("rate", Param::Rate, self.rate)?.filter(|_| self.rate.is_some()),
            level: number("level", Param::Level, self.level)?,
            // Classic has no goal unless one is asked for.
            goal: number("goal", Param::Goal, self.goal)?.filter(|&goal| goal > 0 || mode != Mode::Classic),
            lines: number("lines", Param::Lines, self.lines)?.filter(|_| self.lines.is_some()),
            width: number("width", Param::Width, self.width)?,
            height: number("height", Param::Height, self.height)?,
            combo: number("combo", Param::Combo, self.combo)?,
            shapes: self.shapes.clone().filter(|_| mode.uses(Param::Shapes)),
            handling: if mode.uses(Param::Handling) { self.handling.check()? } else { Handling::default() },
            held: held.map(Held::check).transpose()?,
            kicks: if mode.uses(Param::Kicks) { self.kicks } else { Kicks::default() },
            hold: self.hold.filter(|_| mode.uses(Param::Hold)),
            streak: if scoring == Scoring::STANDARD { streak.min(1) } else { streak },
            scoring,
            transcript,
            points,
            ..Setup::new(mode, self.seed)
        })
    }
}

fn layout(rule_set: RuleSet) -> &'static Layout {
    match rule_set {
        RuleSet::Original => &original::LAYOUT,
        RuleSet::Pivot => &pivot::LAYOUT,
        RuleSet::Modern => &modern::LAYOUT,
        RuleSet::Classic => &classic::LAYOUT,
    }
}

fn letters(shapes: &[Shape]) -> String {
    shapes.iter().map(|shape| shape.kind().letter()).collect()
}

fn find_shape(field: &str, letter: char, shapes: &[Shape]) -> Result<usize, Error> {
    let found = shapes.iter().position(|shape| Some(shape.kind()) == Kind::from_letter(letter));
    found.ok_or_else(|| Error::new(Fault::UnknownLetter, &[&field, &letter, &letters(shapes)]))
}

/// A legal game setup. Cloning one is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Config(Arc<Checked>);

#[derive(Debug, PartialEq, Eq)]
struct Checked {
    setup: Setup,
    layout: &'static Layout,

    script: Vec<Deal>,
    board: Board,
    hold: Option<Shape>,
}

impl Config {
    /// Returns the normalised setup: defaults are filled in, unused fields are empty and letters are in upper case.
    pub fn setup(&self) -> &Setup {
        &self.0.setup
    }

    pub fn mode(&self) -> Mode {
        self.0.setup.mode
    }

    /// Whether the game's score and level are its own. They are, unless it was imported without them.
    pub fn has_score(&self) -> bool {
        self.setup().transcript.as_ref().is_none_or(Transcript::has_score)
    }

    pub fn shapes(&self) -> &[Shape] {
        self.0.setup.shapes.as_ref().map_or(self.0.layout.shapes, OwnShapes::shapes)
    }

    /// The number of rows in view.
    pub fn height(&self) -> usize {
        self.0.board.height() - self.0.layout.hidden_rows
    }

    /// The board as the game starts with it.
    pub fn board(&self) -> &Board {
        &self.0.board
    }

    /// How many next pieces are shown.
    pub fn previews(&self) -> usize {
        self.0.layout.previews
    }

    /// The steps of the game's transcript, if it has one.
    pub fn steps(&self) -> &[TranscriptStep] {
        self.setup().transcript.as_ref().map_or(&[], Transcript::steps)
    }

    /// How many parts of the capture that the game came from could not be read.
    pub fn unread_parts(&self) -> usize {
        self.steps().iter().filter(|step| matches!(step.event, TranscriptEvent::Unread(_))).count()
    }

    /// What an imported game's own score gained at one of those steps, if that is known.
    pub(crate) fn points_at(&self, step: usize) -> Option<u32> {
        self.setup().transcript.as_ref()?.points().get(step).copied()
    }

    pub(crate) fn layout(&self) -> &'static Layout {
        self.0.layout
    }

    pub(crate) fn script(&self) -> &[Deal] {
        &self.0.script
    }

    pub(crate) fn hold(&self) -> Option<Shape> {
        self.0.hold
    }
}
