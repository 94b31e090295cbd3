//! What players watch, but the rules do not keep: keys, splits, and the stack after each piece.

use tetris_core::{Event, Input, Lock, Ms, Playback, State};

const LINES_A_SPLIT: u32 = 10;

#[derive(Default)]
pub struct Tally {
    pub keys: u32,
    inputs_counted: usize,
    /// The time of every tenth line.
    pub splits: Vec<Ms>,
    /// The time of each lock, and the stack's height after it.
    pub locks: Vec<(Ms, u8)>,
}

fn count_presses(inputs: &[Input]) -> u32 {
    inputs.iter().filter(|input| matches!(input.event, Event::Key { pressed: true, .. })).count() as u32
}

impl Tally {
    /// Runs a playback from its start to its end.
    pub(crate) fn of(playback: &mut Playback) -> Tally {
        let mut tally = Tally::default();
        while playback.next_lock() {
            if let Some(lock) = playback.state().last_lock() {
                tally.add_lock(lock, playback.state());
            }
        }
        tally.count_keys(playback.replay().inputs(), playback.inputs_used());
        tally
    }

    pub(super) fn add_lock(&mut self, lock: &Lock, after: &State) {
        self.locks.push((lock.time, after.board().stack_height() as u8));
        if (after.lines() / LINES_A_SPLIT) as usize > self.splits.len() {
            self.splits.push(lock.time);
        }
    }

    /// Makes `keys` the presses among the first `count` inputs, which may be fewer than before.
    pub(super) fn count_keys(&mut self, inputs: &[Input], count: usize) {
        let between = |from, to| count_presses(inputs.get(from..to).unwrap_or_default());
        self.keys = self.keys + between(self.inputs_counted, count) - between(count, self.inputs_counted);
        self.inputs_counted = count;
    }

    /// The time of the latest tenth line, in a game that has this many.
    pub fn latest_split(&self, lines: u32) -> Option<Ms> {
        self.splits.get(((lines / LINES_A_SPLIT) as usize).checked_sub(1)?).copied()
    }

    /// The lines at each split, and its time.
    pub fn numbered_splits(&self) -> impl Iterator<Item = (u32, Ms)> {
        (1..).map(|number| number * LINES_A_SPLIT).zip(self.splits.iter().copied())
    }
}
