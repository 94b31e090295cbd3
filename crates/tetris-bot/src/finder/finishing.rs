//! The cells that the last piece before a T must touch to be of any use. Most placements touch none, and this saves
//! trying each of them against every slot.

use arrayvec::ArrayVec;
use tetris_core::modern::{HEIGHT, Kicks, Spin, Tetromino, WIDTH};

use super::slots::{Filled, Slot};
use super::stage::{LOW_STACK, Stage};
use crate::placement::Footprint;
use crate::{Bitboard, Placement};

/// A cave with more poses than this is not looked into.
const MAX_POSES: usize = 64;

type Cells = [u16; HEIGHT];

const EVERYWHERE: Cells = [Bitboard::FULL_ROW; HEIGHT];

/// Returns cells of which a piece that clears no line must touch one, to make ready any of `slots` that is not ready now.
pub(super) fn useful_cells(stage: &Stage, filled: &Filled, slots: &[Slot]) -> Bitboard {
    let (board, mut cells) = (&stage.board, [0; HEIGHT]);
    if board.height() > LOW_STACK {
        return Bitboard::from_rows(EVERYWHERE);
    }
    for slot in slots {
        let Some(target) = stage.placement(slot.tile).map(Pose::of) else { continue };
        let mut mark = |x: usize, y: usize| cells.get_mut(y).into_iter().for_each(|row| *row |= 1 << x);
        if let Some((x, y)) = slot.last_missing(filled) {
            mark(x, stage.row(y));
            continue;
        }
        for (x, y) in [(-1, -1), (-1, 1), (1, -1), (1, 1)].map(|(dx, dy)| (target.x + dx, target.y + dy)) {
            if (x as usize) < WIDTH {
                mark(x as usize, y as usize);
            }
        }
        if slot.cornered(stage).is_some() && mark_kicks(board, target, &mut cells).is_none() {
            return Bitboard::from_rows(EVERYWHERE);
        }
    }
    Bitboard::from_rows(cells)
}

/// A T, by its centre.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Pose {
    orientation: u8,
    x: i8,
    y: i8,
}

impl Pose {
    fn of(placement: Placement) -> Self {
        let (x, y) = placement.footprint().corner;
        Self { orientation: placement.orientation(), x: placement.x() as i8 - x, y: placement.y() as i8 - y }
    }

    fn moved(self, (dx, dy): (i8, i8)) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }

    /// The placement at this pose, if its cells are free.
    fn on(self, board: &Bitboard) -> Option<Placement> {
        let (x, y) = Footprint::of(Tetromino::T, self.orientation.into()).corner;
        let (x, y) = ((self.x + x) as usize, (self.y + y) as usize);
        Placement::from_corner(Tetromino::T, self.orientation, x, y, Spin::None).filter(|&at| board.fits(at))
    }
}

/// Walks back from a spin to the open sky, as if a turn could pick any of its kicks, and marks the cells that would
/// block the kicks that come first. It marks nothing if there is no way in, and gives up in a large cave.
fn mark_kicks(board: &Bitboard, target: Pose, cells: &mut Cells) -> Option<()> {
    let (mut poses, mut marked) = (ArrayVec::<Pose, MAX_POSES>::from_iter([target]), *cells);
    let (mut index, mut has_way_in) = (0, false);
    while let Some(&pose) = poses.get(index) {
        let mut sources = ArrayVec::<Pose, 13>::new();
        // Only a turn makes a spin.
        if index > 0 {
            sources.extend([(-1, 0), (1, 0), (0, 1)].map(|step| pose.moved(step)));
        }
        for quarters in [1, 3] {
            let orientation = (pose.orientation + 4 - quarters) % 4;
            let kicks = Kicks::Srs.offsets(Tetromino::T, orientation, quarters);
            for (kick, &(dx, dy)) in kicks.iter().enumerate() {
                let turned = pose.moved((-dx, -dy));
                if (Pose { orientation, ..turned }).on(board).is_some() {
                    sources.push(Pose { orientation, ..turned });
                    // Every earlier kick must be blocked, so the cells of one will do.
                    if let Some(earlier) = kicks[..kick].iter().find_map(|&kick| turned.moved(kick).on(board))
                    {
                        marked[earlier.y()..]
                            .iter_mut()
                            .zip(earlier.rows())
                            .for_each(|(row, new)| *row |= new);
                    }
                }
            }
        }
        for source in sources {
            match source.on(board) {
                Some(at) if board.has_open_sky(at) => has_way_in = true,
                Some(_) if !poses[1..].contains(&source) => poses.try_push(source).ok()?,
                _ => {}
            }
        }
        index += 1;
    }
    if has_way_in {
        *cells = marked;
    }
    Some(())
}
