//! Keeps the second half of a double press from wiping a result, or from failing a task that has not been seen.

/// The second press comes within this long.
const DOUBLE_PRESS_MS: f64 = 500.0;

/// It belongs to no one screen, since the first press may be the one that opens the next.
#[derive(Default)]
pub(crate) struct DoublePressGuard {
    until: f64,
}

impl DoublePressGuard {
    /// Call this whenever a task ends or another appears.
    pub fn raise(&mut self, now: f64) {
        self.until = now + DOUBLE_PRESS_MS;
    }

    /// Call this when the player does something else, which shows that they have seen the task.
    pub fn lower(&mut self) {
        self.until = 0.0;
    }

    pub fn is_raised(&self, now: f64) -> bool {
        now < self.until
    }
}
