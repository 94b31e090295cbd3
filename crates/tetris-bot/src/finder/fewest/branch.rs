//! Branch and bound for a smallest cover.

use super::Effort;
use super::bound::{self, ONE};
use super::local::LocalSearch;
use super::matrix::Matrix;

const FIRST_ROUNDS: usize = 400;
const ROUNDS: usize = 40;

/// Returns the names of a smallest cover, or of the smallest found if the effort runs out.
pub(super) fn solve(mut matrix: Matrix, effort: &mut Effort) -> Vec<u32> {
    let mut cover = Vec::new();
    matrix.reduce(&mut cover, effort);
    let mut parts = matrix.components();
    // Every part gets a good cover before the proof of any can use up the effort.
    let found: Vec<_> = parts.iter_mut().map(|part| good_cover(part, effort)).collect();
    for (part, found) in parts.into_iter().zip(found) {
        cover.extend(smaller_than(found.len(), part, effort).unwrap_or(found));
    }
    cover
}

fn good_cover(matrix: &mut Matrix, effort: &mut Effort) -> Vec<u32> {
    let greedy = LocalSearch::new(matrix, effort).best().len();
    let least = bound::raise(matrix, greedy, FIRST_ROUNDS, effort).columns();
    let mut search = LocalSearch::new(matrix, effort);
    search.improve(least, effort);
    search.best()
}

/// A smallest cover, if it has fewer than `limit` columns.
fn smaller_than(mut limit: usize, mut matrix: Matrix, effort: &mut Effort) -> Option<Vec<u32>> {
    let (mut best, mut taken) = (None, Vec::new());
    while !effort.is_spent() && matrix.rows.iter().all(|row| !row.columns.is_empty()) {
        matrix.reduce(&mut taken, effort);
        if taken.len() >= limit {
            break;
        }
        let room = limit - taken.len();
        effort.spend(10 * matrix.size());
        let mut parts = matrix.components();
        if parts.len() != 1 {
            return each_part(room, parts, effort).map(|rest| [taken, rest].concat()).or(best);
        }
        matrix = parts.swap_remove(0);
        let bound = bound::raise(&mut matrix, room, ROUNDS, effort);
        if bound.columns() >= room {
            break;
        }
        // Taking a column adds its reduced cost to the bound, and leaving out one whose cost is negative adds as much.
        let gap = (room as i64 - 1) * ONE - bound.value;
        let cost = |column: usize| bound.reduced_costs[column];
        let columns = 0..matrix.names.len();
        if columns.clone().any(|column| cost(column).abs() > gap) {
            taken.extend(
                columns.filter(|&column| -cost(column) > gap).map(|column| matrix.take(column as u32)),
            );
            matrix.keep_columns(|column| cost(column).abs() <= gap);
            continue;
        }
        let column = branching_column(&matrix, &bound.reduced_costs);
        let mut rest = matrix.clone();
        let name = rest.take(column);
        if let Some(rest) = smaller_than(room - 1, rest, effort) {
            limit = taken.len() + 1 + rest.len();
            best = Some([&taken[..], &[name], &rest].concat());
        }
        matrix.keep_columns(|other| other != column as usize);
    }
    best
}

/// Covers problems that share no column, if that takes fewer than `limit` columns in all.
fn each_part(limit: usize, mut parts: Vec<Matrix>, effort: &mut Effort) -> Option<Vec<u32>> {
    let least = |part: &mut Matrix| {
        let target = (part.rows.iter().map(|row| i64::from(row.price)).sum::<i64>() / ONE) as usize + 2;
        bound::raise(part, target, ROUNDS, effort).columns()
    };
    let bounds: Vec<usize> = parts.iter_mut().map(least).collect();
    let mut spare = limit.checked_sub(bounds.iter().sum::<usize>() + 1)?;
    let mut cover = Vec::new();
    for (part, least) in parts.into_iter().zip(bounds) {
        let found = smaller_than(least + spare + 1, part, effort)?;
        spare -= found.len() - least;
        cover.extend(found);
    }
    Some(cover)
}

/// Picks a column that the bound finds cheap, and whose rows have few others, so that both branches shrink.
fn branching_column(matrix: &Matrix, reduced_costs: &[i64]) -> u32 {
    let mut scores = vec![0; matrix.names.len()];
    for row in &matrix.rows {
        let share = (i64::from(row.price) + ONE) / (row.columns.len() as i64 - 1).max(1);
        row.columns.iter().for_each(|&column| scores[column as usize] += share);
    }
    let rank = |&column: &usize| scores[column] * ONE / (ONE + 4 * reduced_costs[column].max(0));
    (0..scores.len()).max_by_key(rank).unwrap_or(0) as u32
}
