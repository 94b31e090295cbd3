//! The generator for instant gravity. The piece is always on the stack, so it has few positions, and they
//! are visited one by one.

use tetris_core::modern::{HEIGHT, Spin, Spins, Tetromino, WIDTH};

use super::Moves;
use crate::placement::Footprint;
use crate::{Bitboard, Placement};

/// A piece's orientation, and the position of its origin as the core counts it.
#[derive(Clone, Copy)]
struct Pose {
    orientation: u8,
    x: i8,
    y: i8,
}

impl Pose {
    fn moved(self, (dx, dy): (i8, i8)) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }
}

struct Falling<'a> {
    moves: Moves,
    spins: Spins,
    board: &'a Bitboard,
    piece: Tetromino,
    list: &'a mut Vec<Placement>,
    open: Vec<Pose>,
    /// The poses that have been reached: for each row and orientation, a bit for each column.
    visited: [[u16; 4]; HEIGHT],
    /// The placements that have been listed, in the same form for each spin.
    listed: [[[u16; 4]; HEIGHT]; 3],
}

pub(super) fn generate(
    moves: Moves,
    spins: Spins,
    board: &Bitboard,
    piece: Tetromino,
    list: &mut Vec<Placement>,
) {
    let Some(start) = board.spawn(piece).map(Placement::to_piece) else { return };
    let (visited, listed) = ([[0; 4]; HEIGHT], [[[0; 4]; HEIGHT]; 3]);
    let mut search = Falling { moves, spins, board, piece, list, open: Vec::new(), visited, listed };
    search.land(Pose { orientation: 0, x: start.x as i8, y: start.y as i8 }, None);
    while let Some(pose) = search.open.pop() {
        search.expand(pose);
    }
}

impl Falling<'_> {
    fn expand(&mut self, pose: Pose) {
        for shift in [(-1, 0), (1, 0)] {
            self.land(pose.moved(shift), None);
        }
        for &quarters in &[1, 3, 2][..2 + usize::from(self.moves.half_turns)] {
            let turned = Pose { orientation: (pose.orientation + quarters) % 4, ..pose };
            let offsets = self.moves.kicks.offsets(self.piece, pose.orientation, quarters);
            if let Some(index) = offsets.iter().position(|&offset| self.fits(turned.moved(offset))) {
                self.land(turned.moved(offsets[index]), Some(quarters != 2 && index + 1 == offsets.len()));
            }
        }
    }

    /// Lets the piece fall, if it fits. `used_last_kick` is present if it came by a turn.
    fn land(&mut self, pose: Pose, used_last_kick: Option<bool>) {
        let Some(start) = self.placement(pose) else { return };
        let mut y = start.y().min(self.board.height());
        while y > 0 && self.board.fits(start.at(start.x(), y - 1)) {
            y -= 1;
        }
        let turn = used_last_kick.filter(|_| y == start.y());
        let spin = turn.map_or(Spin::None, |used_last_kick| self.spin(pose, used_last_kick));
        let mark = |row: &mut u16| std::mem::replace(row, *row | 1 << start.x()) >> start.x() & 1 == 0;
        if mark(&mut self.listed[spin as usize][y][usize::from(start.orientation())]) {
            self.list.push(start.at(start.x(), y).with_spin(spin));
        }
        if mark(&mut self.visited[y][usize::from(pose.orientation)]) {
            self.open.push(pose.moved((0, y as i8 - start.y() as i8)));
        }
    }

    /// The spin that a grounded piece has after turning into this pose.
    fn spin(&self, pose: Pose, used_last_kick: bool) -> Spin {
        if self.piece == Tetromino::T {
            let taken = [(-1, 1), (1, 1), (1, -1), (-1, -1)].map(|corner| self.is_taken(pose.moved(corner)));
            if taken.iter().filter(|&&taken| taken).count() >= 3 {
                let front = usize::from(pose.orientation);
                let is_full = used_last_kick || taken[front] && taken[(front + 1) % 4];
                return if is_full { Spin::Full } else { Spin::Mini };
            }
        }
        let can_move = || [(0, 1), (-1, 0), (1, 0)].into_iter().any(|step| self.fits(pose.moved(step)));
        if self.spins == Spins::Immobile && !can_move() { Spin::Mini } else { Spin::None }
    }

    fn is_taken(&self, Pose { x, y, .. }: Pose) -> bool {
        let row = self.board.rows().get(y as usize);
        x as usize >= WIDTH || row.is_none_or(|row| row >> x & 1 == 1)
    }

    fn fits(&self, pose: Pose) -> bool {
        self.placement(pose).is_some()
    }

    /// The placement at this pose, if its cells are free.
    fn placement(&self, pose: Pose) -> Option<Placement> {
        let shape = Footprint::of(self.piece, pose.orientation.into());
        let (x, y) = ((pose.x + shape.corner.0) as usize, (pose.y + shape.corner.1) as usize);
        let is_on_board = x <= WIDTH - usize::from(shape.width) && y <= HEIGHT - usize::from(shape.height);
        let placement =
            is_on_board.then(|| Placement::new(self.piece, pose.orientation.into(), x, y, Spin::None));
        placement.filter(|&placement| self.board.fits(placement))
    }
}
