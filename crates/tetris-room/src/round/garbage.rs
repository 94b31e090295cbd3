//! Carries each board's attacks to its target.

use rand::RngExt;
use rand::rngs::StdRng;
use tetris_core::modern::{Modern, WIDTH};
use tetris_core::{Event, Game, Ms};
use tetris_net::{Contest, rows_sent};

use super::ServerRound;
use crate::board::ServerBoard;

/// Where the garbage of a round has gone. `sent` is always the sum of the other four, which tests check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GarbageTotals {
    /// The boards' attacks, as their handicaps leave them.
    pub sent: u32,
    /// The rows that cancelled each other on their way, counting both attacks.
    pub crossed: u32,
    pub landed: u32,
    pub waiting: u32,
    pub untargeted: u32,
}

impl ServerRound {
    pub(super) fn deliver(&mut self, from: usize, clock: Ms, random: &mut StdRng) {
        for lines in self.boards[from].take_outgoing() {
            let Some(to) = self.target_of(from) else {
                self.untargeted += lines;
                continue;
            };
            let (mut left, hole) = (self.weigh(lines, from, to), random.random_range(0..WIDTH as u8));
            while left > 0 {
                let batch = left.min(Modern::GARBAGE_LINES.max);
                self.boards[to].queue_attack(batch as u8, hole, clock);
                left -= batch;
            }
        }
    }

    /// An attack shrinks by its sender's handicap and grows by its receiver's, so equal handicaps cancel.
    fn weigh(&mut self, lines: u32, from: usize, to: usize) -> u32 {
        let receiver = self.boards[to].terms;
        let sender = &mut self.boards[from];
        let hundredths = sender.part_row + 100 * lines * sender.terms.share() / receiver.share();
        sender.part_row = hundredths % 100;
        self.handicapped += (hundredths / 100) as i32 - lines as i32;
        hundredths / 100
    }

    fn target_of(&self, from: usize) -> Option<usize> {
        let side = self.sides.iter().find(|side| self.contest == Contest::Fight && side.has(from))?;
        let standing = |index: usize| self.boards[index].is_standing().then(|| self.boards[index].state());
        self.boards[from].target.choose((from, *side), self.boards.len(), standing)
    }

    /// Call this before [`ServerRound::end_at`], which cuts the boards back.
    pub fn garbage_totals(&self) -> GarbageTotals {
        let landed = |game: &Game| -> u32 {
            let lines = |event| if let Event::Garbage { lines, .. } = event { u32::from(lines) } else { 0 };
            game.replay().inputs().iter().map(|input| lines(input.event)).sum()
        };
        let total = |count: &dyn Fn(&ServerBoard) -> u32| self.boards.iter().map(count).sum::<u32>();
        GarbageTotals {
            sent: total(&|board| rows_sent(&board.game)).saturating_add_signed(self.handicapped),
            crossed: total(&|board| 2 * board.crossed),
            landed: total(&|board| landed(&board.game)),
            waiting: total(&ServerBoard::rows_waiting),
            untargeted: self.untargeted,
        }
    }
}
