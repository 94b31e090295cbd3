//! Touching the page only where something has changed.

/// What a part of the page last showed.
pub struct Shown<T>(Option<T>);

impl<T> Default for Shown<T> {
    fn default() -> Shown<T> {
        Shown(None)
    }
}

impl<T: PartialEq + Clone> Shown<T> {
    /// Tells whether this is new, and must be shown.
    pub fn changes_to(&mut self, value: &T) -> bool {
        let is_new = self.0.as_ref() != Some(value);
        if is_new {
            self.0 = Some(value.clone());
        }
        is_new
    }

    /// Call it when the page no longer shows the value, as when the player has typed over it.
    pub fn forget(&mut self) {
        self.0 = None;
    }
}
