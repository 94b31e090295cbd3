//! The stream of bits in which Jstris writes what happened to each piece.

use tetris_core::modern::WIDTH;
use tetris_core::{MAX_TIME, Ms};

use crate::{Fault, Refusal};

/// Times are written modulo this. The one value above it ends the stream.
const CLOCK_PERIOD: Ms = 4094;
const END: u32 = 4095;

#[derive(Clone, Copy)]
pub enum Action {
    /// The piece moves one column in this direction.
    Step(i32),
    /// The piece moves as far as it can in this direction.
    Slide(i32),
    /// The piece makes this many clockwise quarter turns.
    Turn(u8),
    /// Every lock is written as a hard drop.
    HardDrop,
    /// The soft drop key goes down, or comes up.
    SoftDrop,
    Fall,
    Hold,
    Garbage {
        rows: u32,
        hole: u8,
    },
    Nothing,
}

pub struct Actions<'a> {
    bytes: &'a [u8],
    bits_read: usize,
    time: Ms,
    /// The time at which the clock last stood at 0.
    epoch: Ms,
}

impl<'a> Actions<'a> {
    pub fn new(bytes: &'a [u8]) -> Actions<'a> {
        Actions { bytes, bits_read: 0, time: 0, epoch: 0 }
    }

    pub fn read(&mut self) -> Result<Option<(Ms, Action)>, Refusal> {
        // A stream that fills its last word has no mark at its end.
        let Some(clock) = self.bits(12).ok().filter(|&clock| clock != END) else { return Ok(None) };
        if self.epoch + clock < self.time {
            self.epoch += CLOCK_PERIOD;
        }
        self.time = self.time.max(self.epoch + clock);
        if self.time > MAX_TIME {
            return Err(Fault::TooLong.into());
        }
        Ok(Some((self.time, self.action()?)))
    }

    fn action(&mut self) -> Result<Action, Refusal> {
        let direction = |code| if code & 1 == 0 { -1 } else { 1 };
        Ok(match self.bits(4)? {
            code @ (0 | 1) => Action::Step(direction(code)),
            code @ (2 | 3) => Action::Slide(direction(code)),
            4 => Action::Turn(3),
            5 => Action::Turn(1),
            6 => Action::Turn(2),
            7 => Action::HardDrop,
            8 => Action::SoftDrop,
            9 => Action::Fall,
            10 => Action::Hold,
            11 => match (self.bits(5)?, self.bits(4)?) {
                (rows, hole) if (hole as usize) < WIDTH => Action::Garbage { rows, hole: hole as u8 },
                _ => return Err(Refusal::damaged("d")),
            },
            12 => return Err(unmodelled("SGARBAGE_ADD")),
            // This is only the height of the bar that warns of garbage.
            13 => self.bits(5).map(|_| Action::Nothing)?,
            14 => Action::Step(direction(self.bits(1)?)),
            _ => self.rare_action()?,
        })
    }

    fn rare_action(&mut self) -> Result<Action, Refusal> {
        const OTHERS: [&str; 5] = ["BLOCK_SET", "MOVE_TO", "RANDOMIZER", "MATRIX_MOD", "WIDE_GARBAGE_ADD"];
        if let Some(other) = (self.bits(4)? as usize).checked_sub(1) {
            return Err(OTHERS.get(other).map_or_else(|| Refusal::damaged("d"), |name| unmodelled(name)));
        }
        // The remaining code is a wait that is too long for the 12-bit clock.
        self.time += self.bits(16)?;
        self.epoch = self.time - self.time % CLOCK_PERIOD;
        Ok(Action::Nothing)
    }

    /// Reads `count` bits, the highest first.
    fn bits(&mut self, count: usize) -> Result<u32, Refusal> {
        let bit = |at: usize| self.bytes.get(at / 8).map(|byte| u32::from(byte >> (7 - at % 8) & 1));
        let value =
            (self.bits_read..self.bits_read + count).try_fold(0, |value, at| Some(value << 1 | bit(at)?));
        self.bits_read += count;
        value.ok_or_else(|| Fault::CutShort.into())
    }
}

fn unmodelled(name: &str) -> Refusal {
    Refusal::new(Fault::Event, &[&name])
}
