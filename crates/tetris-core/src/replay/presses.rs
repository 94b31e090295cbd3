//! Counting presses as a player would.

use std::ops::Range;

use crate::rules::Rules;
use crate::{Action, Event, Lock, Ms, Playback, Replay};

/// After a longer rest, a finger has begun another drag.
const LONGEST_REST_MS: Ms = 500;

/// The presses in a stretch of a replay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Presses {
    /// The presses that the player made, counting each drag of a finger as one.
    pub made: u32,
    /// The further steps of drags, which the rules treat as presses too.
    pub dragged: u32,
}

impl Presses {
    /// The finesse faults of the piece that these presses brought to `lock`, with a drag as one press.
    pub fn faults(self, lock: &Lock) -> u32 {
        lock.faults.saturating_sub(self.dragged)
    }
}

impl Replay {
    /// The whole game's finesse faults as a player is shown them, with a drag as one press. A game has none to count
    /// under rules that are not modern, or for as long as a transcript moves its pieces.
    pub fn finesse_faults(&self) -> Option<u32> {
        let (mut playback, mut counted, mut faults) = (Playback::new(self.clone()), 0, 0);
        while playback.next_lock() {
            let inputs = std::mem::replace(&mut counted, playback.inputs_used())..playback.inputs_used();
            faults += self.presses(inputs).faults(playback.state().last_lock()?);
        }
        playback.state().modern()?.steps_used().is_none().then_some(faults)
    }

    /// Counts the presses among the inputs with these indices.
    ///
    /// A finger that drags a piece gives a run of moves in one direction, each pressed and released in the same
    /// millisecond, as no key can be. A bot's or a script's taps look the same.
    pub fn presses(&self, indices: Range<usize>) -> Presses {
        let mut presses = Presses::default();
        for index in indices.start..indices.end.min(self.inputs.len()) {
            let event @ Event::Key { action, pressed: true } = self.inputs[index].event else { continue };
            let is_move = matches!(action, Action::Left | Action::Right | Action::SoftDrop);
            let follows_step = matches!(self.inputs[..index], [.., down, up]
                if down.event == event && up.event == Event::Key { action, pressed: false } && down.time == up.time
                    && self.inputs[index].time - up.time <= LONGEST_REST_MS);
            *if is_move && follows_step { &mut presses.dragged } else { &mut presses.made } += 1;
        }
        presses
    }
}

#[cfg(test)]
mod tests {
    use crate::Action::{HardDrop, Left, Right, RotateCw, SoftDrop};
    use crate::{Action, Game, Mode, Setup};

    fn count(actions: &[Action], gap_ms: usize, held_ms: u32) -> (u32, u32) {
        let mut game = Game::new(Setup::new(Mode::Zen, 1).validate().unwrap());
        for (time, &action) in (0..).step_by(gap_ms).zip(actions) {
            game.key(action, true, time);
            game.key(action, false, time + held_ms);
        }
        let presses = game.replay().presses(0..usize::MAX);
        (presses.made, presses.dragged)
    }

    #[test]
    fn a_drag_is_one_press_for_each_direction_that_it_takes() {
        let actions = [Left, Left, Left, SoftDrop, SoftDrop, Right, RotateCw, RotateCw];
        assert_eq!(count(&actions, 20, 0), (5, 3));
        assert_eq!(count(&actions, 20, 1), (8, 0));
        assert_eq!(count(&actions, 600, 0), (8, 0));
    }

    #[test]
    fn the_steps_of_a_drag_are_no_finesse_faults() {
        for (held_ms, faults) in [(0, 0), (1, 4)] {
            let setup = Setup { queue: "TT".to_owned(), ..Setup::new(Mode::Zen, 1) };
            let mut game = Game::new(setup.validate().unwrap());
            for (time, action) in (0..).step_by(20).zip([Left, Left, Left, HardDrop].repeat(2)) {
                game.key(action, true, time);
                game.key(action, false, time + held_ms);
            }
            assert_eq!(game.replay().finesse_faults(), Some(faults));
        }
        let classic = Game::new(Setup::new(Mode::Classic, 1).validate().unwrap());
        assert_eq!(classic.replay().finesse_faults(), None);
    }
}
