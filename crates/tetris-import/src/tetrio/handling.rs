//! A player's handling, and the keys that they hold down. Times are in frames.

use super::events::Side;
use crate::Refusal;
use crate::json::Object;

const LONGEST: f64 = 1000.0;
const INSTANT_SOFT_DROP: f64 = 41.0;

#[derive(Clone, Copy)]
pub struct Handling {
    arr: f64,
    das: f64,
    dcd: f64,
    das_cancel: bool,
    /// The soft drop, as a multiple of gravity.
    pub sdf: f64,
    /// A hard drop is ignored just after a piece has locked by itself.
    pub guards_drops: bool,
    /// An instant soft drop comes before each step sideways.
    pub prefers_soft_drop: bool,
    /// A turn key that is down acts on each new piece.
    pub turns_at_entry: bool,
    pub holds_at_entry: bool,
}

impl Handling {
    pub fn read(options: &Object, can_fall_instantly: bool) -> Result<Handling, Refusal> {
        let own = Object::or_empty(options.get("handling"))?;
        let is_imposed = options.flag_or("room_handling", false)?;
        let amount = |name, room_name, default| match is_imposed {
            true => options.amount_or(room_name, default, LONGEST),
            false => own.amount_or(name, default, LONGEST),
        };
        Ok(Handling {
            arr: amount("arr", "room_handling_arr", 2.0)?,
            das: amount("das", "room_handling_das", 10.0)?,
            sdf: amount("sdf", "room_handling_sdf", 6.0)?,
            dcd: own.amount_or("dcd", 0.0, LONGEST)?,
            das_cancel: own.flag_or("cancel", false)?,
            guards_drops: own.flag_or("safelock", true)?,
            prefers_soft_drop: own.flag_or("may20g", can_fall_instantly)?,
            turns_at_entry: own.text("irs")? == "hold",
            holds_at_entry: own.text("ihs")? == "hold",
        })
    }

    pub fn drops_instantly(&self) -> bool {
        self.sdf == INSTANT_SOFT_DROP
    }
}

#[derive(Clone, Copy, Default)]
struct ShiftKey {
    is_down: bool,
    /// The time that has been counted toward the first repeat.
    charge: f64,
    /// The time that has been counted toward the next repeat.
    credit: f64,
}

/// The two keys that move a piece sideways. When both are down, the one pressed last wins.
pub struct AutoShift {
    handling: Handling,
    keys: [ShiftKey; 2],
    side: Side,
}

impl AutoShift {
    pub fn new(handling: Handling) -> AutoShift {
        AutoShift { handling, keys: Default::default(), side: Side::Left }
    }

    pub fn direction(&self) -> i32 {
        if self.side == Side::Left { -1 } else { 1 }
    }

    pub fn press(&mut self, side: Side, is_charged: bool) {
        let Handling { arr, das, dcd, .. } = self.handling;
        let charge = if is_charged { das - dcd } else { 0.0 };
        self.keys[side as usize] = ShiftKey { is_down: true, charge, credit: arr };
        self.side = side;
    }

    pub fn release(&mut self, side: Side) {
        self.keys[side as usize].is_down = false;
        let other_side = if side == Side::Left { Side::Right } else { Side::Left };
        let other = &mut self.keys[other_side as usize];
        if other.is_down {
            self.side = other_side;
        }
        if self.handling.das_cancel {
            (other.charge, other.credit) = (0.0, self.handling.arr);
        }
    }

    /// Applies the DAS cut delay, after a piece that was against a wall has turned or been replaced.
    pub fn cut(&mut self) {
        let Handling { arr, das, dcd, .. } = self.handling;
        for key in self.keys.iter_mut().filter(|_| dcd > 0.0) {
            (key.charge, key.credit) = (key.charge.min(das - dcd), arr);
        }
    }

    /// Lets time pass, and returns the steps that fall due.
    pub fn repeats(&mut self, frames: f64) -> u32 {
        let Handling { arr, das, .. } = self.handling;
        let key = &mut self.keys[self.side as usize];
        if !key.is_down {
            return 0;
        }
        let beyond_delay = (frames - (das - key.charge).max(0.0)).max(0.0);
        key.charge = (key.charge + frames).min(das);
        if key.charge < das {
            return 0;
        }
        if arr == 0.0 {
            return u32::MAX;
        }
        key.credit += beyond_delay;
        let steps = (key.credit / arr).floor();
        key.credit -= arr * steps;
        steps as u32
    }
}
