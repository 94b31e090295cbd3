//! A pattern's different queues, numbered in dictionary order, with a mark for those known to be solved.
//!
//! They are the paths through a graph in which prefixes that can go on alike share a node. So a queue
//! that several alternatives give is there once, and millions of queues need only a few nodes.

use rustc_hash::FxHashMap;
use tetris_core::modern::Tetromino;

use super::pattern::{Slot, bit};
use super::solver::Queue;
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

const END: u32 = 1;

pub(super) struct Queues {
    nodes: Vec<Node>,
    root: u32,
    marks: Vec<u64>,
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
        let mut alternatives: Vec<_> = pattern.alternatives.iter().map(|slots| &slots[..length]).collect();
        alternatives.sort_unstable();
        alternatives.dedup();
        let branches = (0..alternatives.len() as u32).map(|index| (index, 0)).collect();
        let nodes = vec![Node::default(), Node { queues: 1, ..Node::default() }];
        let mut builder = Builder { alternatives, nodes, known: FxHashMap::default(), branches: 0 };
        let root = builder.node(0, branches)?;
        let marks = vec![0; builder.nodes[root as usize].queues.div_ceil(64) as usize];
        Ok(Self { nodes: builder.nodes, root, marks })
    }

    pub fn total(&self) -> u32 {
        self.nodes[self.root as usize].queues
    }

    pub fn at(&self, mut index: u32) -> Queue {
        let mut node = self.root;
        Queue::new(std::iter::from_fn(|| {
            for (piece, next) in Tetromino::ALL.into_iter().zip(self.nodes[node as usize].next) {
                match index.checked_sub(self.nodes[next as usize].queues) {
                    Some(beyond) => index = beyond,
                    None => {
                        node = next;
                        return Some(piece);
                    }
                }
            }
            None
        }))
    }

    pub fn is_marked(&self, index: u32) -> bool {
        self.marks[index as usize / 64] >> (index % 64) & 1 == 1
    }

    /// Marks every queue that can play `order` by holding. Returns how many prefixes it looked at.
    pub fn mark_all_that_play(&mut self, order: &[Tetromino]) -> u64 {
        self.mark_from(self.root, 0, order, None)
    }

    /// `index` is that of the first queue with the prefix that has led to `node`.
    fn mark_from(&mut self, node: u32, mut index: u32, order: &[Tetromino], held: Option<Tetromino>) -> u64 {
        if node == END {
            if order.first().is_none_or(|&last| held == Some(last)) {
                self.marks[index as usize / 64] |= 1 << (index % 64);
            }
            return 1;
        }
        let mut prefixes = 1;
        for (piece, next) in Tetromino::ALL.into_iter().zip(self.nodes[node as usize].next) {
            prefixes += match held {
                _ if next == 0 => continue,
                None => self.mark_from(next, index, order, Some(piece)),
                Some(held) if held == order[0] => self.mark_from(next, index, &order[1..], Some(piece)),
                Some(_) if piece == order[0] => self.mark_from(next, index, &order[1..], held),
                Some(_) => 0,
            };
            index += self.nodes[next as usize].queues;
        }
        prefixes
    }
}
