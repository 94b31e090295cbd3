//! A small cover, by local search with row weights: it swaps one column for another, and a row that stays uncovered
//! grows heavier until it is worth covering.

use std::cmp::Reverse;

use oorandom::Rand32;

use super::Effort;
use super::matrix::Matrix;

const SWAPS_A_COLUMN: usize = 10;

pub(super) struct LocalSearch<'a> {
    matrix: &'a Matrix,
    columns: Vec<Vec<u32>>,
    chosen: Vec<u32>,
    /// For each row, how many chosen columns cover it, and those columns XORed: the column itself if there is one.
    covers: Vec<(u32, u32)>,
    weights: Vec<i64>,
    uncovered: Vec<u32>,
    /// The weight that taking a column would cover, or that dropping it would uncover.
    scores: Vec<i64>,
    /// The swap at which each column last changed.
    changed: Vec<usize>,
    swaps: usize,
    random: Rand32,
    best: Vec<u32>,
}

impl<'a> LocalSearch<'a> {
    /// Starts from a greedy cover.
    pub fn new(matrix: &'a Matrix, effort: &mut Effort) -> Self {
        let (columns, rows) = (matrix.columns(), matrix.rows.len());
        let mut search = Self {
            matrix,
            chosen: Vec::new(),
            covers: vec![(0, 0); rows],
            weights: vec![1; rows],
            uncovered: (0..rows as u32).collect(),
            scores: columns.iter().map(|rows| rows.len() as i64).collect(),
            changed: vec![0; columns.len()],
            columns,
            swaps: 0,
            random: Rand32::new(0),
            best: Vec::new(),
        };
        while let Some(&row) = search.uncovered.first() {
            search.cover(row, None, effort);
        }
        search.best = search.chosen.clone();
        search
    }

    /// The names of the columns in the smallest cover so far.
    pub fn best(&self) -> Vec<u32> {
        self.best.iter().map(|&column| self.matrix.names[column as usize]).collect()
    }

    /// Goes on until the cover has only `least` columns, or many swaps in a row bring no gain. The further it is from
    /// `least`, the less likely is a proof, so the longer it tries.
    pub fn improve(&mut self, least: usize, effort: &mut Effort) {
        let (patience, mut last_gain, mut taken) = (SWAPS_A_COLUMN * self.columns.len(), 0, None);
        while (self.swaps - last_gain) / patience < self.best.len() - least && !effort.is_spent() {
            while self.uncovered.is_empty() {
                if self.chosen.len() < self.best.len() {
                    self.best.clone_from(&self.chosen);
                    last_gain = self.swaps;
                }
                self.drop_cheapest(None, effort);
            }
            if self.best.len() <= least {
                return;
            }
            self.swaps += 1;
            let dropped = self.drop_cheapest(taken, effort);
            let row = self.uncovered[self.random.rand_range(0..self.uncovered.len() as u32) as usize];
            taken = Some(self.cover(row, dropped, effort));
            for &row in &self.uncovered {
                let columns = &self.matrix.rows[row as usize].columns;
                effort.spend(columns.len());
                self.weights[row as usize] += 1;
                columns.iter().for_each(|&column| self.scores[column as usize] += 1);
            }
        }
    }

    /// Takes the best column of an uncovered row, and `avoided` only if there is no other.
    fn cover(&mut self, row: u32, avoided: Option<u32>, effort: &mut Effort) -> u32 {
        let rank = |&column: &u32| {
            (Some(column) != avoided, self.scores[column as usize], Reverse(self.changed[column as usize]))
        };
        let columns = self.matrix.rows[row as usize].columns.iter().copied();
        let column = columns.max_by_key(rank).expect("every row has a column");
        self.chosen.push(column);
        self.flip(column, true, effort);
        self.uncovered.retain(|&row| self.covers[row as usize].0 == 0);
        column
    }

    fn drop_cheapest(&mut self, avoided: Option<u32>, effort: &mut Effort) -> Option<u32> {
        let rank = |&index: &usize| {
            let column = self.chosen[index];
            (Some(column) == avoided, self.scores[column as usize], self.changed[column as usize])
        };
        effort.spend(2 * self.chosen.len());
        let index = (0..self.chosen.len()).min_by_key(rank)?;
        let column = self.chosen.swap_remove(index);
        self.flip(column, false, effort);
        Some(column)
    }

    fn flip(&mut self, column: u32, is_taken: bool, effort: &mut Effort) {
        self.changed[column as usize] = self.swaps;
        let score = self.scores[column as usize];
        for &row in &self.columns[column as usize] {
            let (count, all) = self.covers[row as usize];
            let after = (if is_taken { count + 1 } else { count - 1 }, all ^ column);
            self.covers[row as usize] = after;
            let change = if is_taken { -self.weights[row as usize] } else { self.weights[row as usize] };
            effort.spend(4);
            match if is_taken { (count, all) } else { after } {
                (0, _) => {
                    let columns = &self.matrix.rows[row as usize].columns;
                    effort.spend(columns.len());
                    columns.iter().for_each(|&other| self.scores[other as usize] += change);
                    self.uncovered.extend((!is_taken).then_some(row));
                }
                (1, only) => self.scores[only as usize] += change,
                _ => {}
            }
        }
        self.scores[column as usize] = score;
    }
}
