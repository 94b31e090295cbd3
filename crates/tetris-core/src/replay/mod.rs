//! A config plus timed input. Rewind, undo, resume, verification and review all rest on it.

mod bits;
mod format;
mod match_record;
mod options;
mod playback;
mod presses;
mod waiting;
mod warnings;

use bits::{Reader, Writer};
pub use match_record::{MatchRecord, Player, Round};
pub use playback::Playback;
pub use presses::Presses;
pub use warnings::Warning;

use crate::envelope::{self, Label, altered};
use crate::{Config, Error, Event, Fault, Game, Input, Ms, State};

const LABEL: Label = Label { name: "fk", parameter: "r=", newest: format::NEWEST };

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    config: Config,
    inputs: Vec<Input>,
    end: Ms,
}

impl Replay {
    pub const MAX_CHARS: usize = 16_000_000;
    pub const MAX_EVENTS: usize = 4_000_000;
    pub const MAX_HOURS: u32 = 24;

    /// Makes the replay of a game that has not begun.
    pub fn new(config: Config) -> Replay {
        Replay { config, inputs: Vec::new(), end: 0 }
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    pub fn end(&self) -> Ms {
        self.end
    }

    /// Writes the replay as one string of `A–Z a–z 0–9 - _`. It fails only for a game past the limits, which could
    /// not be read back.
    pub fn encode(&self) -> Result<String, Error> {
        check_limits(self.inputs.len(), self.end.into())?;
        let mut out = Writer::default();
        format::write(&mut out, self);
        Ok(envelope::seal(&LABEL, format::version(self), &out.bytes))
    }

    /// Reads a replay, with any white space in it and any address or message around it.
    pub fn decode(text: &str) -> Result<Replay, Error> {
        let (version, body) = envelope::open(&LABEL, text)?;
        let mut from = Reader::new(&body);
        let replay = format::read(&mut from, version)?;
        if from.is_at_last_byte() { Ok(replay) } else { Err(altered()) }
    }

    /// Returns the game at `time`, ready to be played on. A game that follows a transcript takes keys from there on.
    pub fn game_at(&self, time: Ms) -> Game {
        let count = self.inputs.partition_point(|input| input.time <= time);
        let mut state = self.state_after(count);
        state.run_to(time);
        self.resume(state, count)
    }

    /// Returns the game just after its first `count` inputs.
    pub fn game_after(&self, count: usize) -> Game {
        self.resume(self.state_after(count), count)
    }

    fn state_after(&self, count: usize) -> State {
        let mut state = State::new(self.config.clone());
        for input in self.inputs.iter().take(count) {
            state.run_to(input.time);
            state.apply(input.event);
        }
        state
    }

    /// Joins a state to the first `count` inputs, which led to it.
    fn resume(&self, state: State, count: usize) -> Game {
        let state = state.handed_over();
        let mut replay = Replay { config: state.config().clone(), inputs: Vec::new(), end: state.time() };
        // A made-up replay can have input after its game has ended.
        replay.inputs.extend(self.inputs.iter().take(count).take_while(|input| input.time <= state.time()));
        Game { state, replay }
    }

    pub(crate) fn end_at(&mut self, time: Ms) {
        self.end = time;
    }

    /// Records an event. Recording stops one event past the limit, so that memory is bounded and `encode` can tell.
    pub(crate) fn record(&mut self, time: Ms, event: Event) {
        if self.inputs.len() <= Replay::MAX_EVENTS {
            self.inputs.push(Input { time, event });
        }
    }
}

fn check_limits(events: usize, end: u64) -> Result<(), Error> {
    if events > Replay::MAX_EVENTS {
        Err(Error::new(Fault::ReplayTooManyEvents, &[&Replay::MAX_EVENTS]))
    } else if end > u64::from(Replay::MAX_HOURS) * 3_600_000 {
        Err(Error::new(Fault::ReplayTooManyHours, &[&Replay::MAX_HOURS]))
    } else {
        Ok(())
    }
}
