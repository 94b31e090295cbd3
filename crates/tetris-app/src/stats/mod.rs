//! Figures that are worked out from finished games.

pub mod chart;
pub mod lineup;
