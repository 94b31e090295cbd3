//! The piece in play: how it moves, and when it must lock.

use tetris_core::modern::{HEIGHT, Kicks, Spin, Tetromino, Turn};
use tetris_core::{Board, Piece};

use super::spins::SpinRule;

const ENTRY_COLUMN: i32 = 4;
const TOP: f64 = HEIGHT as f64;
const ENTRY_HEIGHT: f64 = TOP - 17.96;
/// After this many turns beyond the limit of moves, a piece is pushed down ever harder.
const SPARE_TURNS: u32 = 15;
const MAX_TURNS_COUNTED: u32 = 63;
const FORCED_FALL: f64 = 20.0;

#[derive(Clone, Copy)]
pub struct Movement {
    pub kicks: Kicks,
    pub spins: SpinRule,
    /// How many frames a piece may rest before it locks.
    pub lock_delay: f64,
    /// How many moves may restart the lock delay, counted since the piece last reached a new depth.
    pub move_limit: Option<u32>,
    pub rounds_heights: bool,
}

pub struct Falling {
    rules: Movement,
    pub kind: Tetromino,
    pub piece: Piece,
    pub spin: Spin,
    pub has_hit_wall: bool,
    /// The height of the row above the piece's origin, plus the part of a row that the piece has yet to fall.
    height: f64,
    lowest: f64,
    rested: f64,
    moves_here: u32,
    turns_here: u32,
    turns: u32,
    is_forced: bool,
}

impl Falling {
    pub fn new(kind: Tetromino, rules: Movement) -> Falling {
        Falling {
            rules,
            kind,
            piece: kind.piece(0, ENTRY_COLUMN, origin_row(ENTRY_HEIGHT)),
            spin: Spin::None,
            has_hit_wall: false,
            height: ENTRY_HEIGHT,
            lowest: ENTRY_HEIGHT.floor(),
            rested: 0.0,
            moves_here: 0,
            turns_here: 0,
            turns: 0,
            is_forced: false,
        }
    }

    /// Lifts the piece until it fits, or is off the board.
    pub fn lift_clear(&mut self, board: &Board) {
        while !board.fits(&self.piece) && self.height < TOP {
            self.set_height(self.height + 1.0);
            self.lowest += 1.0;
        }
    }

    /// Lifts the piece by a row if the stack has risen into it. Returns whether it then fits.
    pub fn ride_up(&mut self, board: &Board) -> bool {
        if !board.fits(&self.piece) {
            self.set_height(self.height + 1.0);
        }
        board.fits(&self.piece)
    }

    pub fn shift(&mut self, board: &Board, direction: i32) -> bool {
        self.has_hit_wall = !board.fits(&self.piece.moved(direction, 0));
        if !self.has_hit_wall {
            self.piece.x += direction;
            self.moves_here += 1;
        }
        !self.has_hit_wall
    }

    /// Starts the lock delay again after a move, while there are moves left.
    pub fn restart_delay(&mut self) {
        if !self.is_out_of_moves() {
            self.rested = 0.0;
        }
    }

    pub fn turn(&mut self, board: &Board, quarter_turns: u8) -> bool {
        // An O turns too, though nothing shows it.
        let turned = match self.kind {
            Tetromino::O => Some(self.piece),
            _ => self.rules.kicks.turn(board, &self.piece, quarter_turns).map(|turn| turn.piece),
        };
        let Some(piece) = turned else { return false };
        let (dx, dy) = (piece.x - self.piece.x, piece.y - self.piece.y);
        self.piece = piece;
        if (dx, dy) != (0, 0) {
            // A kick puts the piece near the top of its row, unless it has been turned for too long.
            let from = if self.excess(self.turns) > 0 { self.height } else { self.height.ceil() - 0.1 };
            self.set_height(from + f64::from(dy));
        }
        self.moves_here += 1;
        self.turns_here = MAX_TURNS_COUNTED.min(self.turns_here + 1);
        self.turns += 1;
        // Only the long kick downward makes any spin a full one.
        self.spin = self.rules.spins.spin(&Turn { piece, used_last_kick: dx != 0 && dy == -2 }, board);
        self.restart_delay();
        true
    }

    pub fn drop_to_floor(&mut self, board: &Board) {
        while self.sink(board, 1.0) {}
    }

    /// Lets the piece fall by `rows` in the time of `frames`. Returns whether the piece locks.
    pub fn fall(&mut self, board: &Board, mut rows: f64, frames: f64) -> bool {
        if self.is_out_of_moves() && !board.fits(&self.piece.moved(0, -1)) {
            (rows, self.is_forced) = (FORCED_FALL, true);
        }
        rows += 0.5 * frames * f64::from(self.excess(self.turns_here));
        while rows > 0.0 {
            let step = rows.min(1.0);
            if !self.sink(board, step) {
                self.rested += frames;
                return self.rested > self.rules.lock_delay || self.is_forced || self.is_out_of_moves();
            }
            rows -= step;
        }
        false
    }

    /// Lowers the piece by a row at most.
    fn sink(&mut self, board: &Board, rows: f64) -> bool {
        let height = self.height_after(rows);
        let fits_at = |row| board.fits(&self.piece.moved(0, row - self.piece.y));
        if !fits_at(self.piece.y - 1) || !fits_at(origin_row(height)) {
            return false;
        }
        self.set_height(height);
        self.spin = Spin::None;
        if height < self.lowest {
            (self.lowest, self.moves_here, self.turns_here) = (height.floor(), 0, 0);
        }
        true
    }

    /// A height is never on the line between two rows. Older versions measure it from the top and cut it short, so
    /// that a piece may reach a row one frame late.
    fn height_after(&self, rows: f64) -> f64 {
        let (height, nudge) = match self.rules.rounds_heights {
            true => ((1e6 * (self.height - rows)).round() / 1e6, 1e-6),
            false => (TOP - ((1e13 * (TOP - self.height)).floor() / 1e13 + rows), 1e-5),
        };
        if height.fract() == 0.0 { height - nudge } else { height }
    }

    fn set_height(&mut self, height: f64) {
        (self.height, self.piece.y) = (height, origin_row(height));
    }

    fn is_out_of_moves(&self) -> bool {
        self.rules.move_limit.is_some_and(|limit| self.moves_here >= limit)
    }

    fn excess(&self, turns: u32) -> u32 {
        self.rules.move_limit.map_or(0, |limit| turns.saturating_sub(limit + SPARE_TURNS))
    }
}

fn origin_row(height: f64) -> i32 {
    height.floor() as i32 - 1
}
