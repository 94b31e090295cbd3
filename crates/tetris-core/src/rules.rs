//! All that a rule set is: a [`Layout`](crate::layout::Layout) of data, and the few decisions named in [`Rules`].

use crate::field::{Field, Reach};
use crate::{Action, Ms};

/// What happens within one millisecond happens in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    TimeUp,
    Garbage,
    SidewaysRepeat,
    SoftDropRepeat,
    Gravity,
    Lock,
    Input,
}

pub(crate) type Moment = (Ms, Stage);

/// The decisions that a rule set makes. The methods that move the piece return whether it moved.
pub(crate) trait Rules {
    /// Brings in the next piece.
    fn spawn(&mut self, field: &mut Field);

    /// Returns the moment at which the rules next do something by themselves.
    fn due(&self, field: &Field) -> Option<Moment>;

    /// Does what [`Rules::due`] announced.
    fn happen(&mut self, field: &mut Field, stage: Stage);

    /// Takes every new press. Moving sideways and soft dropping come separately, from the key repeat.
    fn press(&mut self, field: &mut Field, action: Action);

    fn shift(&mut self, field: &mut Field, direction: i32, reach: Reach) -> bool {
        field.shift(direction, reach)
    }

    fn soft_drop(&mut self, field: &mut Field, reach: Reach) -> bool {
        field.fall(reach) > 0
    }

    /// Returns how many steps of the transcript have been played, or `None` if the game is not following one.
    fn steps_used(&self) -> Option<usize> {
        None
    }

    /// Drops the piece at once, at levels where gravity is so strong that falling takes no time.
    fn instant_fall(&mut self, _field: &mut Field) -> bool {
        false
    }
}
