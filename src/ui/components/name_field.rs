//! The field in which players give the name that others see.

use crate::platform::dom::{self, El};
use crate::ui::program::Input;
use crate::ui::view::Response;

/// Shows the name, unless the player is in the middle of typing another.
pub fn show(field: &El, name: &str) {
    if dom::focused() != *field {
        field.set_value(name);
    }
}

/// Returns what is in the field, if Enter has been pressed in it.
pub fn entered(input: &Input, field: &El) -> Option<String> {
    (matches!(input, Input::Key("Enter" | "NumpadEnter")) && dom::focused() == *field).then(|| field.value())
}

/// In a field, Escape leaves only the field, for the heading, and not the screen.
pub fn leave_on_escape<C>(input: &Input, heading: &El) -> Response<C> {
    if !matches!(input, Input::Key("Escape")) || !dom::focused().is_field() {
        return Response::Ignored;
    }
    heading.focus();
    Response::Handled
}
