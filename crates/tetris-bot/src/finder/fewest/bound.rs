//! A lower bound on the size of a cover, by Lagrangian relaxation in fixed point.
//!
//! Give each row any price. A column's reduced cost is one, less the prices of its rows. No cover is smaller than the
//! sum of the prices and of the negative reduced costs. Subgradient steps move the prices to raise that sum.

use super::Effort;
use super::matrix::Matrix;

/// The cost of a column.
pub(super) const ONE: i64 = 1 << 16;

/// The step is halved after this many rounds with no gain.
const PATIENCE: usize = 8;

pub(super) struct Bound {
    pub value: i64,
    pub reduced_costs: Vec<i32>,
}

impl Bound {
    /// The fewest columns that a cover can have.
    pub fn columns(&self) -> usize {
        (self.value.max(1) as u64).div_ceil(ONE as u64) as usize
    }
}

/// Tries for at most `rounds` rounds to prove that a cover needs `target` columns, and leaves the best prices in the rows.
pub(super) fn raise(matrix: &mut Matrix, target: usize, rounds: usize, effort: &mut Effort) -> Bound {
    let (columns, size) = (matrix.columns(), matrix.size());
    let mut prices: Vec<i32> = matrix.rows.iter().map(|row| row.price.min(ONE as i32)).collect();
    let mut best = Bound { value: i64::MIN, reduced_costs: Vec::new() };
    let (mut costs, mut slack, mut direction) = (Vec::new(), Vec::new(), vec![0i64; prices.len()]);
    let (mut halvings, mut idle) = (0, 0);
    for _ in 0..rounds {
        effort.spend(size);
        let mut value: i64 = prices.iter().map(|&price| i64::from(price)).sum();
        costs.clear();
        slack.clear();
        slack.resize(prices.len(), 1i32);
        for rows in &columns {
            let cost = ONE - rows.iter().map(|&row| i64::from(prices[row as usize])).sum::<i64>();
            costs.push(cost.max(i32::MIN.into()) as i32);
            if cost < 0 {
                value += cost;
                rows.iter().for_each(|&row| slack[row as usize] -= 1);
            }
        }
        idle += 1;
        if value > best.value {
            (best.value, idle) = (value, 0);
            best.reduced_costs.clone_from(&costs);
            matrix.rows.iter_mut().zip(&prices).for_each(|(row, &price)| row.price = price);
        } else if idle == PATIENCE {
            (halvings, idle) = (halvings + 1, 0);
        }
        if best.columns() >= target || halvings == 8 || effort.is_spent() {
            break;
        }
        // Most of the last direction is kept, which stops the prices from zigzagging.
        let mut norm = 1;
        for ((direction, &slack), &price) in direction.iter_mut().zip(&slack).zip(&prices) {
            *direction = (3 * *direction + 256 * i64::from(slack)) / 4;
            if price == 0 {
                *direction = (*direction).max(0);
            }
            norm += *direction * *direction;
        }
        let step = ((target as i64 * ONE - best.value) << 20 >> halvings) / norm;
        for (price, direction) in prices.iter_mut().zip(&direction) {
            *price = (i64::from(*price) + (step.saturating_mul(*direction) >> 13)).clamp(0, ONE) as i32;
        }
    }
    best
}
