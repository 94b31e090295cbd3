//! Jstris's random numbers: the Alea generator, seeded with text, and the bags that it draws.

use tetris_core::modern::Tetromino::{I, J, L, O, S, T, Z};

use crate::recorder::Bag;

const WORD: f64 = 4_294_967_296.0;

pub struct Random {
    state: [f64; 3],
    carry: f64,
}

impl Random {
    pub fn new(seed: &str) -> Random {
        let mut hash = 4_022_871_197.0;
        let mut mix = |text: &str| {
            hash = text.encode_utf16().fold(hash, mash);
            low_word(hash) / WORD
        };
        let blanks = [(); 3].map(|()| mix(" "));
        let state =
            blanks.map(|blank| blank - mix(seed)).map(|part| if part < 0.0 { part + 1.0 } else { part });
        Random { state, carry: 1.0 }
    }

    /// Draws a number from 0 up to, but not including, 1.
    fn fraction(&mut self) -> f64 {
        let [oldest, middle, newest] = self.state;
        let sum = 2_091_639.0 * oldest + self.carry / WORD;
        (self.state, self.carry) = ([middle, newest, sum.fract()], sum.trunc());
        sum.fract()
    }

    /// Draws a bag. Each piece is drawn from those that are left, which keep their order.
    pub fn bag(&mut self) -> Bag {
        let mut bag = [I, O, T, L, J, S, Z];
        for drawn in 0..bag.len() {
            let left = &mut bag[drawn..];
            let chosen = (self.fraction() * left.len() as f64) as usize;
            left[..=chosen].rotate_right(1);
        }
        bag
    }
}

fn mash(hash: f64, unit: u16) -> f64 {
    let scaled = 0.025_196_032_824_169_38 * (hash + f64::from(unit));
    let product = scaled.fract() * scaled.trunc();
    product.trunc() + product.fract() * WORD
}

fn low_word(number: f64) -> f64 {
    f64::from(number as u64 as u32)
}
