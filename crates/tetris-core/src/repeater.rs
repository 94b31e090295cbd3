//! Auto-repeat for held keys.

use crate::field::Field;
use crate::rules::{Moment, Stage};
use crate::{Action, Handling, Held, Ms};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Sideways {
    direction: i32,
    /// When `das` runs out, counted from the press.
    charged_at: Ms,
}

/// Times the repeats of held keys.
///
/// A repeat that cannot move the piece is never scheduled, and the time of the next one is worked out by arithmetic.
/// That is what lets a game with a key held against the wall run for days in one call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Repeater {
    handling: Handling,
    ruling: Option<Sideways>,
    /// While both directions are down, this is the one that was pressed first.
    overruled: Option<Sideways>,
    next_shift: Ms,
    next_drop: Option<Ms>,
}

impl Repeater {
    pub(crate) fn new(handling: Handling, held: Option<Held>) -> Repeater {
        let charged_at = Ms::from(handling.das).saturating_sub(held.map_or(0, |held| held.ms));
        let ruling =
            held.and_then(|held| held.action.direction()).map(|direction| Sideways { direction, charged_at });
        Repeater { handling, ruling, overruled: None, next_shift: charged_at, next_drop: None }
    }

    pub(crate) fn press(&mut self, action: Action, now: Ms) {
        if let Some(direction) = action.direction() {
            self.next_shift = now + Ms::from(self.handling.das);
            self.overruled = self.ruling.replace(Sideways { direction, charged_at: self.next_shift });
        } else if action == Action::SoftDrop {
            self.next_drop = Some(now + Ms::from(self.handling.soft_drop));
        }
    }

    pub(crate) fn release(&mut self, action: Action, now: Ms) {
        if action == Action::SoftDrop {
            self.next_drop = None;
        }
        let Some(direction) = action.direction() else { return };
        let earlier = self.overruled.take();
        if self.direction() == Some(direction) {
            self.ruling = earlier;
            self.next_shift = match earlier {
                Some(earlier) if !self.handling.das_cancel => {
                    earlier.charged_at.max(now + Ms::from(self.handling.arr))
                }
                _ => now + Ms::from(self.handling.das),
            };
        }
    }

    /// Changes the handling. Keys stay held, and their next repeats come when they would have.
    pub(crate) fn retime(&mut self, handling: Handling, now: Ms) {
        self.pass((now, Stage::Input));
        self.handling = handling;
        // A key that repeated instantly has no next repeat yet, so it is given one.
        self.pass((now, Stage::Input));
    }

    /// Applies `dcd`, after a turn or a new piece.
    pub(crate) fn delay(&mut self, now: Ms) {
        if self.handling.dcd > 0 {
            self.next_shift = self.next_shift.max(now + Ms::from(self.handling.dcd));
        }
    }

    /// Returns the moment of the next repeat that would move the piece as it now stands.
    pub(crate) fn due(&self, field: &Field) -> Option<Moment> {
        let shift = self.direction().filter(|&direction| field.can_move(direction, 0));
        let shift = shift.map(|_| (self.next_shift, Stage::SidewaysRepeat));
        let drop = self.next_drop.filter(|_| field.can_move(0, -1)).map(|time| (time, Stage::SoftDropRepeat));
        earliest(shift, drop)
    }

    /// Moves the next sideways repeat and the next soft drop to after this moment.
    pub(crate) fn pass(&mut self, (now, stage): Moment) {
        let beat_after = |next: Ms, period: u16, own_stage| {
            let period = Ms::from(period);
            if period == 0 || (next, own_stage) > (now, stage) {
                return next;
            }
            if next == now {
                return next + period;
            }
            let on_or_after = next + (now - next).div_ceil(period) * period;
            if (on_or_after, own_stage) > (now, stage) { on_or_after } else { on_or_after + period }
        };
        if self.ruling.is_some() {
            self.next_shift = beat_after(self.next_shift, self.handling.arr, Stage::SidewaysRepeat);
        }
        self.next_drop =
            self.next_drop.map(|next| beat_after(next, self.handling.soft_drop, Stage::SoftDropRepeat));
    }

    pub(crate) fn direction(&self) -> Option<i32> {
        self.ruling.map(|sideways| sideways.direction)
    }

    pub(crate) fn slides_instantly(&self) -> bool {
        self.handling.arr == 0
    }

    /// Returns the direction in which the piece slides whenever it has room, if there is one.
    pub(crate) fn charged(&self, now: Ms) -> Option<i32> {
        self.direction().filter(|_| self.slides_instantly() && self.next_shift <= now)
    }

    /// Whether the piece drops whenever it has room.
    pub(crate) fn is_dropping_instantly(&self) -> bool {
        self.next_drop.is_some() && self.handling.soft_drop == 0
    }
}

pub(crate) fn earliest(a: Option<Moment>, b: Option<Moment>) -> Option<Moment> {
    match (a, b) {
        (Some(a), Some(b)) => Some(a.min(b)),
        _ => a.or(b),
    }
}
