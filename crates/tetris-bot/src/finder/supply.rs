//! The orders in which a pattern's queues can play their pieces.

use std::rc::Rc;

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;
use tetris_core::modern::Tetromino;

use super::work::Work;
use crate::perfect::Error;
use crate::perfect::queues::{END, Edge, Queues};

/// The most hands in all the turns together: 24 MB.
const MAX_HANDS: usize = 3_000_000;

/// A turn's own record takes the room of this many hands.
const HANDS_A_TURN: usize = 12;

/// What a player has: a place in the graph of queues, and a held piece. With hold, the first piece is taken to be
/// held from the start, which allows the same orders.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Hand {
    pub node: u32,
    held: Option<Tetromino>,
}

/// One way to play a piece.
#[derive(Clone, Copy)]
pub(super) struct Play {
    pub piece: Tetromino,
    pub hand: Hand,
    /// How many of the earlier hand's queues come before those of the new one.
    pub offset: u32,
}

impl Hand {
    /// The hands before any piece is played, each with the number of its first queue.
    pub fn first(queues: &Queues, hold: bool) -> Vec<(u32, Self)> {
        if !hold {
            return vec![(0, Self { node: queues.root(), held: None })];
        }
        let hands = queues.edges(queues.root());
        hands.map(|Edge { piece, node, offset }| (offset, Self { node, held: Some(piece) })).collect()
    }

    pub fn plays(self, queues: &Queues) -> ArrayVec<Play, 14> {
        let mut plays = ArrayVec::new();
        for Edge { piece, node, offset } in queues.edges(self.node) {
            plays.push(Play { piece, hand: Self { node, ..self }, offset });
            if let Some(held) = self.held.filter(|&held| held != piece) {
                plays.push(Play { piece: held, hand: Self { node, held: Some(piece) }, offset });
            }
        }
        if let (END, Some(piece)) = (self.node, self.held) {
            plays.push(Play { piece, hand: Self { node: END, held: None }, offset: 0 });
        }
        plays
    }
}

/// All the hands that a player may have after some order of pieces.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Turn(pub u32);

impl Turn {
    pub const FIRST: Self = Self(0);
}

/// For each piece, the turn after it, if some queue can play it.
type Successors = [Option<Turn>; 7];

/// An automaton whose states are turns. It is built as far as it is used.
pub(super) struct Supply<'a> {
    queues: &'a Queues,
    turns: Vec<(Rc<[Hand]>, Option<Successors>)>,
    known: FxHashMap<Rc<[Hand]>, Turn>,
    size: usize,
}

impl<'a> Supply<'a> {
    pub fn new(queues: &'a Queues, hold: bool) -> Self {
        let first = Hand::first(queues, hold).into_iter().map(|(_, hand)| hand).collect();
        Self { queues, turns: vec![(first, None)], known: FxHashMap::default(), size: 0 }
    }

    #[inline]
    pub fn after(&mut self, turn: Turn, work: &mut Work) -> Result<Successors, Error> {
        self.turns[turn.0 as usize].1.map_or_else(|| self.expand(turn, work), Ok)
    }

    #[cold]
    fn expand(&mut self, turn: Turn, work: &mut Work) -> Result<Successors, Error> {
        let mut hands: [Vec<Hand>; 7] = Default::default();
        for play in self.turns[turn.0 as usize].0.iter().flat_map(|hand| hand.plays(self.queues)) {
            hands[play.piece as usize].push(play.hand);
        }
        work.spend(hands.iter().map(|hands| 1 + hands.len()).sum())?;
        let successors = hands.map(|hands| (!hands.is_empty()).then(|| self.turn(hands)));
        self.turns[turn.0 as usize].1 = Some(successors);
        if self.size > MAX_HANDS { Err(Error::OutOfMemory) } else { Ok(successors) }
    }

    fn turn(&mut self, mut hands: Vec<Hand>) -> Turn {
        hands.sort_unstable();
        hands.dedup();
        *self.known.entry(hands.into()).or_insert_with_key(|hands| {
            self.size += hands.len() + HANDS_A_TURN;
            self.turns.push((hands.clone(), None));
            Turn(self.turns.len() as u32 - 1)
        })
    }
}
