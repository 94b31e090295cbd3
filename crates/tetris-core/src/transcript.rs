//! An imported game, kept as the results of its keys, since it was played by other rules of movement.

use std::sync::Arc;

use crate::modern::{HEIGHT, Modern, Spin, WIDTH};
use crate::{Error, Fault, Ms, Phase, Piece, Replay, Setup, Span};

/// A lock in an imported game, with the spin, attack and garbage that its own rules gave it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordedLock {
    orientation: u8,
    x: i32,
    y: i32,
    pub spin: Spin,
    /// The rows that the lock attacked with, before any of them cancelled garbage.
    pub attack: u32,
    pub sent: u32,
    /// The queued rows that the lock cancelled.
    pub cancelled: u32,
    /// The hole of each grey row that rose after the lock, in order. Each takes a row from the queue, if there is one.
    pub risen: Vec<u8>,
}

impl RecordedLock {
    /// Each coordinate of a piece's origin is at least this.
    pub(crate) const LEAST: i32 = -2;
    const ROWS: Span = Span::new(0, 50_000, 0);

    /// Makes a lock with no spin, attack or garbage. The piece must be of the kind that is then in play.
    pub fn new(piece: &Piece) -> RecordedLock {
        RecordedLock::at(piece.orientation(), piece.x, piece.y)
    }

    pub(crate) fn at(orientation: u8, x: i32, y: i32) -> RecordedLock {
        RecordedLock {
            orientation,
            x,
            y,
            spin: Spin::None,
            attack: 0,
            sent: 0,
            cancelled: 0,
            risen: Vec::new(),
        }
    }

    /// Returns the orientation, x and y of the piece.
    pub fn pose(&self) -> (u8, i32, i32) {
        (self.orientation, self.x, self.y)
    }

    fn is_possible(&self) -> bool {
        let is_near =
            |at, size: usize| (RecordedLock::LEAST..size as i32 - RecordedLock::LEAST).contains(&at);
        self.orientation < 4
            && is_near(self.x, WIDTH)
            && is_near(self.y, HEIGHT)
            && self.attack.max(self.sent).max(self.cancelled) <= RecordedLock::ROWS.max
            && self.risen.len() <= HEIGHT
            && self.risen.iter().all(|&hole| usize::from(hole) < WIDTH)
    }
}

/// How a console game stood after a part of its capture in which the placements could not be told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnreadPart {
    /// The stack from the floor up. Bit x of a row is set if that cell is taken.
    pub rows: Vec<u16>,
    /// The lines that were cleared meanwhile.
    pub lines: u16,
}

impl UnreadPart {
    pub(crate) const MOST_ROWS: usize = 20;

    fn is_possible(&self) -> bool {
        self.rows.len() <= UnreadPart::MOST_ROWS && self.rows.iter().all(|&row| row < (1 << WIDTH) - 1)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TranscriptEvent {
    Hold,
    /// Garbage joins the queue. Its hole matters only if the game is taken over before it rises.
    Receive {
        lines: u8,
        hole: u8,
    },
    /// The piece in play locks. The game is lost here if it does not fit.
    Lock(RecordedLock),
    /// The game ends. Nothing else ends a transcribed game: neither a high stack nor its mode's goal.
    End(Phase),
    /// From here on, the game takes keys, by our own rules.
    HandOver,
    /// Classic goes on from another board, without the next piece of the queue.
    Unread(UnreadPart),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TranscriptStep {
    pub time: Ms,
    pub event: TranscriptEvent,
}

/// The steps of an imported game, in time order. The pieces are those of the config's `queue`. In a modern
/// game, that should be whole bags.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transcript {
    steps: Arc<[TranscriptStep]>,
    /// What the game's own score gained at each step. This is empty if the score is not known.
    points: Arc<[u32]>,
}

impl Transcript {
    /// The most steps in a transcript, not counting a hand-over.
    pub const MAX_STEPS: usize = 4 * Setup::MAX_QUEUE;
    /// The points that one step may gain.
    pub const POINTS: Span = Span::new(0, 1_000_000_000, 0);

    pub fn new(steps: Vec<TranscriptStep>) -> Result<Transcript, Error> {
        if steps.iter().filter(|step| step.event != TranscriptEvent::HandOver).count() > Transcript::MAX_STEPS
        {
            return Err(Error::new(Fault::ReplayTooManyEvents, &[&Transcript::MAX_STEPS]));
        }
        if steps.last().is_some_and(|last| last.time > Replay::MAX_HOURS * 3_600_000) {
            return Err(Error::new(Fault::ReplayTooManyHours, &[&Replay::MAX_HOURS]));
        }
        let is_possible = |index: usize, step: &TranscriptStep| match &step.event {
            _ if steps.get(index + 1).is_some_and(|next| next.time < step.time) => false,
            TranscriptEvent::Hold => true,
            TranscriptEvent::Receive { lines, hole } => {
                Modern::GARBAGE_LINES.check("lines", (*lines).into()).is_ok() && usize::from(*hole) < WIDTH
            }
            TranscriptEvent::Lock(placed) => placed.is_possible(),
            TranscriptEvent::Unread(part) => part.is_possible(),
            TranscriptEvent::End(Phase::Playing) => false,
            TranscriptEvent::End(_) | TranscriptEvent::HandOver => index + 1 == steps.len(),
        };
        match steps.iter().enumerate().find(|&(index, step)| !is_possible(index, step)) {
            Some((index, _)) => Err(Error::new(Fault::ImpossibleStep, &[&(index + 1)])),
            None => Ok(Transcript { steps: steps.into(), points: Arc::default() }),
        }
    }

    /// Gives the game its own score, as the points that it gained at each step.
    pub fn with_points(self, points: Vec<u32>) -> Result<Transcript, Error> {
        let is_possible = |index| points.get(index).is_some_and(|&gain| gain <= Transcript::POINTS.max);
        match (0..self.steps.len().max(points.len()))
            .find(|&index| index >= self.steps.len() || !is_possible(index))
        {
            Some(index) => Err(Error::new(Fault::ImpossibleStep, &[&(index + 1)])),
            None => Ok(Transcript { points: points.into(), ..self }),
        }
    }

    pub fn steps(&self) -> &[TranscriptStep] {
        &self.steps
    }

    /// Whether the game carries its own score and level. If not, those of its state are only what our rules give
    /// for its clears, and should not be shown.
    pub fn has_score(&self) -> bool {
        !self.points.is_empty()
    }

    pub(crate) fn points(&self) -> &[u32] {
        &self.points
    }

    /// Returns the first `count` steps, followed by a hand-over at `time`.
    pub(crate) fn handed_over(&self, count: usize, time: Ms) -> Transcript {
        let last = TranscriptStep { time, event: TranscriptEvent::HandOver };
        let mut points = self.points.to_vec();
        points.truncate(count);
        if self.has_score() {
            points.push(0);
        }
        Transcript {
            steps: self.steps.iter().take(count).cloned().chain([last]).collect(),
            points: points.into(),
        }
    }
}
