//! Classic: the 1989 console rules, frame by frame.

use crate::field::{Field, Reach};
use crate::layout::{Layout, Randomiser};
use crate::rules::{Moment, Rules, Stage};
use crate::{Action, Actions, Board, Kind, Ms, Phase, Shape};

/// The console shows 60.0988 frames a second, which is `FRAMES` frames in `PER_MS` milliseconds.
const FRAMES: u64 = 600_988;
const PER_MS: u64 = 10_000_000;

const SPAWN: (i32, i32) = (5, 19);
const FIRST_DROP_FRAME: u32 = 97;
const FULL_CHARGE: u32 = 16;
const CHARGE_AFTER_REPEAT: u32 = 10;
const CLEAR_FRAMES: u32 = 18;
const POINTS: [u64; 5] = [0, 40, 100, 300, 1200];
const I: Kind = Kind::named('I');

pub(crate) static LAYOUT: Layout = Layout {
    width: 10,
    height: 20,
    hidden_rows: 0,
    open_top: true,
    shapes: &[
        Shape::pivoting(Kind::named('T'), &[(-1, 0), (0, 0), (1, 0), (0, -1)]),
        Shape::pivoting(Kind::named('J'), &[(-1, 0), (0, 0), (1, 0), (1, -1)]),
        Shape::pivoting(Kind::named('L'), &[(-1, 0), (0, 0), (1, 0), (-1, -1)]),
        Shape::listed(
            Kind::named('S'),
            &[&[(0, 0), (1, 0), (-1, -1), (0, -1)], &[(0, 1), (0, 0), (1, 0), (1, -1)]],
        ),
        Shape::listed(
            Kind::named('Z'),
            &[&[(-1, 0), (0, 0), (0, -1), (1, -1)], &[(1, 1), (0, 0), (1, 0), (0, -1)]],
        ),
        Shape::listed(I, &[&[(-2, 0), (-1, 0), (0, 0), (1, 0)], &[(0, 2), (0, 1), (0, 0), (0, -1)]]),
        Shape::listed(Kind::named('O'), &[&[(-1, 0), (0, 0), (-1, -1), (0, -1)]]),
    ],
    randomiser: Randomiser::Reroll,
    previews: 1,
};

fn frames_a_row(level: u32) -> u32 {
    match level {
        0..=8 => 48 - 5 * level,
        9 => 6,
        10..=12 => 5,
        13..=15 => 4,
        16..=18 => 3,
        19..=28 => 2,
        _ => 1,
    }
}

fn level_after(start: u32, lines: u32) -> u32 {
    let first_rise = (10 * start + 10).min((10 * start).saturating_sub(50).max(100));
    start + lines.checked_sub(first_rise).map_or(0, |beyond| 1 + beyond / 10)
}

/// Returns the number of frames between a lock with the piece's centre at `y` and the next piece.
fn entry_delay(y: i32) -> u32 {
    10 + 2 * ((y as u32 + 2) / 4).min(4)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct SoftDrop {
    next_frame: u32,
    rows: u64,
}

/// What the Classic rules keep beside the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Classic {
    /// The actions that were pressed since the last frame.
    pressed: Actions,
    charge: u32,
    soft_drop: Option<SoftDrop>,
    /// The frame in which the piece appeared or last dropped. Between pieces, it is the frame of the lock.
    dropped: u32,
    first_drop: u32,
    /// Between pieces, this is the frame in which the next piece appears.
    entry: u32,
    before_clear: Board,
    quad_lines: u32,
    drought: u32,
}

impl Classic {
    pub(crate) fn new(field: &Field) -> Classic {
        Classic {
            pressed: Actions::default(),
            charge: 0,
            soft_drop: None,
            dropped: 0,
            first_drop: FIRST_DROP_FRAME,
            entry: 0,
            before_clear: field.board.clone(),
            quad_lines: 0,
            drought: 0,
        }
    }

    /// The lines that were cleared by quads.
    pub fn quad_lines(&self) -> u32 {
        self.quad_lines
    }

    /// The pieces that have appeared since the last I.
    pub fn drought(&self) -> u32 {
        self.drought
    }

    /// While rows are being erased, returns the board that still has them, and how many columns on each side of
    /// the centre are gone.
    pub fn erasing(&self, time: Ms) -> Option<(&Board, u32)> {
        let frames = Classic::frame_at(time).saturating_sub(self.dropped);
        let is_erasing =
            self.entry > self.dropped && frames < CLEAR_FRAMES && self.before_clear.full_rows() != 0;
        is_erasing.then_some((&self.before_clear, 1 + frames * 5 / CLEAR_FRAMES))
    }

    pub(crate) fn frame_at(time: Ms) -> u32 {
        (u64::from(time) * FRAMES / PER_MS) as u32
    }

    fn gravity_frame(&self, field: &Field) -> u32 {
        (self.dropped + frames_a_row(field.level)).max(self.first_drop)
    }

    fn shift_by_charge(&mut self, field: &mut Field, pressed: Actions, down: Actions) {
        let Some(direction) = down.iter().filter_map(Action::direction).max() else { return };
        if has_direction(pressed) {
            self.charge = 0;
        } else {
            self.charge += 1;
            if self.charge < FULL_CHARGE {
                return;
            }
            self.charge = CHARGE_AFTER_REPEAT;
        }
        if !field.shift(direction, Reach::Step) {
            self.charge = FULL_CHARGE;
        }
    }

    fn track_soft_drop(&mut self, frame: u32, pressed: Actions, down: Actions) {
        if pressed.has(Action::SoftDrop) {
            self.first_drop = 0;
            self.soft_drop = Some(SoftDrop { next_frame: frame + 2, rows: 0 });
        }
        if !down.has(Action::SoftDrop) || has_direction(down) {
            self.soft_drop = None;
        }
    }

    fn drop_a_row(&mut self, field: &mut Field, frame: u32) {
        let gravity_is_due = frame >= self.gravity_frame(field);
        let soft_drop = self.soft_drop.as_mut().filter(|soft_drop| soft_drop.next_frame == frame);
        if soft_drop.is_none() && !gravity_is_due {
            return;
        }
        self.dropped = frame;
        if field.fall(Reach::Step) == 0 {
            let points = soft_drop.map_or(0, |soft_drop| soft_drop.rows);
            self.lock(field, frame, points);
        } else if let Some(soft_drop) = soft_drop {
            soft_drop.next_frame += 2;
            soft_drop.rows += 1;
        }
    }

    fn lock(&mut self, field: &mut Field, frame: u32, soft_drop_points: u64) {
        let Some(piece) = field.piece.filter(|piece| field.board.fits(piece)) else {
            return field.end(Phase::Over);
        };
        field.place();
        self.before_clear.clone_from(&field.board);
        let lines = field.clear_rows();
        field.level = level_after(field.config.setup().level.unwrap_or(0), field.lines);
        field.score += POINTS[lines as usize] * u64::from(field.level + 1) + soft_drop_points;
        self.quad_lines += if lines == 4 { 4 } else { 0 };
        self.soft_drop = None;
        self.entry = frame + entry_delay(piece.y) + if lines > 0 { CLEAR_FRAMES } else { 0 };
    }
}

fn has_direction(actions: Actions) -> bool {
    actions.has(Action::Left) || actions.has(Action::Right)
}

impl Rules for Classic {
    fn spawn(&mut self, field: &mut Field) {
        let piece = field.deal().moved(SPAWN.0, SPAWN.1);
        self.drought = if piece.kind() == I { 0 } else { self.drought + 1 };
        self.dropped = Classic::frame_at(field.now);
        field.appear(piece);
    }

    /// Frames in which nothing can happen are skipped.
    fn due(&self, field: &Field) -> Option<Moment> {
        let next = Classic::frame_at(field.now) + 1;
        let frame = if field.piece.is_none() {
            self.entry
        } else if self.pressed.union(field.down).is_empty() && self.soft_drop.is_none() {
            self.gravity_frame(field).max(next)
        } else {
            next
        };
        Some(((u64::from(frame) * PER_MS).div_ceil(FRAMES) as Ms, Stage::Gravity))
    }

    fn happen(&mut self, field: &mut Field, _stage: Stage) {
        let pressed = std::mem::take(&mut self.pressed);
        if field.piece.is_none() {
            return self.spawn(field);
        }
        let down = pressed.union(field.down);
        if !down.has(Action::SoftDrop) {
            self.shift_by_charge(field, pressed, down);
        }
        if pressed.has(Action::RotateCw) {
            field.turn_in_place(1);
        } else if pressed.has(Action::RotateCcw) {
            field.turn_in_place(3);
        }
        let frame = Classic::frame_at(field.now);
        self.track_soft_drop(frame, pressed, down);
        self.drop_a_row(field, frame);
    }

    fn press(&mut self, _field: &mut Field, action: Action) {
        self.pressed.set(action, true);
    }
}
