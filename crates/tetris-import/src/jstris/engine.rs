//! A Jstris game. Its replay has every step and fall, so no handling or gravity is needed.

use tetris_core::modern::{
    Chain, ComboBonus, Kicks, LockResult, Multiplier, PointTable, Scoring, Spin, Tetromino, Turn,
    VISIBLE_HEIGHT, WIDTH,
};
use tetris_core::{Ms, Piece, RecordedLock};

use super::actions::Action;
use super::header::Header;
use super::random::Random;
use crate::recorder::Recorder;
use crate::{Fault, Refusal, score};

const ENTRY: (i32, i32) = (4, 19);
/// Jstris keeps one row above those in view, and forgets any cell above that.
const KEPT_ROWS: usize = VISIBLE_HEIGHT + 1;
const COMBO_ROWS: [u8; 13] = [0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
/// A mini of two or three lines scores as a full spin, and there are no levels.
const POINTS: PointTable = PointTable {
    clears: [[0, 100, 300, 500, 800], [100, 200, 1200, 1600, 0], [400, 800, 1200, 1600, 0]],
    perfect: 3000,
    levels: Vec::new(),
};

pub struct Engine {
    pub recorder: Recorder,
    pub grey_rows_cleared: u32,
    kind: Tetromino,
    piece: Piece,
    has_just_turned: bool,
    can_hold: bool,
    is_soft_dropping: bool,
    soft_drop_rows: u32,
    chain: Chain,
}

impl Engine {
    pub fn new(header: &Header) -> Engine {
        let mut random = Random::new(&header.seed);
        let mut recorder = Recorder::new(header.adjust_first_bag(random.bag()), move || random.bag(), POINTS);
        let kind = recorder.deal();
        Engine {
            recorder,
            grey_rows_cleared: 0,
            kind,
            piece: kind.piece(0, ENTRY.0, ENTRY.1),
            has_just_turned: false,
            can_hold: true,
            is_soft_dropping: false,
            soft_drop_rows: header.soft_drop_rows,
            chain: Chain::default(),
        }
    }

    pub fn act(&mut self, time: Ms, action: Action) -> Result<(), Refusal> {
        match action {
            Action::Step(direction) => _ = self.travel(direction, 0, 1),
            Action::Slide(direction) => _ = self.travel(direction, 0, u32::MAX),
            Action::Fall if self.is_soft_dropping => self.drop(self.soft_drop_rows, score::SOFT_DROP),
            Action::Fall => _ = self.travel(0, -1, 1),
            Action::SoftDrop => self.is_soft_dropping ^= true,
            Action::Turn(quarter_turns) => self.turn(quarter_turns),
            Action::Hold if self.can_hold => {
                self.can_hold = false;
                let kind = self.recorder.hold(time, self.kind);
                self.bring_in(kind);
            }
            Action::HardDrop => self.lock(time)?,
            Action::Garbage { rows, hole } => self.raise(rows, hole)?,
            Action::Hold | Action::Nothing => {}
        }
        self.recorder.check_length()
    }

    /// Nothing above the rows in view is in a piece's way.
    fn fits(&self, piece: &Piece) -> bool {
        let is_open = |x, y| y >= VISIBLE_HEIGHT as i32 && (0..WIDTH as i32).contains(&x);
        piece.cells().all(|(x, y)| is_open(x, y) || self.recorder.board().is_free(x, y))
    }

    /// Moves the piece by up to `most` steps, and returns how many it made.
    fn travel(&mut self, dx: i32, dy: i32, most: u32) -> u32 {
        for made in 0..most {
            let moved = self.piece.moved(dx, dy);
            if !self.fits(&moved) {
                return made;
            }
            (self.piece, self.has_just_turned) = (moved, false);
        }
        most
    }

    fn drop(&mut self, most_rows: u32, points_a_row: u32) {
        let rows = self.travel(0, -1, most_rows);
        self.recorder.score.add(rows * points_a_row);
    }

    fn turn(&mut self, quarter_turns: u8) {
        // A half turn has only one kick, which is the first in our SRS+ table.
        let (kicks, tried) = if quarter_turns == 2 { (Kicks::SrsPlus, 2) } else { (Kicks::Srs, usize::MAX) };
        let offsets = kicks.offsets(self.kind, self.piece.orientation(), quarter_turns).iter().take(tried);
        let turned = self.piece.turned(quarter_turns);
        if let Some(piece) = offsets.map(|&(x, y)| turned.moved(x.into(), y.into())).find(|it| self.fits(it))
        {
            (self.piece, self.has_just_turned) = (piece, true);
        }
    }

    fn lock(&mut self, time: Ms) -> Result<(), Refusal> {
        self.drop(u32::MAX, score::HARD_DROP);
        let (piece, board) = (self.piece, self.recorder.board());
        if !board.fits(&piece) || piece.cells().any(|(_, y)| y >= KEPT_ROWS as i32) {
            return Err(Fault::AboveTheTop.into());
        }
        let spin =
            if self.has_just_turned { Turn { piece, used_last_kick: false }.spin(board) } else { Spin::None };
        let grey_rows = board.grey_rows();
        let result = self.recorder.put(&piece, spin);
        self.grey_rows_cleared += grey_rows - self.recorder.board().grey_rows();
        let mut placed = RecordedLock::new(&piece);
        let attack = attack(&mut self.chain, result);
        (placed.spin, placed.attack, placed.sent) = (spin, attack, attack);
        self.recorder.lock(time, placed, result, self.chain);
        self.can_hold = true;
        let kind = self.recorder.deal();
        self.bring_in(kind);
        Ok(())
    }

    fn bring_in(&mut self, kind: Tetromino) {
        (self.kind, self.piece, self.has_just_turned) = (kind, kind.piece(0, ENTRY.0, ENTRY.1), false);
        self.lift_clear();
    }

    fn raise(&mut self, rows: u32, hole: u8) -> Result<(), Refusal> {
        if self.recorder.board().stack_height() + rows as usize > KEPT_ROWS {
            return Err(Fault::AboveTheTop.into());
        }
        (0..rows).for_each(|_| self.recorder.raise(hole));
        self.lift_clear();
        Ok(())
    }

    fn lift_clear(&mut self) {
        while !self.fits(&self.piece) {
            self.piece.y += 1;
        }
    }
}

fn attack(chain: &mut Chain, result: LockResult) -> u32 {
    let mut scoring = Scoring::STANDARD;
    scoring.combo_bonus = ComboBonus::Added(COMBO_ROWS);
    scoring.lines[Spin::Mini as usize] = [0, 4, 6, 4];
    let for_combo = u32::from(COMBO_ROWS[(chain.combo as usize).min(COMBO_ROWS.len() - 1)]);
    let attack = scoring.attack(chain, result, Multiplier::ONE);
    // A perfect clear and a mini single get nothing for their lines or for the streak.
    let is_bare = result.perfect || (result.spin, result.lines) == (Spin::Mini, 1);
    if is_bare { attack.perfect + for_combo } else { attack.total() }
}
