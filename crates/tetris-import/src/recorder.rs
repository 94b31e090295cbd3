//! What the TETR.IO and Jstris engines share: a board, a queue and a hold, with all that happens recorded.

use tetris_core::modern::{Chain, LockResult, PointTable, Scoring, Spin, Tetromino, empty_board};
use tetris_core::{
    Board, Game, Ms, Phase, Piece, RecordedLock, Replay, Setup, Transcript, TranscriptEvent, TranscriptStep,
};

use crate::score::Score;
use crate::{Fault, Refusal};

pub type Bag = [Tetromino; 7];

const PREVIEWS: usize = 5;
/// The earliest time of a step. A new game has already played what happens at 0 ms, so that could not be
/// watched or reviewed.
const EARLIEST: Ms = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub pieces: u32,
    pub lines: u32,
    pub attack: u32,
}

pub struct Recorder {
    board: Board,
    first_board: Vec<String>,
    next_bag: Box<dyn FnMut() -> Bag>,
    /// The pieces of every bag that has been drawn, whether or not they have been dealt.
    queue: Vec<Tetromino>,
    dealt: usize,
    held: Option<Tetromino>,
    steps: Vec<TranscriptStep>,
    totals: Totals,
    pub score: Score,
}

impl Recorder {
    pub fn new(first_bag: Bag, next_bag: impl FnMut() -> Bag + 'static, points: PointTable) -> Recorder {
        Recorder {
            board: empty_board(),
            first_board: Vec::new(),
            next_bag: Box::new(next_bag),
            queue: first_bag.into(),
            dealt: 0,
            held: None,
            steps: Vec::new(),
            totals: Totals::default(),
            score: Score::new(points),
        }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn totals(&self) -> Totals {
        self.totals
    }

    /// Refuses a game that has outgrown a replay.
    pub fn check_length(&self) -> Result<(), Refusal> {
        let has_room = self.queue.len() <= Setup::MAX_QUEUE && self.steps.len() < Transcript::MAX_STEPS;
        if has_room { Ok(()) } else { Err(Fault::TooLong.into()) }
    }

    pub fn deal(&mut self) -> Tetromino {
        self.dealt += 1;
        if self.queue.len() < self.dealt + PREVIEWS {
            self.queue.extend((self.next_bag)());
        }
        self.queue[self.dealt - 1]
    }

    /// Holds `piece`, and returns the piece that comes into play instead.
    pub fn hold(&mut self, time: Ms, piece: Tetromino) -> Tetromino {
        self.write(time, TranscriptEvent::Hold);
        self.held.replace(piece).unwrap_or_else(|| self.deal())
    }

    /// Adds the piece to the stack and clears lines. [`Recorder::lock`] must follow.
    pub fn put(&mut self, piece: &Piece, spin: Spin) -> LockResult {
        self.board.put(piece);
        if self.board.full_rows() == 0 {
            return LockResult { spin, ..LockResult::default() };
        }
        let grey_rows = self.board.grey_rows();
        let lines = self.board.clear_full_rows().count_ones();
        self.totals.lines += lines;
        let (perfect, cleared_grey) = (self.board.stack_height() == 0, self.board.grey_rows() < grey_rows);
        LockResult { lines, spin, perfect, cleared_grey }
    }

    /// Counts and writes the piece that was just put, with the chain that it left behind.
    pub fn lock(&mut self, time: Ms, placed: RecordedLock, result: LockResult, after: Chain) {
        self.score.add_lock(result, after, self.totals.lines);
        self.totals.pieces += 1;
        self.totals.attack = self.totals.attack.saturating_add(placed.attack);
        self.write(time, TranscriptEvent::Lock(placed));
    }

    /// Raises a grey row as a part of the latest lock, or of the starting board. A transcript has no later moment for
    /// it, and the next piece locks on the same board either way.
    pub fn raise(&mut self, hole: u8) {
        self.board.push_grey_row(hole.into());
        let latest_lock = self.steps.iter_mut().rev().find_map(|step| match &mut step.event {
            TranscriptEvent::Lock(placed) => Some(placed),
            _ => None,
        });
        match latest_lock {
            Some(placed) => placed.risen.push(hole),
            None => self.first_board = self.board.rows(),
        }
    }

    /// Queues garbage, and returns the index of its step for [`Recorder::reveal_hole`].
    pub fn receive(&mut self, time: Ms, lines: u8, hole: u8) -> usize {
        self.write(time, TranscriptEvent::Receive { lines, hole });
        self.steps.len() - 1
    }

    /// Fills in the hole of garbage that was received before its hole was drawn.
    pub fn reveal_hole(&mut self, mark: usize, drawn: u8) {
        if let Some(TranscriptStep { event: TranscriptEvent::Receive { hole, .. }, .. }) =
            self.steps.get_mut(mark)
        {
            *hole = drawn;
        }
    }

    fn write(&mut self, time: Ms, event: TranscriptEvent) {
        self.steps.push(TranscriptStep { time: time.max(EARLIEST), event });
        self.score.mark_step();
    }

    /// Returns the game as a replay, which stops at `time` in this phase. A step that came later is moved to then.
    pub fn finish(
        mut self,
        setup: Setup,
        scoring: Scoring,
        time: Ms,
        phase: Phase,
    ) -> Result<Replay, Refusal> {
        self.check_length()?;
        if phase != Phase::Playing {
            self.write(time, TranscriptEvent::End(phase));
        }
        let time = time.max(EARLIEST);
        self.steps.iter_mut().for_each(|step| step.time = step.time.min(time));
        let queue = self.queue.iter().map(|piece| piece.letter()).collect();
        let transcript = Transcript::new(self.steps).and_then(|steps| steps.with_points(self.score.gains()));
        let (transcript, points) = (Some(transcript.map_err(|_| Fault::TooLong)?), Some(self.score.table));
        let config =
            Setup { queue, board: self.first_board, scoring, transcript, points, ..setup }.validate();
        let mut game = Game::new(config.map_err(|_| Fault::BoardDiffers)?);
        game.tick(time);
        // What the player will be shown is the core's reading of the steps, so that is what must be right.
        let is_faithful = game.state().pieces() == self.totals.pieces && *game.state().board() == self.board;
        if is_faithful { Ok(game.replay().clone()) } else { Err(Fault::BoardDiffers.into()) }
    }
}
