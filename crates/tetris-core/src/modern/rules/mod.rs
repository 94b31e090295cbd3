//! How a modern piece appears, moves and locks, and how a game ends.

mod following;
mod sending;

use following::Following;

use super::falling::{Falling, LockState, Motion, ms_a_row};
use super::finesse::Pars;
use super::garbage::{Dig, Incoming};
use super::{Attack, Batch, Chain, MAX_RISE, SPAWN, Spin, Turn, VISIBLE_HEIGHT};
use crate::field::{Field, Reach};
use crate::repeater::earliest;
use crate::rules::{Moment, Rules, Stage};
use crate::{Action, Cue, Goal, Ms, Phase, Piece, Shape, Span};

/// What the modern rules keep beside the board.
#[derive(Clone, Debug, PartialEq)]
pub struct Modern {
    falling: Falling,
    hold: Option<Shape>,
    can_hold: bool,
    chain: Chain,
    attack: u32,
    sent: u32,
    /// The rows that each part of the latest attack sent, under a scoring that sends parts separately.
    sent_parts: [u32; Attack::PARTS],
    faults: u32,
    incoming: Incoming,
    dig: Option<Dig>,
    following: Option<Following>,
    /// Hard drops before this time are ignored.
    guarded_until: Ms,
    /// `timed` and `time_limit` are copied from the config, since every tick reads them.
    timed: bool,
    time_limit: Option<Ms>,
    pars: &'static Pars,
}

impl Modern {
    /// The range of rows that one batch of garbage may have.
    pub const GARBAGE_LINES: Span = Span::new(1, 40, 1);
    /// The most rows of garbage that can wait at once.
    pub const MAX_INCOMING: u32 = 4000;

    /// The held piece, at the origin.
    pub fn hold(&self) -> Option<Piece> {
        self.hold.map(|shape| Piece::new(shape, 0, 0, 0))
    }

    pub fn can_hold(&self) -> bool {
        self.can_hold
    }

    /// Returns what `piece`, the one in play, may still do before it locks, or `None` while a transcript moves it.
    pub fn lock_state(&self, piece: Piece) -> Option<LockState> {
        self.following.is_none().then(|| self.falling.lock_state(piece, self.timed))
    }

    pub fn chain(&self) -> Chain {
        self.chain
    }

    pub fn attack(&self) -> u32 {
        self.attack
    }

    /// The attack that was left after cancelling garbage.
    pub fn sent(&self) -> u32 {
        self.sent
    }

    pub fn faults(&self) -> u32 {
        self.faults
    }

    /// The rows of garbage that are queued.
    pub fn incoming(&self) -> u32 {
        self.incoming.rows
    }

    /// The queued garbage, oldest first.
    pub fn batches(&self) -> impl Iterator<Item = Batch> + '_ {
        self.incoming.batches.iter().copied()
    }

    /// Returns the grey rows that are still to be cleared in Dig, or `None` in other modes.
    pub fn grey_rows_left(&self) -> Option<u32> {
        self.dig.as_ref().map(|dig| dig.rows_left)
    }
}

/// Returns the config's goal, if it is of the kind `counting` and is not endless.
fn goal(field: &Field, counting: Goal) -> Option<u32> {
    field.config.setup().goal.filter(|&goal| goal > 0 && field.config.mode().goal() == Some(counting))
}

/// The rows that arrive in a minute, in a Dig that has a rate.
fn rate(field: &Field) -> Option<u32> {
    field.config.setup().rate
}

/// Ends the game or, in a forgiving mode, empties the board. Returns whether play goes on.
fn survives_top_out(field: &mut Field) -> bool {
    let forgiving = field.config.mode().spec().forgiving;
    if forgiving {
        field.board.wipe();
        field.cues.add(Cue::BoardWiped);
    } else {
        field.end(Phase::Over);
    }
    forgiving
}

impl Modern {
    pub(crate) fn new(field: &mut Field) -> Modern {
        let setup = field.config.setup();
        let mut modern = Modern {
            falling: Falling::new(field),
            hold: field.config.hold(),
            can_hold: true,
            chain: Chain { combo: setup.combo.unwrap_or(0), streak: setup.streak },
            attack: 0,
            sent: 0,
            sent_parts: [0; Attack::PARTS],
            faults: 0,
            incoming: Incoming::default(),
            dig: goal(field, Goal::GreyRows).map(|rows| Dig::new(setup.seed, rows)),
            following: setup.transcript.as_ref().map(|_| Following::default()),
            guarded_until: 0,
            timed: setup.mode.spec().timed,
            time_limit: goal(field, Goal::Time),
            pars: Pars::of(setup.kicks),
        };
        let first_rows = modern.dig.as_ref().filter(|_| rate(field).is_some()).map(Dig::first_rows);
        if modern.following.is_none() && !modern.raise_dig_rows(field, first_rows) {
            survives_top_out(field);
        }
        modern
    }

    /// Queues a batch of garbage. Returns false if the queue has no room for it.
    pub(crate) fn receive(&mut self, lines: u8, hole: u8, now: Ms) -> bool {
        let has_room = self.incoming.rows + u32::from(lines) <= Modern::MAX_INCOMING;
        if has_room {
            self.incoming.push(Batch { lines, hole, received: now });
        }
        has_room
    }

    fn bring_in(&mut self, field: &mut Field, shape: Shape) {
        if let Some(following) = self.following {
            return self.bring_in_above_stack(field, shape, following);
        }
        let piece = Piece::new(shape, 0, SPAWN.0, SPAWN.1);
        if field.board.fits(&piece) || survives_top_out(field) {
            field.appear(piece);
            field.fall(Reach::Step);
            self.falling = Falling::new(field);
        }
    }

    fn swap_hold(&mut self, field: &mut Field) {
        let Some(piece) = field.piece.filter(|_| self.can_hold) else { return };
        self.can_hold = false;
        field.cues.add(Cue::Hold);
        match self.hold.replace(*piece.shape()) {
            Some(shape) => self.bring_in(field, shape),
            None => self.spawn(field),
        }
    }

    fn turn(&mut self, field: &mut Field, quarter_turns: u8) {
        let kicks = field.config.setup().kicks;
        if let Some(turn) = field.piece.and_then(|piece| kicks.turn(&field.board, &piece, quarter_turns)) {
            field.turn_to(turn.piece);
            self.after(field, Motion::Turn { used_last_kick: turn.used_last_kick });
        }
    }

    fn fall(&mut self, field: &mut Field, reach: Reach, points_a_row: u64) -> bool {
        let rows = field.fall(reach);
        if rows > 0 {
            field.score += points_a_row * u64::from(rows);
            self.after(field, Motion::Fall);
        }
        rows > 0
    }

    fn after(&mut self, field: &mut Field, motion: Motion) {
        self.falling.record(field, motion);
        if self.timed && self.falling.is_out_of_moves() {
            self.lock_by_itself(field);
        }
    }

    fn hard_drop(&mut self, field: &mut Field) {
        let rows = field.hard_drop();
        if rows > 0 {
            field.score += 2 * u64::from(rows);
            self.falling.last_motion = Motion::Fall;
        }
        self.lock(field);
    }

    fn lock_by_itself(&mut self, field: &mut Field) {
        self.guarded_until = field.now + Ms::from(field.handling.drop_guard);
        self.lock(field);
    }

    fn lock(&mut self, field: &mut Field) {
        let Some(piece) = field.piece else { return };
        let cleared = self.place_and_score(field, piece);
        self.can_hold = true;
        if goal(field, Goal::Lines).is_some_and(|lines| field.lines >= lines)
            || self.grey_rows_left() == Some(0)
        {
            return field.end(Phase::Done);
        }
        let is_out_of_view = piece.lowest_row() >= VISIBLE_HEIGHT as i32;
        let tops_out = cleared == 0 && (is_out_of_view || !self.raise_grey_rows(field));
        if !tops_out || survives_top_out(field) {
            self.spawn(field);
        }
    }

    /// Locks the piece, and counts its spin, attack and finesse. Returns the lines that it cleared.
    fn place_and_score(&mut self, field: &mut Field, piece: Piece) -> u32 {
        let spin = match self.falling.last_motion {
            Motion::Turn { used_last_kick } => {
                field.config.setup().scoring.spin(&Turn { piece, used_last_kick }, &field.board)
            }
            _ => Spin::None,
        };
        let (lines, attack) = self.place(field, spin);
        self.send(field, attack);
        let faults =
            if self.falling.soft_dropped { 0 } else { self.pars.faults(&piece, self.falling.presses) };
        if let Some(lock) = &mut field.last_lock {
            lock.faults = faults;
        }
        self.faults += faults;
        lines
    }

    /// Lets in the garbage that is ready, and tops up Dig's rows. Returns false if a cell went over the top.
    fn raise_grey_rows(&mut self, field: &mut Field) -> bool {
        let mut had_room = true;
        for _ in 0..MAX_RISE {
            let Some(hole) = self.incoming.pop_ready(field.now) else { break };
            had_room &= field.board.push_grey_row(hole.into());
            field.cues.add(Cue::GarbageRose);
        }
        had_room & self.raise_dig_rows(field, rate(field).map(|_| 0))
    }

    /// Raises this many of Dig's rows or, given `None`, as many as top the board up. Returns false if a cell went
    /// over the top.
    fn raise_dig_rows(&mut self, field: &mut Field, rows: Option<u32>) -> bool {
        let Some(dig) = &mut self.dig else { return true };
        let mut had_room = true;
        for _ in 0..rows.unwrap_or_else(|| dig.rows_wanted(&field.board)) {
            had_room &= field.board.push_grey_row(dig.next_hole().into());
        }
        had_room
    }

    fn next_arrival(&self, field: &Field) -> Option<Moment> {
        let rate = rate(field).filter(|_| self.incoming.rows < Modern::MAX_INCOMING)?;
        let time = self.dig.as_ref()?.next_arrival(rate, field.board.grey_rows() + self.incoming.rows)?;
        Some((time.max(field.now), Stage::Garbage))
    }
}

impl Rules for Modern {
    fn steps_used(&self) -> Option<usize> {
        self.following.map(|following| following.steps_used)
    }

    fn spawn(&mut self, field: &mut Field) {
        let shape = *field.deal().shape();
        self.bring_in(field, shape);
    }

    fn due(&self, field: &Field) -> Option<Moment> {
        if let Some(following) = self.following {
            return following.due(field);
        }
        // An imported game that the player takes over may already be past its time limit.
        let time_up = self.time_limit.map(|time| (time.max(field.now), Stage::TimeUp));
        earliest(self.next_arrival(field).or(time_up), self.falling.due(field.level).filter(|_| self.timed))
    }

    fn happen(&mut self, field: &mut Field, stage: Stage) {
        if let Some(following) = self.following {
            return self.follow(field, stage, following);
        }
        match stage {
            Stage::TimeUp => field.end(Phase::Done),
            Stage::Garbage if rate(field).is_some() => {
                self.dig.iter_mut().for_each(|dig| self.incoming.push(dig.arrive(field.now)));
            }
            Stage::Lock => self.lock_by_itself(field),
            _ => _ = self.fall(field, Reach::Step, 0),
        }
    }

    fn press(&mut self, field: &mut Field, action: Action) {
        match action {
            Action::SoftDrop => self.falling.soft_dropped = true,
            Action::HardDrop if field.now < self.guarded_until => {}
            Action::HardDrop => self.hard_drop(field),
            Action::Hold => self.swap_hold(field),
            _ => self.falling.presses += 1,
        }
        if let Some(quarter_turns) = action.quarter_turns() {
            self.turn(field, quarter_turns);
        }
    }

    fn shift(&mut self, field: &mut Field, direction: i32, reach: Reach) -> bool {
        let moved = field.shift(direction, reach);
        if moved {
            self.after(field, Motion::Shift);
        }
        moved
    }

    fn soft_drop(&mut self, field: &mut Field, reach: Reach) -> bool {
        self.fall(field, reach, 1)
    }

    fn instant_fall(&mut self, field: &mut Field) -> bool {
        ms_a_row(field.level).is_none() && self.fall(field, Reach::AllTheWay, 0)
    }
}
