//! TETR.IO's random numbers: the Park–Miller generator, and the bags that it shuffles.

use tetris_core::modern::Tetromino::{I, J, L, O, S, T, Z};

use crate::recorder::Bag;

const MODULUS: u64 = 2_147_483_647;

pub struct Random(u64);

impl Random {
    pub fn new(seed: i64) -> Random {
        let state = seed % MODULUS as i64;
        Random(if state > 0 { state } else { state + MODULUS as i64 - 1 } as u64)
    }

    /// Draws a number from 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        self.0 = self.0 * 16_807 % MODULUS;
        self.0.saturating_sub(1) as f64 / (MODULUS - 1) as f64
    }

    pub fn below(&mut self, bound: u8) -> u8 {
        (self.fraction() * f64::from(bound)) as u8
    }

    pub fn bag(&mut self) -> Bag {
        let mut bag = [Z, L, O, S, I, J, T];
        for last in (1..7).rev() {
            bag.swap(last.into(), self.below(last + 1).into());
        }
        bag
    }

    /// A solo game may send the pieces that make a poor start to the back of its first bag.
    pub fn bag_without_szo_start(&mut self) -> Bag {
        let mut bag = self.bag();
        let poor = bag.iter().take_while(|piece| matches!(piece, S | Z | O)).count();
        bag.rotate_left(poor);
        bag
    }
}
