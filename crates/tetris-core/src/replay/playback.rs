//! Moving through a replay, forwards and back.

use crate::{Cues, Game, Lock, Ms, Replay, State};

/// A checkpoint is left after this many inputs and locks, so a seek never has to run more.
const CHECKPOINT_SPACING: usize = 2048;

#[derive(Clone, Debug)]
struct Cursor {
    state: State,
    inputs_used: usize,
}

impl Cursor {
    fn steps(&self) -> usize {
        self.inputs_used + self.state.pieces() as usize
    }
}

/// A replay with a current position. It leaves checkpoints wherever it has been, so that going back is quick.
#[derive(Clone, Debug)]
pub struct Playback {
    replay: Replay,
    cursor: Cursor,
    checkpoints: Vec<Cursor>,
}

impl Playback {
    pub fn new(replay: Replay) -> Playback {
        let cursor = Cursor { state: State::new(replay.config.clone()), inputs_used: 0 };
        Playback { replay, checkpoints: vec![cursor.clone()], cursor }
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn state(&self) -> &State {
        &self.cursor.state
    }

    /// How many of the replay's inputs have been played so far.
    pub fn inputs_used(&self) -> usize {
        self.cursor.inputs_used
    }

    pub fn take_cues(&mut self) -> Cues {
        self.cursor.state.take_cues()
    }

    /// Goes on to just after the next lock, even where several share a millisecond. Returns false at the end.
    pub fn next_lock(&mut self) -> bool {
        self.run_until_lock(self.replay.end)
    }

    /// Goes on until a piece locks, and returns that lock, or `None` at the replay's end.
    pub fn place_next(&mut self) -> Option<Lock> {
        self.next_lock().then(|| self.state().last_lock().copied())?
    }

    /// Goes on up to `time`, but stops short, returning true, once a piece has locked.
    pub fn run_until_lock(&mut self, time: Ms) -> bool {
        let time = time.min(self.replay.end);
        let pieces = self.state().pieces();
        loop {
            self.leave_checkpoint();
            let Cursor { state, inputs_used } = &mut self.cursor;
            let input = self.replay.inputs.get(*inputs_used).filter(|input| input.time <= time);
            if state.run_until_lock(input.map_or(time, |input| input.time)) {
                return true;
            }
            let Some(input) = input.filter(|_| state.is_playing()) else { return false };
            state.apply(input.event);
            *inputs_used += 1;
            if state.pieces() > pieces {
                return true;
            }
        }
    }

    /// Goes to the end of the millisecond `time`.
    pub fn seek(&mut self, time: Ms) {
        self.start_from_checkpoint(|state| state.time() <= time);
        while self.run_until_lock(time) {}
    }

    /// Goes to the moment at which `pieces` pieces have just locked.
    pub fn seek_piece(&mut self, pieces: u32) {
        self.start_from_checkpoint(|state| state.pieces() < pieces);
        while self.state().pieces() < pieces && self.next_lock() {}
    }

    /// Goes on until a piece is in play. Only Classic has a wait between pieces.
    pub fn await_piece(&mut self) {
        while let Some(due) =
            self.state().next_due().filter(|&due| self.state().piece().is_none() && due <= self.replay.end)
        {
            self.run_until_lock(due);
        }
    }

    /// Goes to the moment at which the piece with this index appears.
    pub fn seek_turn(&mut self, index: u32) {
        self.seek_piece(index);
        self.await_piece();
    }

    /// Returns the game at the current position, ready to be played on.
    pub fn take_over(&self) -> Game {
        self.replay.resume(self.cursor.state.clone(), self.cursor.inputs_used)
    }

    fn start_from_checkpoint(&mut self, is_early_enough: impl Fn(&State) -> bool) {
        let after = self.checkpoints.partition_point(|checkpoint| is_early_enough(&checkpoint.state));
        let checkpoint = &self.checkpoints[after.saturating_sub(1)];
        if !is_early_enough(&self.cursor.state) || checkpoint.steps() > self.cursor.steps() {
            self.cursor = checkpoint.clone();
        }
    }

    fn leave_checkpoint(&mut self) {
        if self.cursor.steps() >= self.checkpoints.len() * CHECKPOINT_SPACING {
            self.checkpoints.push(self.cursor.clone());
        }
    }
}
