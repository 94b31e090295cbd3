//! Flat cell buffers: all that a painter needs to know of a game.

use tetris_core::modern::Modern;
use tetris_core::{Board, Config, Kind, Piece, RuleSet, State};

/// How a cell is drawn: the top three bits of its byte. The low five are its letter, A = 1, or 0 if empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Locked,
    Falling,
    Ghost,
    Faded,
    /// An empty cell is open space above the rows in view. A filled cell has just locked.
    Bright,
    /// The cell is where a piece should go.
    Suggested,
    /// The cell is where a piece should not have gone.
    Crossed,
    /// The suggested placement and the crossed-out one both cover the cell.
    SuggestedAndCrossed,
}

/// Returns how many rows are drawn above the board. Modern pieces appear there.
pub fn sky_rows(config: &Config) -> usize {
    if config.mode().rule_set() == RuleSet::Modern { 2 } else { 0 }
}

/// A grid with one byte for each cell, row after row from the top. Redrawing it never allocates.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Cells {
    pub bytes: Vec<u8>,
    pub columns: usize,
    /// For previews, this is the height in rows of each piece's box. For a board it is 0.
    pub box_rows: usize,
}

impl Cells {
    pub fn clear(&mut self, columns: usize, rows: usize) {
        self.columns = columns;
        self.bytes.clear();
        self.bytes.resize(columns * rows, 0);
    }

    pub fn rows(&self) -> usize {
        self.bytes.len() / self.columns.max(1)
    }

    /// Returns the index of a cell, with y counted up from the bottom row.
    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let (x, y) = (x as usize, y as usize);
        (x < self.columns && y < self.rows()).then(|| (self.rows() - 1 - y) * self.columns + x)
    }

    /// A cell outside the buffer is ignored.
    pub fn set(&mut self, x: i32, y: i32, kind: Option<Kind>, style: Style) {
        if let Some(index) = self.index(x, y) {
            self.bytes[index] = kind.map_or(0, Kind::number) | (style as u8) << 5;
        }
    }

    fn is_ghost(&self, x: i32, y: i32) -> bool {
        self.index(x, y).is_some_and(|index| self.bytes[index] >> 5 == Style::Ghost as u8)
    }

    pub fn add_piece(&mut self, piece: &Piece, style: Style) {
        piece.cells().for_each(|(x, y)| self.set(x, y, Some(piece.kind()), style));
    }

    /// Lays marks over the board, the first on top. Where a suggestion covers a cross, both show. No mark hides the
    /// ghost: on a suggestion it has no letter, and so takes the outline's colour.
    pub fn add_marks(&mut self, marks: &[Mark]) {
        let is_crossed = |cell| {
            marks
                .iter()
                .any(|(piece, style)| *style == Style::Crossed && piece.cells().any(|own| own == cell))
        };
        for (piece, style) in marks.iter().rev() {
            for (x, y) in piece.cells() {
                let is_both = *style == Style::Suggested && is_crossed((x, y));
                match (self.is_ghost(x, y), *style) {
                    (true, Style::Suggested) => self.set(x, y, None, Style::Ghost),
                    (true, _) => {}
                    (false, _) if is_both => self.set(x, y, Some(piece.kind()), Style::SuggestedAndCrossed),
                    (false, style) => self.set(x, y, Some(piece.kind()), style),
                }
            }
        }
    }

    pub fn draw_stack(&mut self, config: &Config, board: &Board) {
        let height = config.height() as i32;
        self.clear(board.width(), config.height() + sky_rows(config));
        for y in 0..self.rows() as i32 {
            for x in 0..board.width() as i32 {
                let kind = board.cell(x, y);
                self.set(
                    x,
                    y,
                    kind,
                    if y >= height && kind.is_none() { Style::Bright } else { Style::Locked },
                );
            }
        }
    }

    /// Draws the stack and the falling piece. Only the modern rules have a ghost.
    pub fn draw_game(&mut self, state: &State, with_ghost: bool) {
        if let Some((board, erased)) = state.classic().and_then(|classic| classic.erasing(state.time())) {
            return self.draw_erasing(state.config(), board, erased as i32);
        }
        self.draw_stack(state.config(), state.board());
        if let Some(piece) = state.piece() {
            if with_ghost && state.modern().is_some() {
                self.add_piece(&state.board().landing(piece), Style::Ghost);
            }
            self.add_piece(piece, Style::Falling);
        }
    }

    fn draw_erasing(&mut self, config: &Config, board: &Board, erased: i32) {
        self.draw_stack(config, board);
        let (centre, full_rows) = (board.width() as i32 / 2, board.full_rows());
        for y in (0..board.height() as i32).filter(|y| full_rows >> y & 1 == 1) {
            (centre - erased..centre + erased).for_each(|x| self.set(x, y, None, Style::Locked));
        }
    }

    /// Draws a column of `count` boxes, with a piece in the top left corner of each.
    fn draw_boxes(
        &mut self,
        config: &Config,
        count: usize,
        pieces: impl Iterator<Item = Piece>,
        style: Style,
    ) {
        let (columns, box_rows) = match config.mode().rule_set() {
            RuleSet::Modern => (4, 3),
            _ if config.setup().shapes.is_some() => (5, 5),
            _ => (4, 4),
        };
        self.box_rows = box_rows;
        self.clear(columns, box_rows * count);
        for (index, piece) in pieces.take(count).enumerate() {
            let ((left, _), (_, top)) = piece.bounds();
            self.add_piece(&piece.moved(-left, ((count - index) * box_rows) as i32 - 1 - top), style);
        }
    }

    pub fn draw_next(&mut self, state: &State) {
        self.draw_some_next(state, usize::MAX);
    }

    /// Draws the first `most` previews, and leaves the other boxes empty.
    pub fn draw_some_next(&mut self, state: &State, most: usize) {
        self.draw_boxes(state.config(), state.config().previews(), state.next().take(most), Style::Falling);
    }

    pub fn draw_hold(&mut self, config: &Config, modern: &Modern) {
        let style = if modern.can_hold() { Style::Falling } else { Style::Faded };
        self.draw_boxes(config, 1, modern.hold().into_iter(), style);
    }

    /// Parses rows of letters and dots, top first, joined by `/`.
    pub fn from_picture(picture: &str) -> Cells {
        let columns = picture.find('/').unwrap_or(picture.len());
        let number = |symbol| Kind::from_letter(symbol).map_or((Style::Bright as u8) << 5, Kind::number);
        Cells {
            bytes: picture.chars().filter(|&symbol| symbol != '/').map(number).collect(),
            columns,
            box_rows: 0,
        }
    }
}

/// A piece that is drawn over the board, as advice.
pub type Mark = (Piece, Style);

/// Turns a line of moves into marks on one board, with the first outlined and the rest faint. It stops before any piece that
/// would have to be drawn split by a cleared row.
pub fn mark_line(board: &Board, line: &[Piece]) -> Vec<Mark> {
    let (mut uncleared, mut marks) = (board.clone(), Vec::new());
    for piece in line {
        let full = uncleared.full_rows();
        let row_on_view = |y: i32| (0..64).filter(|row| full >> row & 1 == 0).nth(y as usize).unwrap_or(y);
        let ((_, bottom), (_, top)) = piece.bounds();
        if row_on_view(top) - row_on_view(bottom) != top - bottom {
            break;
        }
        let shown = piece.moved(0, row_on_view(bottom) - bottom);
        uncleared.put(&shown);
        marks.push((shown, if marks.is_empty() { Style::Suggested } else { Style::Faded }));
    }
    marks
}

#[cfg(test)]
mod tests {
    use tetris_core::modern::Tetromino::{I, O};
    use tetris_core::{Mode, Setup};

    use super::*;

    #[test]
    fn no_mark_hides_the_ghost() {
        let mut cells = Cells::default();
        cells.clear(6, 1);
        let ghost = I.piece(0, 1, 0).moved(0, -I.piece(0, 1, 0).lowest_row());
        cells.add_piece(&ghost, Style::Ghost);
        cells.add_marks(&[(ghost.moved(2, 0), Style::Suggested), (ghost.moved(-2, 0), Style::Faded)]);
        let styles: Vec<_> = cells.bytes.iter().map(|cell| cell >> 5).collect();
        assert_eq!(styles, [[Style::Ghost as u8; 4].as_slice(), &[Style::Suggested as u8; 2]].concat());
    }

    #[test]
    fn a_line_is_drawn_above_the_rows_that_it_clears() {
        let config =
            Setup { board: vec!["XXXXXX....".into()], ..Setup::new(Mode::Zen, 0) }.validate().unwrap();
        let marks = mark_line(config.board(), &[I.piece(0, 7, 0), O.piece(0, 0, 0)]);
        assert_eq!(marks.iter().map(|(piece, _)| piece.lowest_row()).collect::<Vec<_>>(), [0, 1]);
    }
}
