//! The part of a rule set that is data: its board, its shapes and how they are dealt.

use crate::Shape;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// The number of rows above those in view.
    pub(crate) hidden_rows: usize,
    /// Whether the space above the board is free.
    pub(crate) open_top: bool,
    pub(crate) shapes: &'static [Shape],
    pub(crate) randomiser: Randomiser,
    pub(crate) previews: usize,
}

impl Layout {
    pub(crate) fn deals_orientations(&self) -> bool {
        self.randomiser == Randomiser::UniformTurned
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Randomiser {
    /// Every shape is equally likely, whatever came before.
    Uniform,
    /// Every shape is equally likely, and comes in a random orientation.
    UniformTurned,
    /// Each run of seven pieces is a shuffle of all seven shapes.
    Bag,
    /// A roll that gives no shape, or the same shape as last time, is made once more.
    Reroll,
}

/// A piece to come: its place among the config's shapes, and its orientation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Deal {
    pub(crate) shape: u8,
    pub(crate) orientation: u8,
}
