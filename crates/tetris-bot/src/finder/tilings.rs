//! The perfect clears of a low box: every way to tile it with pieces that the pattern can give.

use rustc_hash::FxHashMap;
use tetris_core::modern::Tetromino;

use super::findings::Collector;
use super::stage::Tile;
use super::supply::Supply;
use super::work::{WHOLE, Work};
use crate::bits::ones;
use crate::perfect::queues::Queues;
use crate::perfect::tiling::{PieceCounts, ROWS, empty_cells};
use crate::perfect::{Area, Error};

/// The most entries in a table: 26 MB.
const MAX_KNOWN: usize = 900_000;

const TILES_A_STEP: usize = 32;

/// For each row, the rows that must clear before it does, as bits.
#[derive(Clone, Copy, Default)]
struct ClearOrder([u8; ROWS]);

impl ClearOrder {
    /// A tile's gaps must clear before its own rows, which cannot be if one of them waits for those.
    fn with(mut self, tile: Tile) -> Option<Self> {
        let (rows, gaps) = (tile.rows as u8, tile.gaps());
        let first = ones(gaps).fold(gaps as u8, |first, y| first | self.0[y]);
        for (y, before) in self.0.iter_mut().enumerate() {
            if (*before | 1 << y) & rows != 0 {
                *before |= first;
            }
        }
        (first & rows == 0).then_some(self)
    }
}

/// A tile, and its cells column by column.
type Candidate = (Tile, u64);

struct Search<'a, 'b, 'c> {
    /// The tiles that fit the box, by their first cell and their piece.
    candidates: &'a [[Vec<Candidate>; 7]],
    spare: FxHashMap<PieceCounts, u8>,
    /// Whether these empty cells can be tiled once these pieces are used.
    fillable: FxHashMap<(u64, PieceCounts), bool>,
    tiles: Vec<Tile>,
    /// The tiles still to be tried, at every depth.
    open: Vec<(Candidate, ClearOrder)>,
    supply: Supply<'a>,
    collector: &'a mut Collector<'b>,
    work: &'a mut Work<'c>,
}

pub(super) fn collect(
    area: &Area,
    queues: &Queues,
    supply: Supply,
    collector: &mut Collector,
    work: &mut Work,
) -> Result<(), Error> {
    let empty = empty_cells(area);
    let mut candidates: Vec<[Vec<Candidate>; 7]> = vec![Default::default(); 64];
    for rows in 1..1 << area.lines {
        for tile in Tetromino::ALL.into_iter().flat_map(|piece| Tile::all(piece, rows)) {
            let cells = tile.cells().flat_map(|(y, row)| ones(row.into()).map(move |x| 1 << (x * ROWS + y)));
            let cells: u64 = cells.sum();
            if cells & !empty == 0 {
                candidates[cells.trailing_zeros() as usize][tile.piece as usize].push((tile, cells));
            }
        }
    }
    let (spare, (fillable, tiles, open)) = (spare_pieces(queues, work)?, Default::default());
    let mut search =
        Search { candidates: &candidates, spare, fillable, tiles, open, supply, collector, work };
    search.visit(empty, PieceCounts::default(), ClearOrder::default(), WHOLE)
}

/// For each multiset of pieces that some queue contains, the pieces of which it could have one more, as bits.
fn spare_pieces(queues: &Queues, work: &mut Work) -> Result<FxHashMap<PieceCounts, u8>, Error> {
    let mut prefixes = vec![(queues.root(), PieceCounts::default())];
    loop {
        let longer = prefixes.iter().flat_map(|&(node, counts)| {
            queues.edges(node).map(move |edge| (edge.node, counts.with(edge.piece)))
        });
        let mut longer: Vec<_> = longer.take(MAX_KNOWN).collect();
        work.spend(longer.len())?;
        match longer.len() {
            0 => break,
            MAX_KNOWN => return Err(Error::OutOfMemory),
            _ => longer.sort_unstable(),
        }
        longer.dedup();
        prefixes = longer;
    }
    let mut open: Vec<_> = prefixes.into_iter().map(|(_, counts)| counts).collect();
    let mut spare = FxHashMap::default();
    while let Some(counts) = open.pop() {
        work.spend(1)?;
        for piece in Tetromino::ALL.into_iter().filter(|&piece| counts.has(piece)) {
            *spare.entry(counts.without(piece)).or_insert_with_key(|&fewer| {
                open.push(fewer);
                0
            }) |= 1 << piece as u8;
        }
        if spare.len() >= MAX_KNOWN {
            return Err(Error::OutOfMemory);
        }
    }
    Ok(spare)
}

impl<'a> Search<'a, '_, '_> {
    /// The tiles that can cover the first empty cell.
    fn fitting(
        &mut self,
        empty: u64,
        used: PieceCounts,
    ) -> Result<impl Iterator<Item = Candidate> + use<'a>, Error> {
        let by_piece = &self.candidates[empty.trailing_zeros() as usize];
        let lists = move |pieces: u8| ones(pieces.into()).map(|piece| &by_piece[piece]);
        let pieces = self.spare.get(&used).copied().unwrap_or(0);
        self.work.spend(2 + lists(pieces).map(Vec::len).sum::<usize>() / TILES_A_STEP)?;
        Ok(lists(pieces).flatten().copied().filter(move |(_, cells)| cells & !empty == 0))
    }

    fn can_fill(&mut self, empty: u64, used: PieceCounts) -> Result<bool, Error> {
        if empty == 0 {
            return Ok(true);
        }
        if let Some(&known) = self.fillable.get(&(empty, used)) {
            return Ok(known);
        }
        let mut can_fill = false;
        for (tile, cells) in self.fitting(empty, used)? {
            can_fill = self.can_fill(empty ^ cells, used.with(tile.piece))?;
            if can_fill {
                break;
            }
        }
        if self.fillable.len() == MAX_KNOWN {
            self.fillable.clear();
        }
        self.fillable.insert((empty, used), can_fill);
        Ok(can_fill)
    }

    fn visit(&mut self, empty: u64, used: PieceCounts, order: ClearOrder, share: u64) -> Result<(), Error> {
        if empty == 0 {
            return self.collector.try_add(&self.tiles, &mut self.supply, self.work);
        }
        let start = self.open.len();
        for (tile, cells) in self.fitting(empty, used)? {
            if let Some(order) = order.with(tile)
                && self.can_fill(empty ^ cells, used.with(tile.piece))?
            {
                self.open.push(((tile, cells), order));
            }
        }
        let (done, branches) = (self.work.done, (self.open.len() - start) as u64);
        for branch in 0..branches {
            let ((tile, cells), order) = self.open[start + branch as usize];
            self.tiles.push(tile);
            self.visit(empty ^ cells, used.with(tile.piece), order, share / branches)?;
            self.tiles.pop();
            self.work.done = done + share * (branch + 1) / branches;
        }
        self.open.truncate(start);
        Ok(())
    }
}
