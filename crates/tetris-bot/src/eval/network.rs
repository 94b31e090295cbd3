//! The learned part of evaluation: one hidden layer over sparse features, in integers.

use std::sync::LazyLock;

use tetris_core::modern::{Scoring, Spins};

use super::features::FEATURES;

pub(crate) const HIDDEN: usize = 64;
/// A hidden unit's sum is clamped to `0..ONE`, and then squared.
pub(crate) const ONE: i32 = 256;
/// An output weight of this much makes a unit that is fully on worth one line of attack.
pub(crate) const OUTPUT_ONE: i32 = 16;

/// The hidden layer's sums.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Sums(pub [i16; HIDDEN]);

impl Sums {
    pub const ZERO: Self = Self([0; HIDDEN]);
}

/// Estimates the attack still to come from a position, less the risk of topping out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    pub(crate) inputs: Box<[Sums; FEATURES]>,
    pub(crate) output: Sums,
}

impl Network {
    /// The network that the tuner made for the standard scoring.
    pub fn tuned() -> &'static Self {
        static TUNED: LazyLock<Network> =
            LazyLock::new(|| Network::from_bytes(include_bytes!("network.bin")));
        &TUNED
    }

    /// The network that suits a scoring best.
    pub fn tuned_for(scoring: &Scoring) -> &'static Self {
        static LEAGUE: LazyLock<Network> =
            LazyLock::new(|| Network::from_bytes(include_bytes!("league.bin")));
        if scoring.spins == Spins::Immobile { &LEAGUE } else { Self::tuned() }
    }

    /// The size of a stored network.
    pub const BYTES: usize = (FEATURES + 1) * HIDDEN;

    /// Reads a stored network. Each weight is a signed byte, in a row for each feature and then a row for the output.
    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        Self::from_rows(|row| {
            Sums(std::array::from_fn(|unit| bytes[row * HIDDEN + unit].cast_signed().into()))
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.inputs.iter().chain([&self.output]).flat_map(|row| row.0).map(|weight| weight as u8).collect()
    }

    pub(crate) fn from_rows(row: impl Fn(usize) -> Sums) -> Self {
        let inputs = (0..FEATURES).map(&row).collect::<Vec<_>>().try_into().expect("one row a feature");
        Self { inputs, output: row(FEATURES) }
    }

    #[inline(always)]
    pub(crate) fn add(&self, Sums(mut sums): Sums, features: &[u16]) -> Sums {
        for &feature in features {
            let row = &self.inputs[usize::from(feature)].0;
            sums = std::array::from_fn(|unit| sums[unit].wrapping_add(row[unit]));
        }
        Sums(sums)
    }

    /// The network's output, in thousandths of a line of attack.
    #[inline(always)]
    pub(crate) fn value(&self, sums: &Sums) -> i32 {
        let total = sums.0.iter().zip(&self.output.0).fold(0i32, |total, (&sum, &weight)| {
            let on = sum.clamp(0, ONE as i16 - 1) as u16;
            let square = ((on * on) >> 6) as i16;
            total.wrapping_add(i32::from(square) * i32::from(weight))
        });
        (i64::from(total) * 1000 / i64::from(((ONE * ONE) >> 6) * OUTPUT_ONE)) as i32
    }
}
