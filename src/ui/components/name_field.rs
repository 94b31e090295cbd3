//! The field in which players give the name that others see.

use crate::platform::dom::{self, El};

/// Shows the name, unless the player is in the middle of typing another.
pub fn show(field: &El, name: &str) {
    if dom::focused() != *field {
        field.set_value(name);
    }
}
