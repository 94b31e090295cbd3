//! Keeps the second half of a double press from wiping a result, or from failing a task that has not been seen.

/// The second press comes within this long.
const DOUBLE_PRESS_MS: f64 = 500.0;

/// It belongs to no one screen, since the first press may be the one that opens the next.
#[derive(Default)]
pub(crate) struct DoublePressGuard {
    drops_until: f64,
    buttons_until: f64,
}

impl DoublePressGuard {
    /// Call this when a hard drop has ended a task. A press of a button is then no accident.
    pub fn raise_for_drops(&mut self, now: f64) {
        self.drops_until = now + DOUBLE_PRESS_MS;
    }

    /// Call this when a task ends in any other way, or another appears.
    pub fn raise(&mut self, now: f64) {
        (self.drops_until, self.buttons_until) = (now + DOUBLE_PRESS_MS, now + DOUBLE_PRESS_MS);
    }

    /// Call this when the player does something else, which shows that they have seen the task.
    pub fn lower(&mut self) {
        *self = DoublePressGuard::default();
    }

    pub fn blocks_drop(&self, now: f64) -> bool {
        now < self.drops_until
    }

    pub fn blocks_button(&self, now: f64) -> bool {
        now < self.buttons_until
    }
}
