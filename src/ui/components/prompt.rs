//! A first game's prompt, with the keys, buttons or gesture that obey it.

use tetris_app::input::{Control, Means, Prompt, is_pad};
use tetris_core::Mode;

use super::stage::GameMarkup;
use crate::ui::markup::queries;
use crate::ui::view::Ui;

pub fn show(ui: &Ui, mode: Mode, prompt: Option<Prompt>) {
    let (place, means) = (GameMarkup::prompt(), ui.cx.means());
    let actions = prompt.map(Prompt::actions).unwrap_or_default();
    for button in queries::action_buttons(&GameMarkup::section()) {
        button.toggle(
            "data-prompted",
            actions.iter().any(|action| action.name() == button.attr("data-action")),
        );
    }
    place.clear();
    let Some(prompt) = prompt else { return };
    let card = place.add("p");
    card.add("b").text(&ui.say(prompt.words()));
    if means == Means::Touch {
        return ui.write(&card.add("span"), prompt.gesture().as_ref());
    }
    let bindings = &ui.cx.settings.bindings;
    for control in actions.iter().map(|&action| Control::Action(action)) {
        let code = match means {
            Means::Gamepad => bindings.codes(control).find(|code| is_pad(code)),
            _ => bindings.keys(control, mode).next(),
        };
        if let Some(code) = code {
            card.add("kbd").text(&ui.say(ui.cx.key_names.label(code)));
        }
    }
}
