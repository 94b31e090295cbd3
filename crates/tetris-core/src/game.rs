//! A game being played: its state, and the record of how it got there.

use crate::modern::Modern;
use crate::{Action, Config, Cues, Error, Event, Fault, Handling, Ms, Replay, Span, State};

/// A game being played, which records its input as a replay.
///
/// Time never runs backward: a time earlier than the game's counts as the game's. Once the game has ended, nothing
/// changes.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) state: State,
    pub(crate) replay: Replay,
}

impl Game {
    pub fn new(config: Config) -> Game {
        Game { state: State::new(config.clone()), replay: Replay::new(config) }
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// The config and all input so far, ending at the game's time.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// Returns a copy to try moves on. It is cheap however long the game is, since its replay lacks the input so far.
    pub fn without_history(&self) -> Game {
        Game { state: self.state.clone(), replay: Replay::new(self.state.config().clone()) }
    }

    /// Returns such a copy in which a piece is in play. Between two pieces of Classic, it has run on until the next appears.
    pub fn with_piece(&self) -> Game {
        let mut ahead = self.without_history();
        if let Some(entry) = self.state.next_due().filter(|_| self.state.piece().is_none()) {
            ahead.tick(entry);
        }
        ahead
    }

    /// Runs the game up to and including `time`. It never allocates.
    pub fn tick(&mut self, time: Ms) {
        while self.tick_until_lock(time) {}
    }

    /// Like [`Game::tick`], but stops short, returning true, each time that a piece has locked.
    pub fn tick_until_lock(&mut self, time: Ms) -> bool {
        let locked = self.state.run_until_lock(time);
        self.replay.end_at(self.state.time());
        locked
    }

    /// Runs the game up to `time`, then presses or releases an action. That locks one piece at most.
    pub fn key(&mut self, action: Action, pressed: bool, time: Ms) {
        self.tick(time);
        self.apply(Event::Key { action, pressed });
    }

    /// Presses and releases an action in the same millisecond.
    pub fn tap(&mut self, action: Action, time: Ms) {
        self.key(action, true, time);
        self.key(action, false, time);
    }

    /// Runs the game up to `time`, then queues grey rows that are open at column `hole`.
    /// Rule sets that have no garbage ignore it.
    pub fn receive(&mut self, lines: u32, hole: u32, time: Ms) -> Result<(), Error> {
        let lines = Modern::GARBAGE_LINES.check("lines", lines)? as u8;
        let hole = Span::new(0, self.state.board().width() as u32 - 1, 0).check("hole", hole)? as u8;
        self.tick(time);
        if !self.apply(Event::Garbage { lines, hole })
            && self.state.is_playing()
            && self.state.modern().is_some()
        {
            return Err(Error::new(Fault::TooMuchGarbage, &[&Modern::MAX_INCOMING]));
        }
        Ok(())
    }

    /// Changes the handling from the game's present time on. Classic ignores it.
    pub fn set_handling(&mut self, handling: Handling) -> Result<(), Error> {
        self.apply(Event::Handling(handling.check()?));
        Ok(())
    }

    /// Takes the cues that have been raised since the last call.
    pub fn take_cues(&mut self) -> Cues {
        self.state.take_cues()
    }

    fn apply(&mut self, event: Event) -> bool {
        let counted = self.state.apply(event);
        if counted {
            self.replay.record(self.state.time(), event);
        }
        counted
    }
}
