//! The bot's search. It can be stopped at any time, and uses no clock, threads or floats.

mod tree;

use std::cell::OnceCell;

pub(crate) use self::tree::Tree;
pub use self::tree::{Line, MAX_NODES};
use crate::Placement;
use crate::eval::{Network, Weights};
use crate::position::{Bag, Position};

/// The most pieces that are looked at, however many are shown.
const MAX_PIECES: usize = 10;

/// A search of one position. Its result depends only on the largest budget that it was given, on every platform.
///
/// ```
/// use tetris_bot::{Position, Search, Weights};
/// use tetris_core::modern::Scoring;
/// use tetris_core::{Game, Mode, Setup};
///
/// let game = Game::new(Setup { scoring: Scoring::LEAGUE, ..Setup::new(Mode::Versus, 7) }.validate()?);
/// let position = Position::of(game.state()).unwrap();
/// let line = Search::new(&position, &Weights::VERSUS).think(5_000).best().unwrap();
/// assert!(position.placements().contains(&line.placements[0]));
/// assert!(position.taps(game.state(), line.placements[0]).is_some());
/// # Ok::<(), tetris_core::Error>(())
/// ```
pub struct Search<'a> {
    position: Position,
    weights: Weights,
    first_moves: Option<Vec<Placement>>,
    network: Option<&'a Network>,
    /// The tree is built when it is first needed, once the options are known. It holds `None` if there is no move.
    tree: OnceCell<Option<Tree<'a>>>,
    /// How many positions the finished sweeps have expanded at each depth.
    width: u32,
    /// How many expansions the present sweep has tried.
    tried: u32,
}

impl<'a> Search<'a> {
    /// A search of every move, with the network that was tuned for the position's scoring.
    pub fn new(position: &Position, weights: &Weights) -> Self {
        Self {
            position: position.clone(),
            weights: *weights,
            first_moves: None,
            network: None,
            tree: OnceCell::new(),
            width: 0,
            tried: 0,
        }
    }

    /// Searches only the lines that begin with one of `first_moves`. Give a single move to learn its value. A move is
    /// left out if its piece is not at hand, or its cells are taken.
    #[must_use]
    pub fn among(self, first_moves: &[Placement]) -> Self {
        Self { first_moves: Some(first_moves.to_vec()), ..self.restarted() }
    }

    /// Values positions with another network, such as one that the tuner has just made.
    #[must_use]
    pub fn with_network(self, network: &'a Network) -> Self {
        Self { network: Some(network), ..self.restarted() }
    }

    fn restarted(self) -> Self {
        Self { tree: OnceCell::new(), width: 0, tried: 0, ..self }
    }

    fn tree(&self) -> Option<&Tree<'a>> {
        self.tree.get_or_init(|| self.build_tree()).as_ref()
    }

    fn build_tree(&self) -> Option<Tree<'a>> {
        let position = &self.position;
        let mut first_moves = self.first_moves.clone().unwrap_or_else(|| position.placements());
        first_moves.retain(|&first| {
            position.board.fits(first) && position.pieces_at_hand().any(|piece| piece == first.piece())
        });
        if first_moves.is_empty() {
            return None;
        }
        let mut queue: Vec<_> =
            position.hold.into_iter().chain(position.queue.iter().copied()).take(MAX_PIECES).collect();
        let is_whole = queue.len() < MAX_PIECES;
        let mut bag = position.bag.filter(|_| is_whole).unwrap_or(Bag::FULL);
        // A bag's last piece is known before it is shown.
        if let Some(last) = bag.only_piece() {
            queue.push(last);
            bag = Bag::FULL;
        }
        let reserve = if queue.len() > 1 { queue.remove(0) } else { queue[0] };
        let network = self.network.unwrap_or_else(|| Network::tuned_for(&position.scoring));
        let root = position.node_state(reserve);
        Some(Tree::new(root, &first_moves, (&queue, bag), position.rules(), (&self.weights, network)))
    }

    /// Goes on until `nodes` positions have been valued in all, or [`MAX_NODES`], or every one. It always finishes one
    /// line, which takes about 300 nodes, and may pass the budget by the moves of one position.
    pub fn think(&mut self, nodes: u32) -> &mut Self {
        self.tree();
        let Some(Some(tree)) = self.tree.get_mut() else { return self };
        while (self.width == 0 || tree.valued() < nodes) && !tree.is_exhausted() {
            let step = 1 + self.width / 4;
            let depth = (self.tried / step) as usize;
            if depth + 1 < tree.horizon() {
                tree.expand(depth);
                self.tried += 1;
            } else {
                (self.width, self.tried) = (self.width + step, 0);
            }
        }
        self
    }

    /// How many positions have been valued.
    pub fn nodes(&self) -> u32 {
        self.tree().map_or(0, Tree::valued)
    }

    /// The best line so far, or `None` if there is no move. If every line tops out, it is the longest.
    pub fn best(&self) -> Option<Line> {
        self.tree()?.best()
    }

    /// Every first move and its value with no look ahead, best first.
    pub fn first_move_values(&self) -> Vec<(Placement, i32)> {
        self.tree().map_or_else(Vec::new, Tree::first_move_values)
    }
}
