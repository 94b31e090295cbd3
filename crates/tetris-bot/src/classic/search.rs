//! Expectimax: the least cost of each piece's placements, averaged over the pieces that may follow.

use fearless_simd::Level;
use tetris_core::classic::{CHARGE_AFTER_REPEAT, POINTS, level_after};

use super::features::Features;
use super::flood::{APPEARS, Flood, Obstacles};
use super::hands::{Hands, Timing};
use super::network::{GOOD_STACK, Network, QUAD, Speed};
use super::stack::{KINDS, Kind, Pose, Stack};

/// Beyond the piece in play, at most this many placements are looked into, and only those within this cost of the best.
const WIDTH: usize = 3;
const MARGIN: i32 = 130;
/// The stack is made ready for a faster level this many lines before it comes.
const LINES_TO_PREPARE: u32 = 5;
/// What a game costs once it has reached its goal. It is a little less than any stack that is still to be cleared.
const FINISHED: i32 = GOOD_STACK * 4 / 5;
const LINE: i32 = QUAD / 4;

/// The piece that was dealt last comes again 2 times in 56, and each other one 9 times.
pub(crate) const ROLLS: i32 = 56;

pub(crate) fn odds(last: Kind, next: Kind) -> i32 {
    if last == next { 2 } else { 9 }
}

/// Averages a cost over the pieces that may follow `last`.
pub(crate) fn expected(last: Kind, mut cost: impl FnMut(Kind) -> i32) -> i32 {
    (0..KINDS).map(|next| odds(last, next) * cost(next)).sum::<i32>() / ROLLS
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Node {
    pub stack: Stack,
    pub lines: u32,
}

/// A placement, and what it leads to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Child {
    pub pose: Pose,
    pub node: Node,
    /// What the lines that it clears fall short of a quad's.
    burn: i32,
    /// That, and the network's cost of the stack, for each piece that may follow.
    pub costs: [i32; KINDS],
}

pub(crate) struct Search<'a> {
    network: &'a Network,
    pub speed: Speed,
    hands: Hands,
    start_level: u32,
    /// The lines at which the game ends.
    goal: Option<u32>,
    simd: Level,
}

impl<'a> Search<'a> {
    /// Makes a search for a game that has cleared `lines` lines.
    pub fn new(network: &'a Network, hands: Hands, start_level: u32, lines: u32, goal: Option<u32>) -> Self {
        let soon = (lines + LINES_TO_PREPARE).min(goal.map_or(u32::MAX, |goal| goal.saturating_sub(1)));
        let speed = Speed::nearest(hands, level_after(start_level, soon));
        Self { network, speed, hands, start_level, goal, simd: Level::new() }
    }

    /// Returns the placements of a piece that has yet to appear.
    pub fn children(&self, node: &Node, kind: Kind) -> Vec<Child> {
        let timing =
            Timing::new(self.hands, level_after(self.start_level, node.lines), Some(CHARGE_AFTER_REPEAT));
        let poses = fearless_simd::dispatch!(self.simd, _ => {
            Flood::new(APPEARS, &timing).locks(&Obstacles::new(&node.stack, kind), &timing)
        });
        self.children_at(node, kind, &poses)
    }

    pub fn children_at(&self, parent: &Node, kind: Kind, poses: &[Pose]) -> Vec<Child> {
        let (mut children, mut features) = (Vec::with_capacity(poses.len()), Features::default());
        fearless_simd::dispatch!(self.simd, _ => for &pose in poses {
            let mut node = *parent;
            let lines = node.stack.place(kind, pose);
            node.lines += lines;
            let burn = lines as i32 * LINE - POINTS[lines as usize] as i32;
            features.describe(&node.stack, self.speed);
            let mut costs = self.network.costs(&features, self.speed);
            if self.is_finished(&node) {
                costs = [FINISHED; KINDS];
            }
            let extra = burn - self.overshoot(&node);
            children.push(Child { pose, node, burn, costs: costs.map(|cost| cost + extra) });
        });
        children
    }

    pub fn is_finished(&self, node: &Node) -> bool {
        self.goal.is_some_and(|goal| node.lines >= goal)
    }

    /// What the lines are worth by which the last quad will pass the goal. Further off, burns are likely to change them.
    #[inline(always)]
    fn overshoot(&self, node: &Node) -> i32 {
        let Some(goal) = self.goal else { return 0 };
        let left = goal as i32 - node.lines as i32;
        let (spare, quads) = ((-left).rem_euclid(4), (left + 3) / 4);
        let (mean, certainty) = (3 * LINE / 2, (8 - quads).clamp(0, 8));
        (spare * LINE - mean) * certainty / 8
    }

    /// The cost of a placement when `next` follows it. `depth` more pieces are placed, that one included.
    pub fn cost(&self, child: &Child, next: Kind, depth: u32) -> i32 {
        if depth == 0 || self.is_finished(&child.node) {
            return child.costs[next];
        }
        child.burn + self.cost_of_piece(&self.children(&child.node, next), next, depth - 1)
    }

    /// The cost of having to choose one of a piece's placements, with the piece after it in view by then.
    pub fn cost_of_piece(&self, children: &[Child], kind: Kind, depth: u32) -> i32 {
        expected(kind, |next| {
            let least = children.iter().map(|child| child.costs[next]).min().unwrap_or(self.speed.top_out);
            if depth == 0 {
                return least;
            }
            let mut near: Vec<_> =
                children.iter().filter(|child| child.costs[next] <= least + MARGIN).collect();
            near.sort_by_key(|child| child.costs[next]);
            near.iter().take(WIDTH).map(|child| self.cost(child, next, depth)).min().unwrap_or(least)
        })
    }
}
