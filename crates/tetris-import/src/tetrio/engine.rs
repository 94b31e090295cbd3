//! One player's game, run frame by frame. Keys come at fractions of a frame, which split it.

use tetris_core::modern::{Spin, Tetromino, VISIBLE_HEIGHT};
use tetris_core::{Ms, RecordedLock};

use super::attack::Attacker;
use super::dialect::Dialect;
use super::events::{EventKind, Key};
use super::falling::Falling;
use super::garbage::Garbage;
use super::growth::GrowingAmount;
use super::handling::AutoShift;
use super::random::Random;
use super::rules::Rules;
use crate::recorder::Recorder;
use crate::{Refusal, score};

/// After a piece locks by itself, a hard drop is ignored for this many stretches of time, each a frame or a part of
/// one.
const DROP_GUARD: u8 = 7;
/// The speed of an instant soft drop, in rows a frame.
const INSTANT_DROP: f64 = 400.0;
/// A soft drop's factor multiplies at least this many rows in each stretch of time, however short.
const LEAST_SOFT_GRAVITY: f64 = 0.05;

#[derive(Default)]
struct Down {
    soft_drop: bool,
    hold: bool,
    /// Whether each turn key is down, indexed by the quarter turns that it makes.
    turns: [bool; 4],
}

pub struct Engine<'a> {
    rules: &'a Rules,
    dialect: Dialect,
    pub recorder: Recorder,
    pub frame: u32,
    subframe: f64,
    /// Whether a piece had no room to appear, after which nothing more happens.
    pub is_over: bool,
    falling: Falling,
    auto_shift: AutoShift,
    down: Down,
    can_hold: bool,
    drop_guard: u8,
    has_just_cleared: bool,
    gravity: GrowingAmount,
    attacker: Attacker,
    garbage: Garbage,
}

impl<'a> Engine<'a> {
    pub fn new(rules: &'a Rules, dialect: Dialect) -> Engine<'a> {
        let mut random = Random::new(rules.seed);
        let first_bag = if rules.avoids_szo_start { random.bag_without_szo_start() } else { random.bag() };
        let mut recorder = Recorder::new(first_bag, move || random.bag(), rules.points.clone());
        let gravity =
            rules.levels.map_or(rules.gravity.value, |levels| levels.gravity(rules.points.level(0)));
        let mut engine = Engine {
            rules,
            dialect,
            falling: Falling::new(recorder.deal(), rules.movement),
            recorder,
            frame: 0,
            subframe: 0.0,
            is_over: false,
            auto_shift: AutoShift::new(rules.handling),
            down: Down::default(),
            can_hold: true,
            drop_guard: 0,
            has_just_cleared: false,
            gravity: GrowingAmount { value: gravity, ..rules.gravity },
            attacker: rules.attacker,
            garbage: Garbage::new(rules.garbage, rules.seed),
        };
        engine.settle();
        engine
    }

    pub fn time(&self) -> Ms {
        ((f64::from(self.frame + self.rules.clock_lead) + self.subframe) * 1000.0 / 60.0).round() as Ms
    }

    pub fn finish_frame(&mut self) {
        let rest = 1.0 - self.subframe;
        (self.frame, self.subframe) = (self.frame + 1, 0.0);
        self.pass(rest);
        if !self.is_over && self.garbage.roll_in(self.frame, &mut self.recorder) {
            self.is_over = !self.falling.ride_up(self.recorder.board());
        }
        for amount in [&mut self.gravity, &mut self.attacker.multiplier, &mut self.garbage.rules.cap] {
            amount.enter(self.frame);
        }
    }

    pub fn handle(&mut self, kind: EventKind) -> Result<(), Refusal> {
        if let EventKind::Press { subframe, .. } | EventKind::Release { subframe, .. } = kind
            && subframe > self.subframe
        {
            let before = std::mem::replace(&mut self.subframe, subframe);
            self.pass(subframe - before);
        }
        match kind {
            _ if self.is_over => {}
            EventKind::Press { key, is_charged, .. } => self.press(key, is_charged),
            EventKind::Release { key, .. } => self.release(key),
            EventKind::Garbage(batch) => self.garbage.receive(batch, self.time(), &mut self.recorder)?,
            EventKind::Confirm(id) => self.garbage.confirm(id, self.frame),
            EventKind::Target => self.garbage.has_target = true,
            EventKind::Nothing => {}
        }
        Ok(())
    }

    fn press(&mut self, key: Key, is_charged: bool) {
        self.down.set(key, true);
        match key {
            Key::Shift(side) => {
                self.auto_shift.press(side, is_charged);
                self.shift();
            }
            Key::Turn(quarter_turns) if quarter_turns != 2 || self.rules.has_half_turns => {
                self.turn(quarter_turns)
            }
            Key::HardDrop if self.rules.has_hard_drop && self.drop_guard == 0 => {
                self.drop_to_floor(score::HARD_DROP);
                self.lock(self.frame);
            }
            Key::Hold => self.hold(),
            _ => {}
        }
    }

    fn release(&mut self, key: Key) {
        self.down.set(key, false);
        if let Key::Shift(side) = key {
            self.auto_shift.release(side);
        }
    }

    /// Repeats a held shift, and then lets the piece fall, for a frame or a part of one.
    fn pass(&mut self, frames: f64) {
        for _ in 0..self.auto_shift.repeats(frames) {
            if !self.shift() {
                break;
            }
        }
        self.drop_guard = self.drop_guard.saturating_sub(1);
        let (handling, natural) = (&self.rules.handling, self.gravity.value * frames);
        let rows = match self.down.soft_drop {
            false => natural,
            true if handling.drops_instantly() => INSTANT_DROP * frames,
            true => (natural * handling.sdf).max(LEAST_SOFT_GRAVITY * handling.sdf),
        };
        let from = self.falling.piece.y;
        let locks = self.falling.fall(self.recorder.board(), rows, frames);
        self.score_fall(from, self.soft_drop_points());
        if locks {
            self.drop_guard = if handling.guards_drops { DROP_GUARD } else { 0 };
            self.lock(self.frame.saturating_sub(1));
        }
    }

    fn shift(&mut self) -> bool {
        let moved = self.falling.shift(self.recorder.board(), self.auto_shift.direction());
        if moved {
            if self.dialect == Dialect::Client {
                self.falling.spin = Spin::None;
            }
            self.settle();
            self.falling.restart_delay();
        }
        moved
    }

    fn turn(&mut self, quarter_turns: u8) {
        if self.falling.turn(self.recorder.board(), quarter_turns) && self.falling.has_hit_wall {
            self.auto_shift.cut();
        }
    }

    fn hold(&mut self) {
        if self.can_hold {
            self.can_hold = self.rules.has_endless_hold;
            let kind = self.recorder.hold(self.time(), self.falling.kind);
            self.bring_in(kind, false);
        }
    }

    /// Puts the piece on the floor if falling takes no time.
    fn settle(&mut self) {
        let (handling, depth) = (&self.rules.handling, VISIBLE_HEIGHT as f64);
        let by_gravity = self.rules.has_instant_gravity && self.gravity.value > depth;
        let is_instant = match self.down.soft_drop {
            false => by_gravity,
            true => {
                (handling.drops_instantly() || self.gravity.value * handling.sdf > depth)
                    && (handling.prefers_soft_drop || by_gravity)
            }
        };
        if is_instant {
            self.drop_to_floor(self.soft_drop_points());
        }
    }

    fn drop_to_floor(&mut self, points_a_row: u32) {
        let from = self.falling.piece.y;
        self.falling.drop_to_floor(self.recorder.board());
        self.score_fall(from, points_a_row);
    }

    fn soft_drop_points(&self) -> u32 {
        if self.down.soft_drop { score::SOFT_DROP } else { 0 }
    }

    fn score_fall(&mut self, from_row: i32, points_a_row: u32) {
        self.recorder.score.add(from_row.abs_diff(self.falling.piece.y) * points_a_row);
    }

    /// Locks the piece. If it clears nothing, the garbage that is due by `garbage_frame` rises.
    fn lock(&mut self, garbage_frame: u32) {
        let outcome = self.recorder.put(&self.falling.piece, self.falling.spin);
        let attack = self.attacker.attack(outcome, self.dialect, self.garbage.random());
        let (queued, is_opening) =
            (self.garbage.rows(), self.recorder.totals().pieces < self.rules.opening_pieces);
        let mut placed = RecordedLock::new(&self.falling.piece);
        (placed.spin, placed.attack) = (outcome.spin, attack.total());
        placed.sent = self.garbage.cancel_and_send(&attack.parts(), is_opening, self.dialect);
        placed.cancelled = queued - self.garbage.rows();
        self.recorder.lock(self.time(), placed, outcome, self.attacker.chain());

        self.has_just_cleared = outcome.lines > 0;
        if self.has_just_cleared {
            self.garbage.hold_back(self.frame);
            if let Some(levels) = self.rules.levels {
                self.gravity.value = levels.gravity(self.rules.points.level(self.recorder.totals().lines));
            }
        } else {
            self.garbage.raise(garbage_frame, &mut self.recorder);
        }
        self.can_hold = true;
        let kind = self.recorder.deal();
        self.bring_in(kind, self.rules.handling.holds_at_entry && self.down.hold);
    }

    fn bring_in(&mut self, kind: Tetromino, holds_at_once: bool) {
        if self.falling.has_hit_wall {
            self.auto_shift.cut();
        }
        self.falling = Falling::new(kind, self.rules.movement);
        if self.rules.has_clutch && self.has_just_cleared {
            self.falling.lift_clear(self.recorder.board());
        }
        if !self.recorder.board().fits(&self.falling.piece) {
            self.is_over = true;
        } else if holds_at_once {
            self.hold();
        } else {
            let quarter_turns = self.down.quarter_turns();
            if self.rules.handling.turns_at_entry && quarter_turns != 0 {
                self.turn(quarter_turns);
            }
            self.settle();
        }
    }
}

impl Down {
    fn set(&mut self, key: Key, is_down: bool) {
        match key {
            Key::SoftDrop => self.soft_drop = is_down,
            Key::Hold => self.hold = is_down,
            Key::Turn(quarter_turns) => self.turns[usize::from(quarter_turns)] = is_down,
            Key::Shift(_) | Key::HardDrop | Key::Other => {}
        }
    }

    /// Returns the net turn of all the turn keys that are down.
    fn quarter_turns(&self) -> u8 {
        (1..4).filter(|&turns| self.turns[usize::from(turns)]).sum::<u8>() % 4
    }
}
