//! The bot's search. It can be stopped at any time, and uses no clock, threads or floats.

mod model;
mod speculation;
mod tree;

use std::cell::OnceCell;

use tetris_core::modern::{Scoring, Tetromino};

pub(crate) use self::model::Model;
use self::speculation::Speculation;
pub(crate) use self::tree::Tree;
pub use self::tree::{Line, MAX_NODES};
use crate::Placement;
use crate::eval::{Evaluation, Network, Weights};
use crate::position::{Bag, Position};

/// The most pieces that are looked at, however many are shown.
const MAX_PIECES: usize = 10;
/// After this many nodes, a wider search of the pieces in view gains less than a look past them.
pub const NODES_IN_VIEW: u32 = 8000;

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
    model: Model<'a>,
    first_moves: Option<Vec<Placement>>,
    /// The tree is built when it is first needed, once the options are known. It holds `None` if there is no move.
    tree: OnceCell<Option<Tree<'a>>>,
    /// How many positions the finished sweeps have expanded at each depth.
    width: u32,
    /// How many expansions the present sweep has tried.
    tried: u32,
    speculation: Option<Speculation>,
}

/// The piece in reserve, a piece for each move that can be planned, and the bag that follows them if that is known.
fn known_pieces(position: &Position) -> Option<(Tetromino, Vec<Tetromino>, Option<Bag>)> {
    let mut queue: Vec<_> =
        position.hold.into_iter().chain(position.queue.iter().copied()).take(MAX_PIECES).collect();
    let mut bag = position.bag.filter(|_| queue.len() < MAX_PIECES);
    // A bag's last piece is known before it is shown.
    if let Some(last) = bag.and_then(Bag::only_piece) {
        queue.push(last);
        bag = Some(Bag::FULL);
    }
    let reserve = if queue.len() > 1 { queue.remove(0) } else { *queue.first()? };
    Some((reserve, queue, bag))
}

impl<'a> Search<'a> {
    /// A search of every move.
    pub fn new(position: &Position, weights: &Weights) -> Self {
        Self {
            position: position.clone(),
            model: Model::new(weights, position.rules(), Network::tuned()),
            first_moves: None,
            tree: OnceCell::new(),
            width: 0,
            tried: 0,
            speculation: None,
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
    pub fn with_network(mut self, network: &'a Network) -> Self {
        self.model.network = network;
        self.restarted()
    }

    /// Values positions as the network has learned to under this scoring, whichever is played by.
    #[must_use]
    pub fn valuing_as(mut self, scoring: &Scoring) -> Self {
        self.model.spins = scoring.spins;
        self.restarted()
    }

    fn restarted(self) -> Self {
        Self { tree: OnceCell::new(), width: 0, tried: 0, speculation: None, ..self }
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
        let (reserve, queue, bag) = known_pieces(position).filter(|_| !first_moves.is_empty())?;
        Some(Tree::new(
            &self.model,
            position.node_state(reserve),
            &first_moves,
            &queue,
            bag.unwrap_or(Bag::FULL),
        ))
    }

    /// Goes on until `nodes` positions have been valued in all, or [`MAX_NODES`], or there is nothing left to decide. It
    /// always finishes one line, and may pass the budget by the moves of one position, or by one deal.
    pub fn think(&mut self, nodes: u32) -> &mut Self {
        let has_network = matches!(self.model.weights.evaluation, Evaluation::Network(_));
        match known_pieces(&self.position) {
            Some((.., Some(bag))) if has_network && nodes > NODES_IN_VIEW => {
                self.widen(NODES_IN_VIEW);
                self.speculate(bag, nodes.min(MAX_NODES));
            }
            _ => self.widen(nodes),
        }
        self
    }

    fn widen(&mut self, nodes: u32) {
        self.tree();
        let Some(Some(tree)) = self.tree.get_mut() else { return };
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
    }

    fn speculate(&mut self, bag: Bag, nodes: u32) {
        let Some(Some(tree)) = self.tree.get_mut() else { return };
        let speculation = self.speculation.get_or_insert_with(|| Speculation::new(tree, bag));
        while speculation.has_choice() && tree.valued() + speculation.valued() < nodes {
            speculation.deal(tree);
        }
    }

    /// How many positions have been valued.
    pub fn nodes(&self) -> u32 {
        self.tree().map_or(0, Tree::valued) + self.speculation.as_ref().map_or(0, Speculation::valued)
    }

    /// The best line so far, or `None` if there is no move. If every line tops out, it is the longest.
    pub fn best(&self) -> Option<Line> {
        self.speculation.as_ref().and_then(Speculation::best).or_else(|| self.tree()?.best())
    }

    /// Every first move and its value with no look ahead, best first.
    pub fn first_move_values(&self) -> Vec<(Placement, i32)> {
        self.tree().map_or_else(Vec::new, Tree::first_move_values)
    }
}
