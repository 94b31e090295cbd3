//! Classic: the 1989 console rules, frame by frame.

mod counts;
mod following;
mod speed;

pub use self::counts::{Counts, Tapping};
use self::speed::entry_delay;
pub use self::speed::{
    FASTEST_LEVEL, frame_at, frames_a_row, level_after, lines_to_fastest, time_of, transition,
};
use crate::field::{Field, Reach};
use crate::layout::{Layout, Randomiser};
use crate::rules::{Moment, Rules, Stage};
use crate::{Action, Actions, Board, Kind, Ms, Phase, Shape};

pub const SPAWN: (i32, i32) = (5, 19);
const FIRST_DROP_FRAME: u32 = 97;
/// A held direction moves the piece when its charge is full.
pub const FULL_CHARGE: u32 = 16;
pub const CHARGE_AFTER_REPEAT: u32 = 10;
const CLEAR_FRAMES: u32 = 18;
/// What clearing so many rows scores at level 0.
pub const POINTS: [u32; 5] = [0, 40, 100, 300, 1200];
const I: Kind = Kind::named('I');

pub static SHAPES: [Shape; 7] = [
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
];

pub(crate) static LAYOUT: Layout = Layout {
    width: 10,
    height: 20,
    hidden_rows: 0,
    open_top: true,
    shapes: &SHAPES,
    randomiser: Randomiser::Reroll,
    previews: 1,
};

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
    counts: Counts,
    /// How many steps of the transcript have been played, while the game follows one.
    steps_used: Option<usize>,
}

impl Classic {
    pub(crate) fn new(field: &mut Field) -> Classic {
        field.lines = field.config.setup().lines.unwrap_or(0);
        field.level = level_after(start_level(field), field.lines);
        let setup = field.config.setup();
        Classic {
            pressed: Actions::default(),
            charge: 0,
            soft_drop: None,
            dropped: 0,
            // A game that begins in its middle has no opening pause.
            first_drop: if setup.lines.is_some() { 0 } else { FIRST_DROP_FRAME },
            entry: 0,
            before_clear: field.board.clone(),
            counts: Counts::default(),
            steps_used: setup.transcript.as_ref().map(|_| 0),
        }
    }

    pub fn counts(&self) -> &Counts {
        &self.counts
    }

    pub fn charge(&self) -> u32 {
        self.charge
    }

    /// Returns the frame in which gravity next moves the piece in play.
    pub fn gravity_frame(&self, level: u32) -> u32 {
        (self.dropped + frames_a_row(level)).max(self.first_drop)
    }

    /// While rows are being erased, returns the board that still has them, and how many columns on each side of
    /// the centre are gone.
    pub fn erasing(&self, time: Ms) -> Option<(&Board, u32)> {
        let frames = frame_at(time).saturating_sub(self.dropped);
        let is_erasing =
            self.entry > self.dropped && frames < CLEAR_FRAMES && self.before_clear.full_rows() != 0;
        is_erasing.then_some((&self.before_clear, 1 + frames * 5 / CLEAR_FRAMES))
    }

    fn shift_by_charge(&mut self, field: &mut Field, pressed: Actions, down: Actions) {
        let Some(direction) = down.iter().filter_map(Action::direction).max() else { return };
        if has_direction(pressed) {
            self.charge = 0;
            self.counts.add_tap(direction, frame_at(field.now));
        } else {
            self.charge += 1;
            if self.charge < FULL_CHARGE {
                return;
            }
            self.charge = CHARGE_AFTER_REPEAT;
        }
        if !field.shift(direction, Reach::Step) {
            self.charge = FULL_CHARGE;
        } else if self.charge > 0 {
            self.counts.repeats += 1;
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
        let gravity_is_due = frame >= self.gravity_frame(field.level);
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
        let level = field.level;
        self.update_level(field);
        field.score += u64::from(POINTS[lines as usize] * (field.level + 1)) + soft_drop_points;
        self.counts.add_clear(lines);
        if field.level > level && field.level == start_level(field) + 1 {
            self.counts.transition_score = Some(field.score);
        }
        self.soft_drop = None;
        self.entry = frame + entry_delay(piece.y) + if lines > 0 { CLEAR_FRAMES } else { 0 };
    }

    /// Follows a change in the lines, which may also have reached the goal.
    fn update_level(&self, field: &mut Field) {
        field.level = level_after(start_level(field), field.lines);
        if self.steps_used.is_none() && field.config.setup().goal.is_some_and(|goal| field.lines >= goal) {
            field.end(Phase::Done);
        }
    }
}

fn start_level(field: &Field) -> u32 {
    field.config.setup().level.unwrap_or(0)
}

fn has_direction(actions: Actions) -> bool {
    actions.has(Action::Left) || actions.has(Action::Right)
}

impl Rules for Classic {
    fn spawn(&mut self, field: &mut Field) {
        let piece = field.deal().moved(SPAWN.0, SPAWN.1);
        self.counts.add_piece(piece.kind() == I);
        self.dropped = frame_at(field.now);
        field.appear(piece);
    }

    /// Frames in which nothing can happen are skipped.
    fn due(&self, field: &Field) -> Option<Moment> {
        if let Some(used) = self.steps_used {
            return self.due_to_follow(field, used);
        }
        let next = frame_at(field.now) + 1;
        let frame = if field.piece.is_none() {
            self.entry
        } else if self.pressed.union(field.down).is_empty() && self.soft_drop.is_none() {
            self.gravity_frame(field.level).max(next)
        } else {
            next
        };
        Some((time_of(frame), Stage::Gravity))
    }

    fn happen(&mut self, field: &mut Field, stage: Stage) {
        if let Some(used) = self.steps_used {
            return self.follow(field, stage, used);
        }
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
        let frame = frame_at(field.now);
        self.track_soft_drop(frame, pressed, down);
        self.drop_a_row(field, frame);
    }

    fn press(&mut self, _field: &mut Field, action: Action) {
        self.pressed.set(action, true);
    }

    fn steps_used(&self) -> Option<usize> {
        self.steps_used
    }
}
