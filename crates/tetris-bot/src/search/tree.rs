//! An anytime beam search.
//!
//! Each depth keeps a heap of positions that were valued but not yet expanded. A *sweep* goes down
//! the depths, and expands the best few at each. Sweeps grow wider and lose none of the earlier work,
//! so the search is about as good, whenever it is stopped, as a beam sized for that budget.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use fearless_simd::Level;
use rustc_hash::FxHashMap;
use tetris_core::modern::Tetromino;

use super::model::{Model, ONE, scale};
use crate::Placement;
use crate::eval::Evaluator;
use crate::position::{Bag, NodeState};

/// The search stops by itself here, which bounds its memory.
pub const MAX_NODES: u32 = 2_000_000;
/// It also stops after expanding this many positions, which comes first only where few moves are valued.
const MAX_EXPANDED: usize = 1 << 16;

/// The moves that the search expects to make, as far as it can see.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// There is always at least one.
    pub placements: Vec<Placement>,
    /// This is in the units of the [`Weights`](crate::Weights). It can be compared only with other values for the same
    /// position.
    pub value: i32,
}

/// A move that has been valued. It does not keep its position: few are ever expanded, and theirs are made again then.
#[derive(Clone, Copy)]
struct Candidate {
    value: i32,
    parent: u32,
    placement: Placement,
}

impl Ord for Candidate {
    fn cmp(&self, other: &Self) -> Ordering {
        self.value.cmp(&other.value)
    }
}

impl PartialOrd for Candidate {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Candidate {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl Eq for Candidate {}

#[derive(Clone, Copy)]
pub(crate) struct Node {
    state: NodeState,
    /// What the moves up to here earned.
    earned: i32,
    /// What the positions up to here add to the value of every line through this one, by the weights' `path_weight`.
    settled: i32,
    /// The move that led here; a root has none.
    source: Option<Candidate>,
}

/// The positions after a given number of moves.
struct Layer<'a> {
    /// The piece from the queue that the last of these moves chose from.
    piece: Tetromino,
    evaluator: Evaluator<'a>,
    /// What a reward for that move is worth now, in 1,024ths.
    discount: i32,
    /// The share of a value that is not settled by earlier positions, in 1,024ths.
    open: i32,
    waiting: BinaryHeap<Candidate>,
    /// The best value at which each position was expanded.
    expanded: FxHashMap<u64, i32>,
    best: Option<Candidate>,
}

pub(crate) struct Tree<'a> {
    model: Model<'a>,
    layers: Vec<Layer<'a>>,
    nodes: Vec<Node>,
    placements: Vec<Placement>,
    scores: Vec<i32>,
    first_move_values: Vec<(Placement, i32)>,
    valued: u32,
}

impl<'a> Tree<'a> {
    /// `queue` has a piece for each move, and `bag` is what follows it.
    pub fn new(
        model: &Model<'a>,
        root: NodeState,
        first_moves: &[Placement],
        queue: &[Tetromino],
        bag: Bag,
    ) -> Self {
        let mut tree = Self::without_roots(model, 0, queue, bag);
        tree.nodes.push(Node { state: root, earned: 0, settled: 0, source: None });
        tree.placements.extend(first_moves);
        fearless_simd::dispatch!(Level::new(), _ => tree.value_children::<true>(0));
        tree
    }

    /// A tree that goes on from some of this one's [`leaves`](Self::take_leaves), once more pieces have been dealt.
    pub fn continued(&self, leaves: &[Node], queue: &[Tetromino], bag: Bag) -> Self {
        let mut tree = Self::without_roots(&self.model, self.horizon(), queue, bag);
        leaves.iter().for_each(|&leaf| tree.add_node(Node { source: None, ..leaf }, 0));
        tree
    }

    fn without_roots(model: &Model<'a>, moves_before: usize, queue: &[Tetromino], bag: Bag) -> Self {
        let power = |base, moves| (0..moves_before + moves).fold(ONE, |power, _| scale(power, base));
        let layer = |(depth, &piece)| Layer {
            piece,
            evaluator: model.evaluator(&queue[depth + 1..], bag),
            discount: power(model.weights.discount, depth),
            open: power(ONE - model.weights.path_weight, depth),
            waiting: BinaryHeap::with_capacity(128),
            expanded: FxHashMap::default(),
            best: None,
        };
        Self {
            model: model.clone(),
            layers: queue.iter().enumerate().map(layer).collect(),
            nodes: Vec::with_capacity(64),
            placements: Vec::with_capacity(128),
            scores: Vec::new(),
            first_move_values: Vec::new(),
            valued: 0,
        }
    }

    /// How many moves deep the search goes.
    pub fn horizon(&self) -> usize {
        self.layers.len()
    }

    pub fn valued(&self) -> u32 {
        self.valued
    }

    pub fn is_exhausted(&self) -> bool {
        self.valued >= MAX_NODES
            || self.nodes.len() >= MAX_EXPANDED
            || self.layers.iter().rev().skip(1).all(|layer| layer.waiting.is_empty())
    }

    /// Expands the best new position that is `depth + 1` moves deep, if there is one.
    pub fn expand(&mut self, depth: usize) {
        if let Some(node) = self.take_best(depth) {
            self.add_node(node, depth + 1);
        }
    }

    /// Expands up to `width` positions at each depth.
    pub fn sweep(&mut self, width: u32) {
        for depth in 0..self.horizon() - 1 {
            (0..width).for_each(|_| self.expand(depth));
        }
    }

    fn take_best(&mut self, depth: usize) -> Option<Node> {
        let (layer, weights) = (&mut self.layers[depth], &self.model.weights);
        loop {
            let candidate = layer.waiting.pop()?;
            let mut node = self.nodes[candidate.parent as usize];
            let result = node.state.play(layer.piece, candidate.placement, &self.model.rules);
            match layer.expanded.entry(node.state.fingerprint()) {
                Entry::Occupied(seen) if *seen.get() >= candidate.value => continue,
                entry => entry.insert_entry(candidate.value),
            };
            node.earned += scale(weights.reward(&result), layer.discount);
            node.settled += scale(candidate.value - node.settled, weights.path_weight);
            node.source = Some(candidate);
            return Some(node);
        }
    }

    /// Takes the different positions at the horizon out of the tree, best first, each with the line to it.
    pub fn take_leaves(&mut self) -> impl Iterator<Item = (Node, Line)> {
        std::iter::from_fn(|| {
            let leaf = self.take_best(self.horizon() - 1)?;
            Some((leaf, self.line_to(leaf.source?)))
        })
    }

    fn add_node(&mut self, node: Node, depth: usize) {
        let next = self.layers[depth].piece;
        self.nodes.push(node);
        self.placements.clear();
        node.state.generate(next, self.model.rules.movement, &mut self.placements);
        // This is plain code, compiled once for each instruction set so that it can use the widest vectors.
        fearless_simd::dispatch!(Level::new(), _ => {
            if let Some(policy) = self.model.policy() {
                policy.prune(&node.state, next, &mut self.placements, &mut self.scores);
            }
            self.value_children::<false>(depth);
        });
    }

    /// Values each of `placements` as a move from the newest node.
    #[inline(always)]
    fn value_children<const IS_FIRST: bool>(&mut self, depth: usize) {
        let (parent, layer) = (self.nodes.len() - 1, &mut self.layers[depth]);
        let (node, Model { weights, rules, streak_values, .. }) = (self.nodes[parent], &self.model);
        for &placement in &self.placements {
            let mut state = node.state;
            let result = state.play(layer.piece, placement, rules);
            let promise = if result.topped_out {
                weights.top_out
            } else {
                layer.evaluator.value(&state) + streak_values.of(state.streak) + weights.untidiness(&state)
            };
            let gain = weights.reward(&result) + scale(promise, weights.discount);
            let value = node.settled + scale(node.earned + scale(gain, layer.discount), layer.open);
            let candidate = Candidate { value, parent: parent as u32, placement };
            if layer.best.is_none_or(|best| value > best.value) {
                layer.best = Some(candidate);
            }
            if IS_FIRST {
                self.first_move_values.push((placement, value));
            }
            if !result.topped_out {
                layer.waiting.push(candidate);
            }
        }
        self.valued += self.placements.len() as u32;
    }

    fn line_to(&self, last: Candidate) -> Line {
        let steps = std::iter::successors(Some(last), |step| self.nodes[step.parent as usize].source);
        let mut placements: Vec<_> = steps.map(|step| step.placement).collect();
        placements.reverse();
        Line { placements, value: last.value }
    }

    /// The best of the longest lines found, and its value.
    pub fn best(&self) -> Option<Line> {
        Some(self.line_to(self.layers.iter().rev().find_map(|layer| layer.best)?))
    }

    /// The first moves, best first, valued with no look ahead.
    pub fn first_move_values(&self) -> Vec<(Placement, i32)> {
        let mut first_move_values = self.first_move_values.clone();
        first_move_values.sort_by_key(|&(_, value)| Reverse(value));
        first_move_values
    }
}
