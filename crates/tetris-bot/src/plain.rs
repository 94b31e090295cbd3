//! A plain engine for Original and Pivot, on a board of any size and with any shapes.
//!
//! It tries every placement of the piece in play and of the next, and prefers a tidy stack. The measures are Pierre
//! Dellacherie's, with the weights that Islam El-Ashi found for them.

use rustc_hash::FxHashSet;
use tetris_core::{Action, Board, Game, Ms, Piece, State};

use crate::TimedMove;

/// The next piece is tried only after this many of the best placements.
const WIDTH: usize = 8;
const TOP_OUT: i32 = 200_000;

// Each weight is what one of the things that it names costs, in thousandths of a piece.
const LANDING_ROW: i32 = 450;
const CLEARED_ROW: i32 = -342;
const EDGE_IN_ROW: i32 = 322;
const EDGE_IN_COLUMN: i32 = 935;
const HOLE: i32 = 790;
const WELL_CELL: i32 = 339;

/// A placement of the piece in play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub piece: Piece,
    /// Where the next piece then does best, unless it has no room.
    pub follow_up: Option<Piece>,
    /// In thousandths of a piece. Only differences between costs matter.
    pub cost: i32,
}

/// A piece that has been steered somewhere, and the taps that take it there.
#[derive(Clone)]
struct Route {
    piece: Piece,
    taps: Vec<Action>,
}

/// Finds every place where a piece can rest, by the fewest moves. It may be dropped to the stack and then moved on.
fn routes(board: &Board, start: Piece) -> Vec<Route> {
    let (mut routes, mut seen, mut done) =
        (vec![Route { piece: start, taps: Vec::new() }], FxHashSet::default(), 0);
    seen.insert((start.x, start.y, start.orientation()));
    while let Some(Route { piece, taps }) = routes.get(done).cloned() {
        let moves = [
            (Action::RotateCw, piece.turned(1)),
            (Action::RotateCcw, piece.turned(3)),
            (Action::Left, piece.moved(-1, 0)),
            (Action::Right, piece.moved(1, 0)),
            (Action::SoftDrop, board.landing(&piece)),
        ];
        for (action, moved) in moves {
            if board.fits(&moved) && seen.insert((moved.x, moved.y, moved.orientation())) {
                let count = (piece.y - moved.y).max(1) as usize;
                routes.push(Route { piece: moved, taps: [taps.clone(), vec![action; count]].concat() });
            }
        }
        done += 1;
    }
    let mut covered = FxHashSet::default();
    routes
        .retain(|route| !board.fits(&route.piece.moved(0, -1)) && covered.insert(route.piece.sorted_cells()));
    routes
}

/// What the shape of a stack costs.
fn untidiness(board: &Board) -> i32 {
    let full = (1_u64 << board.width()) - 1;
    let (mut cost, mut above, mut roof, mut depths) = (0, 0, 0, [0; Board::MAX_WIDTH]);
    for &row in board.masks().iter().rev() {
        let row = u64::from(row);
        let walled = (row | !full) << 1 | 1;
        let wells = !row & walled & walled >> 2 & full;
        for (x, depth) in depths[..board.width()].iter_mut().enumerate() {
            *depth = if wells >> x & 1 == 1 { *depth + 1 } else { 0 };
            cost += WELL_CELL * *depth;
        }
        cost += EDGE_IN_ROW * (walled ^ (walled >> 1 | 1 << 63)).count_ones() as i32
            + EDGE_IN_COLUMN * (row ^ above).count_ones() as i32
            + HOLE * (roof & !row).count_ones() as i32;
        (above, roof) = (row, roof | row);
    }
    cost + EDGE_IN_COLUMN * (above ^ full).count_ones() as i32
}

/// Returns the board that a placement leaves, and what the placement and that board cost.
fn place(board: &Board, piece: &Piece) -> (Board, i32) {
    let (mut after, ((_, bottom), (_, top))) = (board.clone(), piece.bounds());
    after.put(piece);
    let lines = after.clear_full_rows().count_ones() as i32;
    let is_out = top >= board.height() as i32 || after.stack_height() == board.height();
    let cost = LANDING_ROW * (bottom + top) / 2 + CLEARED_ROW * lines + untidiness(&after);
    (after, cost + if is_out { TOP_OUT } else { 0 })
}

/// A moment of a game as a player sees it.
pub struct Position<'a> {
    board: &'a Board,
    routes: Vec<Route>,
    /// The next piece, where it will appear.
    next: Piece,
}

impl<'a> Position<'a> {
    /// Returns `None` unless a piece of Original or Pivot is in play.
    pub fn of(state: &'a State) -> Option<Self> {
        let next = state.entry_of(&state.next().next()?)?;
        Some(Self { board: state.board(), routes: routes(state.board(), *state.piece()?), next })
    }

    pub fn placements(&self) -> Vec<Piece> {
        self.routes.iter().map(|route| route.piece).collect()
    }

    /// Values any placement. The stack counts as much before the next piece as after, so a hole is a fault even if that mends it.
    pub fn value(&self, piece: &Piece) -> Choice {
        let (after, cost) = place(self.board, piece);
        let next = if after.fits(&self.next) { routes(&after, self.next) } else { Vec::new() };
        let best = next
            .iter()
            .map(|route| (place(&after, &route.piece).1, route.piece))
            .min_by_key(|&(cost, _)| cost);
        Choice {
            piece: *piece,
            follow_up: best.map(|(_, piece)| piece),
            cost: (cost + best.map_or(cost + TOP_OUT, |(cost, _)| cost)) / 2,
        }
    }

    /// Returns the best few moves, best first.
    pub fn best(&self) -> Vec<Choice> {
        let mut pieces = self.placements();
        pieces.sort_by_cached_key(|piece| place(self.board, piece).1);
        let mut choices: Vec<_> = pieces.iter().take(WIDTH).map(|piece| self.value(piece)).collect();
        choices.sort_by_key(|choice| choice.cost);
        choices
    }

    /// Returns the taps that take the piece to a placement, the last of which is a hard drop.
    pub fn taps(&self, piece: &Piece) -> Option<Vec<Action>> {
        let mut taps =
            self.routes.iter().find(|route| route.piece.sorted_cells() == piece.sorted_cells())?.taps.clone();
        while taps.pop_if(|tap| *tap == Action::SoftDrop).is_some() {}
        taps.push(Action::HardDrop);
        Some(taps)
    }
}

/// Plays the best move through the keys, `pace` ms after the last lock.
pub fn play_piece(game: &mut Game, pace: Ms) {
    let taps = |state: &State| {
        let position = Position::of(state)?;
        position.taps(&position.best().first()?.piece)
    };

    TimedMove::plan(game, pace, |state| taps(state).unwrap_or_else(|| vec![Action::HardDrop])).play(game);
}
