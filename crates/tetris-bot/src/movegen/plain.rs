//! A plain breadth-first search by the core's own rules. It finds the keys for a placement, and is what
//! the faster generators are tested against.

use tetris_core::modern::{HEIGHT, LockState, SPAWN, Spin, Spins, Tetromino, WIDTH};
use tetris_core::{Action, Board, Piece, State};

use super::{Fall, Movement, Moves};
use crate::Placement;

impl Moves {
    /// The fewest keys that lock a new piece as `target`, spin included. They end with the hard drop, and
    /// each `SoftDrop` is one row. Gravity and lock delay are left out.
    pub fn keys(self, board: &Board, target: Placement) -> Option<Vec<Action>> {
        self.keys_with(Spins::T, board, target)
    }

    /// As [`keys`](Self::keys), but `spins` says which pieces can spin.
    pub fn keys_with(self, spins: Spins, board: &Board, target: Placement) -> Option<Vec<Action>> {
        Movement::free(self, spins).keys(board, target)
    }

    /// As [`keys`](Self::keys), for a piece that is in play. A turn that it has already made does not count as a
    /// spin.
    pub fn keys_from(self, board: &Board, piece: &Piece, target: Placement) -> Option<Vec<Action>> {
        Movement::free(self, Spins::T).search_from(board, piece).keys(target)
    }

    /// Every different way that a piece in play can lock, nearest first.
    pub fn placements_from(self, board: &Board, piece: &Piece) -> Vec<Placement> {
        Movement::free(self, Spins::T).search_from(board, piece).placements()
    }

    /// As [`placements_from`](Self::placements_from), when a soft drop takes the piece all the way down.
    pub(crate) fn placements_with_instant_drop(self, board: &Board, piece: &Piece) -> Vec<Placement> {
        Movement { fall: Fall::InstantDrop, ..Movement::free(self, Spins::T) }
            .search_from(board, piece)
            .placements()
    }
}

impl Movement {
    /// The fewest keys that lock a new piece as `target` under these rules. They end with the hard drop.
    pub fn keys(self, board: &Board, target: Placement) -> Option<Vec<Action>> {
        self.search_new(board, target.piece()).keys(target)
    }

    /// Every way for a new piece to lock under these rules, nearest first. It is far slower than
    /// [`generate`](Self::generate), but heeds an instant soft drop and the limit on moves.
    pub fn placements_by_keys(self, board: &Board, piece: Tetromino) -> Vec<Placement> {
        self.search_new(board, piece).placements()
    }

    /// Starts a search for a piece that has yet to appear. The search finds nothing if it has no room to.
    fn search_new(self, board: &Board, piece: Tetromino) -> KeySearch<'_> {
        KeySearch::new(self, board, appear(board, piece).as_ref().map(Node::first))
    }

    /// Starts a search for the piece in play, with the moves that it has left and the spin that it has made.
    pub(crate) fn search_in_play(self, state: &State) -> KeySearch<'_> {
        let first =
            state.modern().zip(state.piece()).map(|(modern, piece)| match modern.lock_state(*piece) {
                Some(lock_state) => Node {
                    spin: lock_state.turn.map_or(Spin::None, |turn| self.spin(&turn, state.board())),
                    moves_left: lock_state.moves.unwrap_or(LockState::MAX_MOVES),
                    lowest_row: lock_state.lowest_row,
                    ..Node::first(piece)
                },
                None => Node::first(piece),
            });
        KeySearch::new(self, state.board(), first)
    }

    fn search_from<'a>(self, board: &'a Board, piece: &Piece) -> KeySearch<'a> {
        KeySearch::new(self, board, Some(Node::first(piece)))
    }
}

/// The piece as play starts, or `None` if it cannot appear.
fn appear(board: &Board, piece: Tetromino) -> Option<Piece> {
    let appeared = piece.piece(0, SPAWN.0, SPAWN.1);
    let lower = appeared.moved(0, -1);
    board.fits(&appeared).then(|| if board.fits(&lower) { lower } else { appeared })
}

#[derive(Clone, Copy)]
struct Node {
    piece: Piece,
    /// The spin that the piece would have if it locked here.
    spin: Spin,
    moves_left: u32,
    lowest_row: i32,
    /// The node before, and the key pressed there.
    came_by: Option<(usize, Action)>,
    /// The latest node before it that has the same place and spin.
    previous: Option<u16>,
}

impl Node {
    fn first(piece: &Piece) -> Self {
        let (moves_left, lowest_row) = (LockState::MAX_MOVES, piece.bounds().0.1);
        Self { piece: *piece, spin: Spin::None, moves_left, lowest_row, came_by: None, previous: None }
    }

    /// Whether it can go wherever `other`, at the same place, can.
    fn is_as_free_as(&self, other: &Self) -> bool {
        self.moves_left >= other.moves_left && self.lowest_row >= other.lowest_row
    }
}

/// Visits each node, nearest first, and yields its index and what a hard drop from it does. No route
/// lets the piece lock by itself.
pub(crate) struct KeySearch<'a> {
    movement: Movement,
    board: &'a Board,
    nodes: Vec<Node>,
    visited: usize,
    /// The latest node at each corner of the piece's box, by orientation and spin.
    latest: Vec<[[Option<u16>; 3]; 4]>,
}

impl<'a> KeySearch<'a> {
    fn new(movement: Movement, board: &'a Board, first: Option<Node>) -> Self {
        let latest = vec![[[None; 3]; 4]; WIDTH * HEIGHT];
        let mut search = Self { movement, board, nodes: Vec::new(), visited: 0, latest };
        first.into_iter().for_each(|first| search.add(first));
        search
    }

    fn is_grounded(&self, piece: &Piece) -> bool {
        !self.board.fits(&piece.moved(0, -1))
    }

    fn add(&mut self, mut node: Node) {
        if !self.board.fits(&node.piece) {
            return;
        }
        if node.spin != Spin::None && !self.is_grounded(&node.piece) {
            node.spin = Spin::None;
        }
        if self.movement.fall == Fall::InstantGravity {
            node.piece = self.board.landing(&node.piece);
        }
        let Some(place) = Placement::from_piece(&node.piece, node.spin) else { return };
        let row = place.y() as i32;
        if row < node.lowest_row || !self.movement.limits_moves {
            (node.moves_left, node.lowest_row) = (LockState::MAX_MOVES, row);
        }
        if node.moves_left == 0 && self.is_grounded(&node.piece) {
            return;
        }
        let latest = &mut self.latest[place.y() * WIDTH + place.x()][usize::from(node.piece.orientation())]
            [node.spin as usize];
        let nodes = &self.nodes;
        let mut earlier = std::iter::successors(*latest, |&previous| nodes[usize::from(previous)].previous);
        if !earlier.any(|previous| nodes[usize::from(previous)].is_as_free_as(&node))
            && let Ok(index) = u16::try_from(nodes.len())
        {
            node.previous = latest.replace(index);
            self.nodes.push(node);
        }
    }

    /// Turns come first and falls last, so that of equally short routes one that stays in the air wins.
    fn expand(&mut self, index: usize) {
        let (from, Movement { moves, fall, .. }) = (self.nodes[index], self.movement);
        let after = |key, piece, spin| Node {
            piece,
            spin,
            moves_left: from.moves_left.saturating_sub((key != Action::SoftDrop).into()),
            came_by: Some((index, key)),
            ..from
        };
        let turns = [(Action::RotateCw, 1), (Action::RotateCcw, 3), (Action::Rotate180, 2)];
        for &(key, quarters) in &turns[..2 + usize::from(moves.half_turns)] {
            if let Some(turn) = moves.kicks.turn(self.board, &from.piece, quarters) {
                let may_spin = self.is_grounded(&turn.piece);
                let spin = if may_spin { self.movement.spin(&turn, self.board) } else { Spin::None };
                self.add(after(key, turn.piece, spin));
            }
        }
        let lower =
            if fall == Fall::ByRows { from.piece.moved(0, -1) } else { self.board.landing(&from.piece) };
        for (key, moved) in [
            (Action::Left, from.piece.moved(-1, 0)),
            (Action::Right, from.piece.moved(1, 0)),
            (Action::SoftDrop, lower),
        ] {
            if moved != from.piece {
                self.add(after(key, moved, Spin::None));
            }
        }
    }

    /// Every different way to lock, nearest first.
    pub fn placements(self) -> Vec<Placement> {
        let mut placements = Vec::new();
        for (_, placement) in self {
            if !placements.contains(&placement) {
                placements.push(placement);
            }
        }
        placements
    }

    /// The fewest keys that lock the piece as `target`. They end with the hard drop.
    pub fn keys(mut self, target: Placement) -> Option<Vec<Action>> {
        let (mut index, _) = self.find(|&(_, placement)| placement == target)?;
        let mut keys = vec![Action::HardDrop];
        while let Some((before, key)) = self.nodes[index].came_by {
            keys.push(key);
            index = before;
        }
        keys.reverse();
        Some(keys)
    }
}

impl Iterator for KeySearch<'_> {
    type Item = (usize, Placement);

    fn next(&mut self) -> Option<Self::Item> {
        let index = self.visited;
        let node = *self.nodes.get(index)?;
        self.visited += 1;
        self.expand(index);
        Some((index, Placement::from_piece(&self.board.landing(&node.piece), node.spin)?))
    }
}
