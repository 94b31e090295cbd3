//! The learned part of the engine: one hidden layer over sparse features, in integers, and the policy's weights.

use std::sync::LazyLock;

use super::aim::Head;
use super::features::FEATURES;
use super::layers::{HIDDEN, Row, Sums};
use super::policy::{POLICIES, POLICY_FEATURES, Policy};

/// There is a row of weights for each feature, and then one for each head.
pub(crate) const ROWS: usize = FEATURES + Head::COUNT;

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

        let policy = |index: usize| Policy(policies.as_chunks().0[index].map(u8::cast_signed));
        Self {
            rows: Row::all_of(rows).expect("the bytes have been counted"),
            policies: Box::new(std::array::from_fn(policy)),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let policies = self.policies.iter().flat_map(|policy| &policy.0);
        self.rows.iter().flat_map(|row| &row.0).chain(policies).map(|weight| weight.cast_unsigned()).collect()
    }

    #[inline(always)]
    pub(crate) fn add(&self, sums: Sums, features: &[u16]) -> Sums {
        sums.add(&*self.rows, features)
    }

    /// One head's output, in thousandths of its unit.
    #[inline(always)]
    pub(crate) fn value(&self, sums: &Sums, head: Head) -> i32 {
        sums.output(&self.rows[FEATURES + head as usize])
    }
}
