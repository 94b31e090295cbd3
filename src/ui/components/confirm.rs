//! A button whose effect cannot be taken back, and which therefore takes a second press.

use tetris_play::words::Text;

use crate::platform::dom::El;
use crate::ui::output::Ui;

/// Answers a press. The first only puts the question on the button.
pub fn is_confirmed(ui: &Ui, button: &El, question: Text) -> bool {
    let was_asked = button.has("data-asked");
    ui.host.shield();
    if !was_asked {
        button.toggle("data-asked", true).text(&ui.say(question));
    }
    was_asked
}

/// Gives such a button its own words again.
pub fn reset(ui: &Ui, button: &El, label: Text) {
    button.toggle("data-asked", false).text(&ui.say(label));
}
