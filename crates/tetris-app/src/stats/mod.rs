//! Figures that are worked out from finished games.

pub mod achievements;
pub mod causes;
pub mod chart;
pub mod figure_rows;
pub mod lineup;
pub mod match_report;
pub mod medals;
pub mod places;
mod totals;
