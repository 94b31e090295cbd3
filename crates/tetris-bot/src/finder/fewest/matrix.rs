//! A covering problem, and the ways to shrink it that keep some smallest cover.

use super::Effort;

#[derive(Clone)]
pub(super) struct Row {
    /// The columns that cover it, in rising order.
    pub columns: Vec<u32>,
    /// Its Lagrange multiplier, which a smaller problem starts from.
    pub price: i32,
}

#[derive(Clone, Default)]
pub(super) struct Matrix {
    pub rows: Vec<Row>,
    /// The solution that each column stands for.
    pub names: Vec<u32>,
}

impl Matrix {
    /// This measures the work of one pass.
    pub fn size(&self) -> usize {
        self.rows.iter().map(|row| row.columns.len() + 4).sum::<usize>() + self.names.len()
    }

    /// The rows that each column covers.
    pub fn columns(&self) -> Vec<Vec<u32>> {
        let mut lengths = vec![0; self.names.len()];
        self.rows.iter().flat_map(|row| &row.columns).for_each(|&column| lengths[column as usize] += 1);
        let mut columns: Vec<_> = lengths.into_iter().map(Vec::with_capacity).collect();
        for (index, row) in (0..).zip(&self.rows) {
            row.columns.iter().for_each(|&column| columns[column as usize].push(index));
        }
        columns
    }

    /// Removes the rows that a column covers, and returns its name.
    pub fn take(&mut self, column: u32) -> u32 {
        self.rows.retain(|row| row.columns.binary_search(&column).is_err());
        self.names[column as usize]
    }

    /// Keeps only some columns, and numbers them afresh.
    pub fn keep_columns(&mut self, is_kept: impl Fn(usize) -> bool) {
        let (mut numbers, mut names) = (Vec::new(), Vec::new());
        for (column, &name) in self.names.iter().enumerate() {
            numbers.push(is_kept(column).then(|| {
                names.push(name);
                names.len() as u32 - 1
            }));
        }
        self.names = names;
        for row in &mut self.rows {
            row.columns
                .retain_mut(|column| numbers[*column as usize].inspect(|&new| *column = new).is_some());
        }
    }

    /// Takes each column that is a row's only one, and drops dominated rows and columns, until none is left. Every row
    /// must have a column.
    pub fn reduce(&mut self, taken: &mut Vec<u32>, effort: &mut Effort) {
        loop {
            let before = (self.rows.len(), self.names.len());
            effort.spend(10 * self.size());
            let mut is_needed = vec![false; self.names.len()];
            for row in self.rows.iter().filter(|row| row.columns.len() == 1) {
                is_needed[row.columns[0] as usize] = true;
            }
            taken.extend(self.names.iter().zip(&is_needed).filter(|&(_, &is)| is).map(|(&name, _)| name));
            self.rows.retain(|row| !row.columns.iter().any(|&column| is_needed[column as usize]));
            self.drop_dominated_rows(effort);
            self.drop_dominated_columns(effort);
            if before == (self.rows.len(), self.names.len()) || effort.is_spent() {
                return;
            }
        }
    }

    /// A row that has all the columns of another is covered whenever that one is.
    fn drop_dominated_rows(&mut self, effort: &mut Effort) {
        self.rows.sort_by_key(|row| row.columns.len());
        let mut kept: Vec<Row> = Vec::new();
        // Each kept row is filed under one of its columns, with its signature.
        let mut filed: Vec<Vec<(u64, usize)>> = vec![Vec::new(); self.names.len()];
        for row in std::mem::take(&mut self.rows) {
            let bits = signature(&row.columns);
            let mut others = row.columns.iter().flat_map(|&column| &filed[column as usize]);
            let smaller = others.find(|&&(other_bits, other)| {
                effort.spend(1);
                !effort.is_spent()
                    && other_bits & !bits == 0
                    && is_subset(&kept[other].columns, &row.columns, effort)
            });
            if let Some(&(_, other)) = smaller {
                kept[other].price = kept[other].price.saturating_add(row.price);
            } else {
                if let Some(&last) = row.columns.last().filter(|_| !effort.is_spent()) {
                    filed[last as usize].push((bits, kept.len()));
                }
                kept.push(row);
            }
        }
        self.rows = kept;
    }

    /// A column is not needed if another covers all of its rows. Of two that are alike, the earlier stays.
    fn drop_dominated_columns(&mut self, effort: &mut Effort) {
        let columns = self.columns();
        let signatures: Vec<u64> = columns.iter().map(|rows| signature(rows)).collect();
        let mut is_kept: Vec<bool> = columns.iter().map(|rows| !rows.is_empty()).collect();
        for (column, rows) in columns.iter().enumerate().rev() {
            // The rows are sorted by length, so the first has the fewest rivals.
            let Some(&shortest) = rows.first().filter(|_| !effort.is_spent()) else { continue };
            let rivals = &self.rows[shortest as usize].columns;
            effort.spend(rivals.len());
            is_kept[column] = !rivals.iter().map(|&rival| rival as usize).any(|rival| {
                signatures[column] & !signatures[rival] == 0
                    && rival != column
                    && is_kept[rival]
                    && is_subset(rows, &columns[rival], effort)
            });
        }
        self.keep_columns(|column| is_kept[column]);
    }

    /// Splits it into problems that share no column, the smallest first. Every row must have a column.
    pub fn components(self) -> Vec<Self> {
        let columns = self.columns();
        let mut rows: Vec<_> = self.rows.into_iter().map(Some).collect();
        let mut numbers = vec![None; columns.len()];
        let mut parts = Vec::new();
        for first in 0..rows.len() {
            let Some(row) = rows[first].take() else { continue };
            let (mut part, mut members) = (Self { rows: vec![row], names: Vec::new() }, Vec::new());
            let mut index = 0;
            while index < part.rows.len() {
                for at in 0..part.rows[index].columns.len() {
                    let column = part.rows[index].columns[at] as usize;
                    if numbers[column].replace(0).is_none() {
                        members.push(column);
                        part.rows.extend(columns[column].iter().filter_map(|&row| rows[row as usize].take()));
                    }
                }
                index += 1;
            }
            members.sort_unstable();
            (0..).zip(&members).for_each(|(number, &column)| numbers[column] = Some(number));
            part.names = members.iter().map(|&column| self.names[column]).collect();
            for column in part.rows.iter_mut().flat_map(|row| &mut row.columns) {
                *column = numbers[*column as usize].expect("it is a member");
            }
            parts.push(part);
        }
        parts.sort_by_key(|part| part.rows.len());
        parts
    }
}

/// A subset's signature has no bit that the set's lacks, which settles most comparisons.
fn signature(set: &[u32]) -> u64 {
    set.iter().fold(0, |bits, member| bits | 1 << (member % 64))
}

/// Both are in rising order.
fn is_subset(part: &[u32], whole: &[u32], effort: &mut Effort) -> bool {
    let mut rest = whole.iter();
    let is_subset = part.len() <= whole.len()
        && part.iter().all(|member| rest.find(|&other| other >= member) == Some(member));
    effort.spend(4 + whole.len() - rest.len());
    is_subset
}
