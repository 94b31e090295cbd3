//! A lower bound on the size of a cover, by Lagrangian relaxation in fixed point.
//!
//! Give each row any price. A column's reduced cost is one, less the prices of its rows. No cover is smaller than the
//! sum of the prices and of the negative reduced costs. The volume algorithm raises that sum: it steps from the
//! best prices so far, along a running mean of the subgradients.

use super::Effort;
use super::matrix::Matrix;

/// The cost of a column.
pub(super) const ONE: i64 = 1 << 16;

/// One, in a direction or a stride.
const UNIT: i32 = 1 << 10;

pub(super) struct Bound {
    pub value: i64,
    pub reduced_costs: Vec<i64>,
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
    let mut slack = vec![0; prices.len()];
    let mut best = evaluate(&columns, &prices, &mut slack);
    let mut direction: Vec<i32> = slack.iter().map(|&slack| slack * UNIT).collect();
    let (mut trial, mut stride) = (prices.clone(), i64::from(UNIT) / 4);
    for _ in 0..rounds {
        effort.spend(size);
        if best.columns() >= target || effort.is_spent() {
            break;
        }
        let useful = direction
            .iter()
            .zip(&prices)
            .map(|(&change, &price)| if price == 0 { change.max(0) } else { change });
        let norm: i64 = useful.map(|change| i64::from(change).pow(2)).sum();
        let step = (target as i64 * ONE - best.value).saturating_mul(stride << 12)
            / norm.max(i64::from(UNIT).pow(2));
        for ((trial, &price), &change) in trial.iter_mut().zip(&prices).zip(&direction) {
            *trial = (i64::from(price) + (step.saturating_mul(change.into()) >> 12)).clamp(0, ONE) as i32;
        }
        let bound = evaluate(&columns, &trial, &mut slack);
        for (change, &slack) in direction.iter_mut().zip(&slack) {
            *change += (slack * UNIT - *change) >> 4;
        }
        if bound.value > best.value {
            best = bound;
            std::mem::swap(&mut prices, &mut trial);
            stride = (stride + stride / 2 + 1).min(2 * i64::from(UNIT));
        } else {
            stride -= stride / 4;
        }
    }
    matrix.rows.iter_mut().zip(prices).for_each(|(row, price)| row.price = price);
    best
}

/// Works out the bound at these prices. A row's slack is one, less its columns whose reduced cost is negative.
fn evaluate(columns: &[Vec<u32>], prices: &[i32], slack: &mut [i32]) -> Bound {
    let mut value: i64 = prices.iter().map(|&price| i64::from(price)).sum();
    slack.fill(1);
    let reduced_cost = |rows: &Vec<u32>| {
        let cost = ONE - rows.iter().map(|&row| i64::from(prices[row as usize])).sum::<i64>();
        if cost < 0 {
            value += cost;
            rows.iter().for_each(|&row| slack[row as usize] -= 1);
        }
        cost
    };
    let reduced_costs = columns.iter().map(reduced_cost).collect();
    Bound { value, reduced_costs }
}
