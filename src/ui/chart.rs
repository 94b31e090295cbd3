//! Line charts, as SVG in a box of 1000 × 100.

use std::fmt::Write;

use crate::platform::dom::El;

/// Enough for any screen, however long the game.
const MOST_POINTS: usize = 250;

/// Draws `(x, y)` points, in order of x, from 0 to `right` and from 0 to `top`.
pub fn plot(line: &El, points: &[(u64, u64)], right: u64, top: u64) {
    let mut text = String::new();
    for group in points.chunks(points.len().div_ceil(MOST_POINTS).max(1)) {
        let y = group.iter().map(|&(_, y)| y.min(top)).sum::<u64>() / group.len() as u64;
        let x = group[group.len() - 1].0;
        _ = write!(text, "{},{} ", x * 1000 / right.max(1), 100 - y * 100 / top.max(1));
    }
    line.set("points", &text);
}

pub fn highest(points: &[(u64, u64)]) -> u64 {
    points.iter().map(|&(_, y)| y).max().unwrap_or(0)
}
