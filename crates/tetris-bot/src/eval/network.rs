//! The learned part of the engine: one hidden layer over sparse features, in integers, and the policy's weights.

use std::sync::LazyLock;

use super::aim::Head;
use super::features::FEATURES;
use super::policy::{POLICIES, POLICY_FEATURES, Policy};

pub(crate) const HIDDEN: usize = 128;
/// A hidden unit's sum is clamped to `0..ONE`, and then squared.
pub(crate) const ONE: i32 = 256;
/// An output weight of this much makes a unit that is fully on worth one row of attack.
pub(crate) const OUTPUT_ONE: i32 = 16;
/// There is a row of weights for each feature, and then one for each head.
pub(crate) const ROWS: usize = FEATURES + Head::COUNT;

/// The hidden layer's sums.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Sums([i16; HIDDEN]);

impl Sums {
    pub const ZERO: Self = Self([0; HIDDEN]);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Row(pub [i8; HIDDEN]);

/// Estimates what is still to be gained from a position, less the risk of topping out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    pub(crate) rows: Box<[Row; ROWS]>,
    pub(crate) policies: Box<[Policy; POLICIES]>,
}

impl Network {
    /// The size of a stored network.
    pub const BYTES: usize = ROWS * HIDDEN + POLICIES * POLICY_FEATURES;

    /// The network that the recipe made.
    pub fn tuned() -> &'static Self {
        static TUNED: LazyLock<Network> =
            LazyLock::new(|| Network::from_bytes(include_bytes!("network.bin")));
        &TUNED
    }

    /// Reads a stored network. Each weight is a signed byte: first the rows, and then the policies.
    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        let (rows, policies) = bytes.split_at(ROWS * HIDDEN);
        let rows: Vec<_> = rows.as_chunks().0.iter().map(|row| Row(row.map(u8::cast_signed))).collect();
        let policy = |index: usize| Policy(policies.as_chunks().0[index].map(u8::cast_signed));
        Self {
            rows: rows.try_into().expect("the bytes have been counted"),
            policies: Box::new(std::array::from_fn(policy)),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let policies = self.policies.iter().flat_map(|policy| &policy.0);
        self.rows.iter().flat_map(|row| &row.0).chain(policies).map(|weight| weight.cast_unsigned()).collect()
    }

    #[inline(always)]
    pub(crate) fn add(&self, Sums(mut sums): Sums, features: &[u16]) -> Sums {
        for &feature in features {
            let Row(row) = &self.rows[usize::from(feature)];
            sums.iter_mut().zip(row).for_each(|(sum, &weight)| *sum = sum.wrapping_add(weight.into()));
        }
        Sums(sums)
    }

    /// One head's output, in thousandths of its unit.
    #[inline(always)]
    pub(crate) fn value(&self, sums: &Sums, head: Head) -> i32 {
        let Row(output) = &self.rows[FEATURES + head as usize];
        let total = sums.0.iter().zip(output).fold(0i32, |total, (&sum, &weight)| {
            let on = sum.clamp(0, ONE as i16 - 1) as u16;
            let square = ((on * on) >> 6) as i16;
            total.wrapping_add(i32::from(square) * i32::from(weight))
        });
        (i64::from(total) * 1000 / i64::from(((ONE * ONE) >> 6) * OUTPUT_ONE)) as i32
    }
}
