//! A pattern's different queues, numbered in dictionary order.
//!
//! They are the paths through a graph in which prefixes that can go on alike share a node. So a queue
//! that several alternatives give is there once, and millions of queues need only a few nodes.

use rustc_hash::FxHashMap;
use tetris_core::modern::Tetromino;

use super::pattern::{Slot, bit};
use super::{Error, MAX_QUEUES, Pattern};

/// Bounds the time and memory that alternatives which overlap in many ways can take.
const MAX_BRANCHES: usize = 4_000_000;

/// An alternative that gives some prefix, and the pieces of its latest part that the prefix has not used.
type Branch = (u32, u8);

#[derive(Clone, Copy, Default)]
struct Node {
    /// The index of the node that each piece leads to. Node 0 leads to no queue.
    next: [u32; 7],
    /// How many ways there are to go on to the end.
    queues: u32,
}

pub(crate) const END: u32 = 1;

/// One piece of a queue, and the node that it leads to.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub piece: Tetromino,
    pub node: u32,
    /// How many of the earlier node's queues come before those that take this edge.
    pub offset: u32,
}

pub(crate) struct Queues {
    nodes: Vec<Node>,
    root: u32,
}

struct Builder<'a> {
    alternatives: Vec<&'a [Slot]>,
    nodes: Vec<Node>,
    known: FxHashMap<(usize, Vec<Branch>), u32>,
    branches: usize,
}

impl Builder<'_> {
    fn node(&mut self, depth: usize, branches: Vec<Branch>) -> Result<u32, Error> {
        let length = self.alternatives[0].len();
        if branches.is_empty() {
            return Ok(0);
        }
        if depth == length {
            return Ok(END);
        }
        let key = (depth, branches);
        if let Some(&known) = self.known.get(&key) {
            return Ok(known);
        }
        self.branches += key.1.len();
        if self.branches > MAX_BRANCHES {
            return Err(Error::TooManyAlternatives);
        }
        let mut node = Node::default();
        for piece in Tetromino::ALL {
            let go_on = |&(index, unused): &Branch| {
                let allowed = self.alternatives[index as usize][depth].allowed(unused);
                (allowed & bit(piece) != 0).then_some((index, allowed ^ bit(piece)))
            };
            let next = self.node(depth + 1, key.1.iter().filter_map(go_on).collect())?;
            node.next[piece as usize] = next;
            node.queues += self.nodes[next as usize].queues;
        }
        if u64::from(node.queues) > MAX_QUEUES {
            return Err(Error::TooManyQueues { length });
        }
        self.known.insert(key, self.nodes.len() as u32);
        self.nodes.push(node);
        Ok(self.nodes.len() as u32 - 1)
    }
}

impl Queues {
    /// Cuts the queues to the pieces needed, and one more with `hold`.
    pub fn new(pattern: &Pattern, needed: usize, hold: bool) -> Result<Self, Error> {
        let length = pattern.length().min(needed + usize::from(hold));
        if length < needed {
            return Err(Error::PatternTooShort { length, needed });
        }
        Self::cut(pattern, length)
    }

    /// Cuts the queues to at most `length` pieces.
    pub fn cut(pattern: &Pattern, length: usize) -> Result<Self, Error> {
        let length = length.min(pattern.length());
        let mut alternatives: Vec<_> = pattern.alternatives.iter().map(|slots| &slots[..length]).collect();
        alternatives.sort_unstable();
        alternatives.dedup();
        let branches = (0..alternatives.len() as u32).map(|index| (index, 0)).collect();
        let nodes = vec![Node::default(), Node { queues: 1, ..Node::default() }];
        let mut builder = Builder { alternatives, nodes, known: FxHashMap::default(), branches: 0 };
        let root = builder.node(0, branches)?;
        Ok(Self { nodes: builder.nodes, root })
    }

    pub fn total(&self) -> u32 {
        self.nodes[self.root as usize].queues
    }

    /// The pieces of the queue with this number.
    pub fn at(&self, mut index: u32) -> impl Iterator<Item = Tetromino> {
        let mut node = self.root;
        std::iter::from_fn(move || {
            let edge = self.edges(node).take_while(|edge| edge.offset <= index).last()?;
            (node, index) = (edge.node, index - edge.offset);
            Some(edge.piece)
        })
    }

    pub fn root(&self) -> u32 {
        self.root
    }

    /// How many ways there are to go on from `node` to the end.
    pub fn count(&self, node: u32) -> u32 {
        self.nodes[node as usize].queues
    }

    /// The pieces that can come after `node`, in the order of their queues.
    pub fn edges(&self, node: u32) -> impl Iterator<Item = Edge> {
        let mut end = 0;
        let edges = Tetromino::ALL.into_iter().zip(self.nodes[node as usize].next);
        edges.filter(|&(_, node)| node != 0).map(move |(piece, node)| {
            let offset = end;
            end += self.count(node);
            Edge { piece, node, offset }
        })
    }
}
