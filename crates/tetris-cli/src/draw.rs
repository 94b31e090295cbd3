//! Boards as text.

use tetris_coach::report::Chances;
use tetris_core::{Board, Piece};

const GAP: &str = "   ";

/// Draws the stack between its walls, one string a line, with the piece's cells as `@`.
pub fn board(board: &Board, piece: Option<&Piece>) -> Vec<String> {
    let cells = piece.map(Piece::sorted_cells).unwrap_or_default();
    let height = cells.iter().map(|&(_, y)| y + 1).fold(board.stack_height().max(1) as i32, i32::max);
    let symbol = |x, y| match board.cell(x, y) {
        _ if cells.contains(&(x, y)) => '@',
        cell => cell.map_or('.', |kind| kind.letter()),
    };
    let row = |y| format!("|{}|", (0..board.width() as i32).map(|x| symbol(x, y)).collect::<String>());
    (0..height).rev().map(row).chain([format!("+{}+", "-".repeat(board.width()))]).collect()
}

/// Joins drawings side by side, aligned at the bottom. Push a caption onto each first, to have it underneath.
pub fn side_by_side(drawings: &[Vec<String>]) -> String {
    let height = drawings.iter().map(Vec::len).max().unwrap_or(0);
    let mut lines = vec![String::new(); height];
    for drawing in drawings {
        let width = drawing.iter().map(|line| line.chars().count()).max().unwrap_or(0);
        let parts = std::iter::repeat_n("", height - drawing.len()).chain(drawing.iter().map(String::as_str));
        for (line, part) in lines.iter_mut().zip(parts) {
            *line += &format!("{part:width$}{GAP}");
        }
    }
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

/// Formats game time as `m:ss.mmm`.
pub fn clock(ms: u32) -> String {
    format!("{}:{:02}.{:03}", ms / 60_000, ms / 1000 % 60, ms % 1000)
}

/// Draws a round's chances as a row of bars.
pub fn sparkline(chances: &Chances) -> String {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let points: Vec<_> = chances.points().collect();
    let kept = points.chunks(points.len().div_ceil(72).max(1)).filter_map(<[_]>::last);
    kept.map(|&(_, chance)| BARS[(usize::from(chance) * BARS.len() / 1000).min(BARS.len() - 1)]).collect()
}
