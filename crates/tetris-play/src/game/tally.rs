//! What players watch, but the rules do not keep: keys, splits, and the stack after each piece.

use tetris_core::{Lock, Ms, Playback, Presses, Replay, State};

const LINES_A_SPLIT: u32 = 10;

#[derive(Default)]
pub struct Tally {
    /// The number of presses. A drag of a finger counts as one.
    pub keys: u32,
    inputs_counted: usize,
    /// How many steps drags have made beyond their first, since the last lock.
    dragged: u32,
    /// The finesse faults up to each lock, less those that were only steps of a drag.
    faults: Vec<u32>,
    /// The time of every tenth line.
    pub splits: Vec<Ms>,
    /// The time of each lock, and the stack's height after it.
    pub locks: Vec<(Ms, u8)>,
    /// When the game stops, if this is the tally of a whole replay. Its state may still be in play there.
    pub(super) end: Option<Ms>,
}

impl Tally {
    /// Tallies a game by running its playback from start to end.
    pub fn of(playback: &mut Playback) -> Tally {
        let mut tally = Tally { end: Some(playback.replay().end()), ..Tally::default() };
        while playback.next_lock() {
            tally.count_keys(playback.replay(), playback.inputs_used());
            if let Some(lock) = playback.state().last_lock() {
                tally.add_lock(lock, playback.state());
            }
        }
        tally.count_keys(playback.replay(), playback.inputs_used());
        tally
    }

    pub(super) fn add_lock(&mut self, lock: &Lock, after: &State) {
        let faults = Presses { made: 0, dragged: std::mem::take(&mut self.dragged) }.faults(lock);
        self.faults.push(self.faults.last().unwrap_or(&0) + faults);
        self.locks.push((lock.time, after.board().stack_height() as u8));
        if (after.lines() / LINES_A_SPLIT) as usize > self.splits.len() {
            self.splits.push(lock.time);
        }
    }

    /// Makes `keys` the presses among the first `count` inputs, which may be fewer than before.
    pub(super) fn count_keys(&mut self, replay: &Replay, count: usize) {
        let (gained, lost) =
            (replay.presses(self.inputs_counted..count), replay.presses(count..self.inputs_counted));
        self.keys = self.keys + gained.made - lost.made;
        self.dragged = self.dragged.saturating_add(gained.dragged);
        self.inputs_counted = count;
    }

    /// Returns the finesse faults in the first `pieces` pieces.
    pub fn faults(&self, pieces: u32) -> u32 {
        self.faults.iter().take(pieces as usize).next_back().copied().unwrap_or(0)
    }

    /// Returns the time of the latest split, once the game has cleared `lines` lines.
    pub fn latest_split(&self, lines: u32) -> Option<Ms> {
        self.splits.get(((lines / LINES_A_SPLIT) as usize).checked_sub(1)?).copied()
    }

    /// Returns the line count and the time of each split.
    pub fn numbered_splits(&self) -> impl Iterator<Item = (u32, Ms)> {
        (1..).map(|number| number * LINES_A_SPLIT).zip(self.splits.iter().copied())
    }
}
