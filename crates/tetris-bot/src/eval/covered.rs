//! The empty cells that a player has covered, as a coach counts them.

use tetris_core::modern::WIDTH;

use crate::position::NodeState;

/// For each column, the cells that a T would spin into or through.
fn slot_cells(columns: &[u32; WIDTH]) -> [u32; WIDTH] {
    // A wall stands on each side, so a column's index is one more here.
    let walled: [u32; WIDTH + 2] =
        std::array::from_fn(|x| columns.get(x.wrapping_sub(1)).copied().unwrap_or(!0));
    let mut cells = [0; WIDTH + 2];
    for (x, &[left, middle, right]) in walled.array_windows().enumerate() {
        // Each of these has a bit for the row of the T's centre.
        let points_down = !(left | middle | right) & (left & right & !middle) << 1;
        let beside = |column: u32| column << 1 & column >> 1;
        let upright = beside(left) & beside(right) & !middle & beside(!middle);
        let (points_left, points_right) = (upright & !left & right, upright & !right & left);
        let stem = points_left | points_right;
        cells[x] |= points_down | points_left;
        cells[x + 1] |= points_down | points_down >> 1 | stem >> 1 | stem | stem << 1 | stem << 2;
        cells[x + 2] |= points_down | points_right;
    }
    std::array::from_fn(|x| cells[x + 1])
}

/// Counts the empty cells with a filled one above them, but for the slot of a T-spin and the holes under a grey row.
pub(super) fn covered_cells(state: &NodeState) -> u32 {
    let up_to_top = |column: u32| u32::MAX.unbounded_shr(column.leading_zeros());
    let grey_rows = !u32::MAX.unbounded_shl(state.grey.into());
    let covered =
        |(column, slot): (u32, u32)| up_to_top(column) & !up_to_top(column & grey_rows) & !column & !slot;
    state
        .stack
        .columns
        .into_iter()
        .zip(slot_cells(&state.stack.columns))
        .map(covered)
        .map(u32::count_ones)
        .sum()
}
