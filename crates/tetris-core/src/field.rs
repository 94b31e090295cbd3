//! What every rule set plays on: the board, the falling piece and the running totals.

use serde::{Deserialize, Serialize};

use crate::dealer::Dealer;
use crate::modern::Clear;
use crate::{Actions, Board, Config, Handling, Ms, Piece};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    Step,
    AllTheWay,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Phase {
    Playing,
    /// The game was lost.
    Over,
    /// The goal was reached.
    Done,
}

impl Phase {
    pub fn name(self) -> &'static str {
        ["playing", "over", "done"][self as usize]
    }
}

/// Something, other than a lock, that a player may want to hear or see happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Shift,
    Turn,
    Hold,
    GarbageRose,
    BoardWiped,
}

/// A set of cues. Unlike a list, it cannot grow while nobody takes them, so a tick never allocates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cues(u8);

impl Cues {
    pub fn has(self, cue: Cue) -> bool {
        self.0 >> cue as u8 & 1 == 1
    }

    pub(crate) fn add(&mut self, cue: Cue) {
        self.0 |= 1 << cue as u8;
    }
}

/// A piece that has locked, and the result of the lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lock {
    pub time: Ms,
    pub piece: Piece,
    /// Bit y is set if row y cleared.
    pub rows: u64,
    /// Outside the modern rules, only the clear's `lines` field is filled in.
    pub clear: Clear,
    /// How many more presses the piece took than it needed. Only the modern rules count them.
    pub faults: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Field {
    pub(crate) config: Config,
    pub(crate) board: Board,
    pub(crate) piece: Option<Piece>,
    pub(crate) dealer: Dealer,
    pub(crate) down: Actions,
    pub(crate) handling: Handling,
    pub(crate) phase: Phase,
    pub(crate) now: Ms,
    pub(crate) score: u64,
    pub(crate) lines: u32,
    pub(crate) level: u32,
    pub(crate) pieces: u32,
    pub(crate) last_lock: Option<Lock>,
    pub(crate) cues: Cues,
    /// Whether a piece has turned or appeared since the key repeat last checked.
    pub(crate) turned_or_appeared: bool,
}

impl Field {
    pub(crate) fn new(config: Config) -> Field {
        let setup = config.setup();
        Field {
            board: config.board().clone(),
            piece: None,
            dealer: Dealer::new(&config),
            down: Actions::default(),
            handling: setup.handling,
            phase: Phase::Playing,
            now: 0,
            score: 0,
            lines: 0,
            level: setup.points.as_ref().map_or(setup.level.unwrap_or(1), |table| table.level(0)),
            pieces: 0,
            last_lock: None,
            cues: Cues::default(),
            turned_or_appeared: false,
            config,
        }
    }

    pub(crate) fn deal(&mut self) -> Piece {
        self.dealer.deal(&self.config)
    }

    pub(crate) fn appear(&mut self, piece: Piece) {
        self.piece = Some(piece);
        self.turned_or_appeared = true;
    }

    pub(crate) fn appear_or_top_out(&mut self, piece: Piece) {
        if self.board.fits(&piece) { self.appear(piece) } else { self.end(Phase::Over) }
    }

    pub(crate) fn can_move(&self, dx: i32, dy: i32) -> bool {
        self.piece.as_ref().is_some_and(|piece| self.board.fits_moved(piece, dx, dy))
    }

    /// Moves the piece, and returns how far it went.
    fn slide(&mut self, dx: i32, dy: i32, reach: Reach) -> u32 {
        let Some(piece) = &mut self.piece else { return 0 };
        let steps = self.board.room(piece, dx, dy, if reach == Reach::Step { 1 } else { i32::MAX });
        piece.x += dx * steps;
        piece.y += dy * steps;
        steps as u32
    }

    pub(crate) fn shift(&mut self, direction: i32, reach: Reach) -> bool {
        let moved = self.slide(direction, 0, reach) > 0;
        if moved {
            self.cues.add(Cue::Shift);
        }
        moved
    }

    /// Moves the piece down, and returns how many rows it fell.
    pub(crate) fn fall(&mut self, reach: Reach) -> u32 {
        self.slide(0, -1, reach)
    }

    pub(crate) fn hard_drop(&mut self) -> u32 {
        self.fall(Reach::AllTheWay)
    }

    /// Turns the piece with no kicks, if it has another orientation and the cells are free.
    pub(crate) fn turn_in_place(&mut self, quarter_turns: u8) {
        let turned = self.piece.map(|piece| piece.turned(quarter_turns));
        if let Some(turned) =
            turned.filter(|piece| piece.shape().orientations() > 1 && self.board.fits(piece))
        {
            self.turn_to(turned);
        }
    }

    pub(crate) fn turn_to(&mut self, turned: Piece) {
        self.cues.add(Cue::Turn);
        self.appear(turned);
    }

    /// Makes the piece part of the stack, and counts it.
    pub(crate) fn place(&mut self) {
        let Some(piece) = self.piece.take() else { return };
        self.board.put(&piece);
        self.pieces += 1;
        self.last_lock = Some(Lock { time: self.now, piece, rows: 0, clear: Clear::default(), faults: 0 });
    }

    /// Removes the rows that the piece just placed has filled, and returns how many there were.
    pub(crate) fn clear_rows(&mut self) -> u32 {
        let rows = self.board.clear_full_rows();
        if let Some(lock) = &mut self.last_lock {
            lock.rows = rows;
            lock.clear.lines = rows.count_ones();
        }
        self.lines += rows.count_ones();
        rows.count_ones()
    }

    pub(crate) fn end(&mut self, phase: Phase) {
        self.phase = phase;
        self.piece = None;
    }
}
