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

use crate::Placement;
use crate::eval::{Evaluator, Network, StreakValues, Weights};
use crate::position::{Bag, NodeState, Rules};

/// The search stops by itself here, which bounds its memory.
pub const MAX_NODES: u32 = 2_000_000;
/// It also stops after expanding this many positions, which comes first only where pieces have few moves.
const MAX_EXPANDED: usize = 1 << 16;
const ONE: i32 = 1024;

/// The moves that the search expects to make, as far as it can see.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// There is always at least one.
    pub placements: Vec<Placement>,
    /// This is in the units of the [`Weights`]. It can be compared only with other values for the same position.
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
struct Node {
    state: NodeState,
    /// What the moves up to here earned.
    earned: i32,
    /// What the positions up to here add to the value of every line through this one, by [`Weights::path_weight`].
    settled: i32,
    /// The move that led here; the root has none.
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
    weights: Weights,
    rules: Rules,
    streak_values: StreakValues,
    layers: Vec<Layer<'a>>,
    nodes: Vec<Node>,
    placements: Vec<Placement>,
    first_move_values: Vec<(Placement, i32)>,
    valued: u32,
}

fn scale(value: i32, share: i32) -> i32 {
    ((i64::from(value) * i64::from(share)) >> 10) as i32
}

impl<'a> Tree<'a> {
    /// `queue` has a piece for each move, and `bag` is what follows it.
    pub fn new(
        root: NodeState,
        first_moves: &[Placement],
        (queue, bag): (&[Tetromino], Bag),
        rules: Rules,
        (weights, network): (&Weights, &'a Network),
    ) -> Self {
        let (mut discount, mut open) = (ONE, ONE);
        let layer = |(depth, &piece)| {
            let layer = Layer {
                piece,
                evaluator: Evaluator::new(network, weights, &queue[depth + 1..], bag),
                discount,
                open,
                waiting: BinaryHeap::new(),
                expanded: FxHashMap::default(),
                best: None,
            };
            discount = scale(discount, weights.discount);
            open = scale(open, ONE - weights.path_weight);
            layer
        };
        // In overtime the opponent's attack grows too, so a clear is worth what it was against a safe stack.
        let attack = i64::from(weights.attack) * rules.multiplier.over as i64 / rules.multiplier.times as i64;
        let mut tree = Self {
            weights: Weights { attack: attack as i32, ..*weights },
            rules,
            streak_values: StreakValues::new(&rules.scoring, weights.attack),
            layers: queue.iter().enumerate().map(layer).collect(),
            nodes: vec![Node { state: root, earned: 0, settled: 0, source: None }],
            placements: first_moves.to_vec(),
            first_move_values: Vec::new(),
            valued: 0,
        };
        tree.value_children(0);
        tree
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
            || self.layers.iter().all(|layer| layer.waiting.is_empty())
    }

    /// Expands the best new position that is `depth + 1` moves deep, if there is one.
    pub fn expand(&mut self, depth: usize) -> bool {
        let Some(node) = self.take_best(depth) else { return false };
        self.nodes.push(node);
        self.placements.clear();
        node.state.generate(self.layers[depth + 1].piece, self.rules.movement, &mut self.placements);
        self.value_children(depth + 1);
        true
    }

    fn take_best(&mut self, depth: usize) -> Option<Node> {
        let layer = &mut self.layers[depth];
        loop {
            let candidate = layer.waiting.pop()?;
            let mut node = self.nodes[candidate.parent as usize];
            let result = node.state.play(layer.piece, candidate.placement, &self.rules);
            match layer.expanded.entry(node.state.fingerprint()) {
                Entry::Occupied(seen) if *seen.get() >= candidate.value => continue,
                entry => entry.insert_entry(candidate.value),
            };
            node.earned += scale(self.weights.reward(&result), layer.discount);
            node.settled += scale(candidate.value - node.settled, self.weights.path_weight);
            node.source = Some(candidate);
            return Some(node);
        }
    }

    /// Values each of `placements` as a move from the newest node.
    fn value_children(&mut self, depth: usize) {
        // This is plain code, compiled once for each instruction set so that it can use the widest vectors.
        fearless_simd::dispatch!(Level::new(), _ => self.value_children_inline(depth));
    }

    #[inline(always)]
    fn value_children_inline(&mut self, depth: usize) {
        let parent = self.nodes.len() - 1;
        let node = self.nodes[parent];
        let is_last = depth + 1 == self.layers.len();
        let layer = &mut self.layers[depth];
        for &placement in &self.placements {
            let mut state = node.state;
            let result = state.play(layer.piece, placement, &self.rules);
            let promise = if result.topped_out {
                self.weights.top_out
            } else {
                layer.evaluator.value(&state) + self.streak_values.of(state.streak)
            };
            let gain = self.weights.reward(&result) + scale(promise, self.weights.discount);
            let value = node.settled + scale(node.earned + scale(gain, layer.discount), layer.open);
            let candidate = Candidate { value, parent: parent as u32, placement };
            if layer.best.is_none_or(|best| value > best.value) {
                layer.best = Some(candidate);
            }
            if depth == 0 {
                self.first_move_values.push((placement, value));
            }
            if !is_last && !result.topped_out {
                layer.waiting.push(candidate);
            }
        }
        self.valued += self.placements.len() as u32;
    }

    /// The best of the longest lines found, and its value.
    pub fn best(&self) -> Option<Line> {
        let last = self.layers.iter().rev().find_map(|layer| layer.best)?;
        let steps = std::iter::successors(Some(last), |step| self.nodes[step.parent as usize].source);
        let mut placements: Vec<_> = steps.map(|step| step.placement).collect();
        placements.reverse();
        Some(Line { placements, value: last.value })
    }

    /// The first moves, best first, valued with no look ahead.
    pub fn first_move_values(&self) -> Vec<(Placement, i32)> {
        let mut first_move_values = self.first_move_values.clone();
        first_move_values.sort_by_key(|&(_, value)| Reverse(value));
        first_move_values
    }

    /// Expands up to `width` positions at each depth.
    pub fn sweep(&mut self, width: u32) {
        for depth in 0..self.horizon() - 1 {
            for _ in 0..width {
                self.expand(depth);
            }
        }
    }
}
