//! A moment of a Classic game as a player sees it, and what each move there costs.

use tetris_core::{Ms, Piece, State};

use super::flood::Poses;
use super::hands::Hands;
use super::network::Network;
use super::reach::Reach;
use super::search::{Child, Node, Search, expected};
use super::stack::{I, Kind, Pose, Stack, kind_of};

/// At most this many placements of the piece in play are looked into, and only those within this cost of the best.
const WIDTH: usize = 7;
const MARGIN: i32 = 300;
/// On a low stack a quad can be put off at no cost, and the network's noise would then decide. So one that is taken gains this.
const QUAD_IN_HAND: i32 = 100;

/// A placement of the piece in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub piece: Piece,
    /// How many points, at level 0, the game is expected to lose from here on. Only differences between costs matter.
    pub cost: i32,
    /// The network's own cost, for someone who has not looked at the next piece.
    pub blind_cost: i32,
    /// Whether the game is more likely lost than not.
    pub is_lost: bool,
}

/// The placements that are left to choose from when the player has seen the next piece.
pub(super) struct Options {
    /// The frame in which they see it, and the pose that the piece has by then.
    pub via: Option<(u32, Poses)>,
    children: Vec<Child>,
}

pub struct Position<'a> {
    search: Search<'a>,
    node: Node,
    pub(super) reach: Reach,
    next: Kind,
}

impl<'a> Position<'a> {
    /// Returns `None` unless a piece of Classic is in play. The game is taken to end at `stop` lines, or else at its goal.
    pub fn of(state: &State, network: &'a Network, hands: Hands, stop: Option<u32>) -> Option<Self> {
        let setup = state.config().setup();
        let (node, goal) = (
            Node { stack: Stack::of(state.board()), lines: state.lines() },
            stop.into_iter().chain(setup.goal).min(),
        );
        Some(Self {
            search: Search::new(network, hands, setup.level.unwrap_or(0), node.lines, goal),
            node,
            reach: Reach::of(state, hands)?,
            next: kind_of(&state.next().next()?)?,
        })
    }

    /// Until they react, a player moves the piece to where it does best on average, whichever piece follows.
    pub(super) fn options(&self, reaction: Ms) -> Options {
        let (children, frames) = (
            self.search.children_at(&self.node, self.reach.kind, &self.reach.poses()),
            (60 * reaction).div_ceil(1000),
        );
        let (mut flood, mut early) = (self.reach.flood(), Vec::new());
        flood.run(&self.reach.obstacles, &self.reach.timing, frames, &mut early);
        let among = |via, poses: &[Pose]| Options {
            via,
            children: children.iter().filter(|child| poses.contains(&child.pose)).copied().collect(),
        };
        let adjusted = flood.split().map(|single| {
            among(Some((frames, single.all)), &single.locks(&self.reach.obstacles, &self.reach.timing))
        });
        let all = adjusted
            .chain(early.iter().map(|&pose| among(None, &[pose])))
            .filter(|options| !options.children.is_empty());
        let best = all.min_by_key(|options| self.search.cost_of_piece(&options.children, self.reach.kind, 0));
        best.unwrap_or(Options { via: None, children: Vec::new() })
    }

    fn choice(&self, child: &Child, depth: u32) -> Choice {
        let is_quad = child.node.lines == self.node.lines + 4;
        let cost = self.search.cost(child, self.next, depth) - if is_quad { QUAD_IN_HAND } else { 0 };
        Choice {
            piece: child.pose.piece(self.reach.kind),
            cost,
            blind_cost: expected(self.reach.kind, |next| child.costs[next]),
            is_lost: cost > self.search.speed.top_out * 3 / 4,
        }
    }

    pub(super) fn rank(&self, options: &Options, depth: u32) -> Vec<Choice> {
        let mut children: Vec<_> = options
            .children
            .iter()
            .map(|child| (self.search.cost(child, self.next, depth.min(1)), child))
            .collect();
        children.sort_by_key(|&(cost, _)| cost);
        let near = children.iter().take(WIDTH).take_while(|(cost, _)| *cost <= children[0].0 + MARGIN);
        let mut choices: Vec<_> = near.map(|(_, child)| self.choice(child, depth)).collect();
        choices.sort_by_key(|choice| choice.cost);
        choices
    }

    /// Returns the best few moves, best first, for someone who takes `reaction` ms to see the next piece. The search
    /// places `depth` more pieces after the one in play.
    pub fn best(&self, reaction: Ms, depth: u32) -> Vec<Choice> {
        self.rank(&self.options(reaction), depth)
    }

    fn child(&self, piece: &Piece) -> Option<Child> {
        self.search.children_at(&self.node, self.reach.kind, &[Pose::of(self.reach.kind, piece)?]).pop()
    }

    /// Values any placement as [`Position::best`] does, whether or not the hands can reach it.
    pub fn value(&self, piece: &Piece, depth: u32) -> Option<Choice> {
        Some(self.choice(&self.child(piece)?, depth))
    }

    /// Returns where the next piece does best after this placement, unless the game is over by then.
    pub fn follow_up(&self, piece: &Piece) -> Option<Piece> {
        let child = self.child(piece).filter(|child| !self.search.is_finished(&child.node))?;
        let children = self.search.children(&child.node, self.next).into_iter();
        children
            .min_by_key(|child| expected(self.next, |kind| child.costs[kind]))
            .map(|child| child.pose.piece(self.next))
    }

    /// Whether an upright I could still get to the left wall after this placement.
    pub fn reaches_left(&self, piece: &Piece) -> bool {
        self.child(piece)
            .is_some_and(|child| self.search.children(&child.node, I).iter().any(|child| child.pose.x == 0))
    }
}
