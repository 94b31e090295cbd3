//! What a stack will cost, for each piece that may come and at each speed.
//!
//! A *cost* is in points at level 0: how much less the game will score than if every line were part of a quad.

use std::sync::LazyLock;

use tetris_core::classic::POINTS;

use super::features::{FEATURES, Features};
use super::hands::Hands;
use super::stack::KINDS;
use crate::eval::layers::{Row, Sums};

pub(crate) const QUAD: i32 = POINTS[4] as i32;
/// Only differences between costs matter. They are all shifted so that a very good stack has this one.
pub(crate) const GOOD_STACK: i32 = QUAD;
/// A head gives the square root of a cost, so that it is finest among good stacks. This is the root of a quad.
pub(crate) const ROOT_OF_QUAD: i32 = 4;
pub(crate) const HEADS: usize = Speed::ALL.len() * KINDS;

/// One of the speeds that the network has learned. It is the ratio of gravity to the hands that matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Speed {
    pub index: usize,
    /// As [`Hands::fall_a_step`] gives it.
    pub fall_a_step: u32,
    /// What topping out costs, which is about what a game at this speed has left to score.
    pub top_out: i32,
}

impl Speed {
    pub const ALL: [Self; 7] = {
        const fn speed(index: usize, fall_a_step: u32, quads: i32) -> Speed {
            Speed { index, fall_a_step, top_out: GOOD_STACK + quads * QUAD }
        }
        [
            speed(0, 100, 30),
            speed(1, 166, 32),
            speed(2, 200, 24),
            speed(3, 250, 16),
            speed(4, 300, 12),
            speed(5, 400, 9),
            speed(6, 500, 8),
        ]
    };

    pub fn nearest(hands: Hands, level: u32) -> Self {
        let own = hands.fall_a_step(level);
        Self::ALL.into_iter().min_by_key(|speed| speed.fall_a_step.abs_diff(own)).unwrap_or(Self::ALL[0])
    }

    pub fn first_head(self) -> usize {
        FEATURES + self.index * KINDS
    }
}

/// There is a row of weights for each feature, and then one for each head.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network(Box<[Row; FEATURES + HEADS]>);

impl Network {
    /// The network that the recipe made. A web page fetches its file instead, when it is wanted.
    pub fn tuned() -> &'static Self {
        static TUNED: LazyLock<Network> = LazyLock::new(|| {
            Network::from_bytes(include_bytes!("network.bin")).expect("the recipe wrote it")
        });
        &TUNED
    }

    /// Reads a stored network, unless it has the wrong length.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        Row::all_of(bytes).map(Self)
    }

    #[inline(always)]
    pub(crate) fn costs(&self, features: &Features, speed: Speed) -> [i32; KINDS] {
        let (sums, mut costs) = (Sums::ZERO.add(&*self.0, &features.0), [0; KINDS]);
        for (cost, head) in costs.iter_mut().zip(&self.0[speed.first_head()..]) {
            let root = i64::from(sums.output(head).max(0));
            *cost = ((root * root * i64::from(QUAD) / i64::from(1000 * ROOT_OF_QUAD).pow(2)) as i32)
                .min(speed.top_out);
        }
        costs
    }
}
