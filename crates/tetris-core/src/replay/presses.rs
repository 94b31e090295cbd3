//! Counting presses as a player would.

use std::ops::Range;

use crate::{Action, Event, Ms, Replay};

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

impl Replay {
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
    use crate::Action::{Left, Right, RotateCw, SoftDrop};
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
}
