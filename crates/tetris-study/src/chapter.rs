//! A position, and the tree of steps that begins there.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tetris_core::modern::{Chain, Scoring};

use crate::{Pose, Position, Stack, Step, Task};

/// A step is known by its index. The start is 0, and the main line goes on 1, 2, 3.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chapter {
    pub title: String,
    pub task: Option<Task>,
    is_league: bool,
    /// The hard clears in a row, and the combo, before the first move.
    chain: (u32, u32),
    /// The start never has a piece. For a diagram whose first page does, one is put before that page.
    pub is_start_implied: bool,
    /// Each step is followed by all that comes of it, with its main line first. So no walk needs to recurse.
    steps: Vec<Arc<Step>>,
}

impl Default for Chapter {
    fn default() -> Chapter {
        Chapter::new(&Position::default())
    }
}

impl Chapter {
    pub fn new(start: &Position) -> Chapter {
        let step = Step {
            stack: Some(Stack::of(&start.board)),
            pieces: Some(start.pieces.clone()),
            garbage: Some(start.garbage.clone()),
            ..Step::default()
        };
        Chapter {
            title: String::new(),
            task: None,
            is_league: start.scoring != Scoring::STANDARD,
            chain: (start.chain.streak, start.chain.combo),
            is_start_implied: false,
            steps: vec![step.into()],
        }
    }

    pub fn steps(&self) -> &[Arc<Step>] {
        &self.steps
    }

    pub fn step(&self, index: usize) -> &Step {
        &self.steps[index]
    }

    pub fn step_mut(&mut self, index: usize) -> &mut Step {
        Arc::make_mut(&mut self.steps[index])
    }

    /// The first step that a reader is shown. An implied start is shown only where there is a choice.
    pub fn first_page(&self) -> usize {
        usize::from(self.is_start_implied && self.children(0).count() == 1)
    }

    /// The step, and all that comes of it.
    pub fn subtree(&self, index: usize) -> Range<usize> {
        let depth = self.steps[index].depth;
        index..index + 1 + self.steps[index + 1..].iter().take_while(|step| step.depth > depth).count()
    }

    pub fn parent(&self, index: usize) -> Option<usize> {
        self.steps[..index].iter().rposition(|step| step.depth < self.steps[index].depth)
    }

    /// The step that follows on the main line.
    pub fn next(&self, index: usize) -> Option<usize> {
        self.steps.get(index + 1).filter(|next| next.depth > self.steps[index].depth).map(|_| index + 1)
    }

    pub fn children(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        self.subtree(index).filter(move |&child| self.steps[child].depth == self.steps[index].depth + 1)
    }

    pub fn child_with(&self, index: usize, piece: Pose) -> Option<usize> {
        self.children(index).find(|&child| self.steps[child].played().is_some_and(|own| own.is_like(piece)))
    }

    /// The steps from the start to this one.
    pub fn path(&self, index: usize) -> Vec<usize> {
        let mut path: Vec<_> = std::iter::successors(Some(index), |&index| self.parent(index)).collect();
        path.reverse();
        path
    }

    /// The steps from the start to this one, and on along its main line.
    pub fn line_through(&self, index: usize) -> Vec<usize> {
        let mut line = self.path(index);
        line.extend(std::iter::successors(self.next(index), |&index| self.next(index)));
        line
    }

    pub fn has_variations(&self) -> bool {
        self.steps.iter().enumerate().any(|(index, step)| step.depth() != index)
    }

    /// Whether a reader has anything to read or to choose.
    pub fn has_words(&self) -> bool {
        self.task.is_some() || self.has_variations() || self.steps.iter().any(|step| !step.comment.is_empty())
    }

    /// The position before the step has set anything.
    fn position_before(&self, index: usize) -> Position {
        let (streak, combo) = self.chain;
        let scoring = if self.is_league { Scoring::LEAGUE } else { Scoring::STANDARD };
        let mut position = Position { scoring, chain: Chain { streak, combo }, ..Position::default() };
        for earlier in self.path(index).into_iter().take(self.steps[index].depth()) {
            position.enter(&self.steps[earlier]);
            position.leave(&self.steps[earlier]);
        }
        position
    }

    /// The position in which the step's piece is shown.
    pub fn position_at(&self, index: usize) -> Position {
        let mut position = self.position_before(index);
        position.enter(&self.steps[index]);
        position
    }

    pub fn position_after(&self, index: usize) -> Position {
        let mut position = self.position_at(index);
        position.leave(&self.steps[index]);
        position
    }

    /// For each step, whether it is one of several that follow the same step.
    pub fn choices(&self) -> Vec<bool> {
        let (mut is_choice, mut path) = (vec![false; self.steps.len()], Vec::new());
        for (index, step) in self.steps.iter().enumerate() {
            if let Some(&sibling) = path.get(step.depth()) {
                (is_choice[sibling], is_choice[index]) = (true, true);
            }
            path.truncate(step.depth());
            path.push(index);
        }
        is_choice
    }

    /// Goes through the step and all that comes of it, each with the position in which its piece is shown.
    pub fn walk(&self, first: usize) -> impl Iterator<Item = (&Step, Position)> {
        // Each fork is the depth of some variations on the way here, and the position before them.
        let (mut position, mut forks) = (self.position_before(first), Vec::<(u16, Position)>::new());
        let is_choice = self.choices();
        self.subtree(first).map(move |index| {
            let step = &*self.steps[index];
            forks.truncate(forks.partition_point(|&(depth, _)| depth <= step.depth));
            match forks.last() {
                Some((depth, before)) if *depth == step.depth => position.clone_from(before),
                _ if is_choice[index] => forks.push((step.depth, position.clone())),
                _ => {}
            }
            position.enter(step);
            let shown = position.clone();
            position.leave(step);
            (step, shown)
        })
    }

    /// Adds a step as the last variation after `parent`, and returns its index.
    pub fn add(&mut self, parent: usize, step: Step) -> usize {
        let index = self.subtree(parent).end;
        self.steps.insert(index, Step { depth: self.steps[parent].depth.saturating_add(1), ..step }.into());
        index
    }

    /// Returns the step in which this move follows `parent`, and adds it if there is none.
    pub fn play(&mut self, parent: usize, piece: Pose) -> usize {
        self.child_with(parent, piece).unwrap_or_else(|| self.add(parent, Step::of_move(piece)))
    }

    /// Changes the position that a step leads to, and returns the step that has the change. That is the step itself if it
    /// has no piece and the moves after it can still be made. Otherwise the change begins a variation.
    pub fn change_position(&mut self, index: usize, change: impl Fn(&mut Step)) -> usize {
        let mut changed = self.clone();
        change(changed.step_mut(index));
        let holds =
            |(step, at): (&Step, Position)| step.played().is_some_and(|pose| at.holds(&pose.to_piece()));
        let is_spoiled = |(before, after)| holds(before) && !holds(after);
        if self.steps[index].piece.is_none() && !self.walk(index).zip(changed.walk(index)).any(is_spoiled) {
            *self = changed;
            return index;
        }
        let mut step = Step::default();
        change(&mut step);
        self.add(index, step)
    }

    /// Removes a step with all that comes of it, and returns the one before. The start only loses what comes of it.
    pub fn remove(&mut self, index: usize) -> usize {
        let (parent, subtree) = (self.parent(index).unwrap_or(0), self.subtree(index));
        self.steps.drain(subtree.start.max(1)..subtree.end);
        parent
    }

    /// Puts a step on the main line, and returns its new index.
    pub fn promote(&mut self, index: usize) -> usize {
        let path = self.path(index);
        // The deepest moves first, so that those above it are still where the path says.
        for pair in path.windows(2).rev().filter(|pair| pair[1] != pair[0] + 1) {
            let subtree = self.subtree(pair[1]);
            self.steps[pair[0] + 1..subtree.end].rotate_right(subtree.len());
        }
        path.len() - 1
    }

    pub fn mirror(&mut self) {
        self.steps.iter_mut().for_each(|step| *step = step.mirrored().into());
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.steps.first().is_some_and(|start| start.depth == 0 && start.piece.is_none())
            && self.steps.windows(2).all(|pair| (1..=pair[0].depth() + 1).contains(&pair[1].depth()))
            && self.steps.iter().all(|step| step.is_sound())
            && self.task.is_none_or(|task| Task::ALL.contains(&task))
            && self.chain.0.max(self.chain.1) <= u16::MAX.into()
    }
}
