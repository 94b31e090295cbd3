//! A first game's prompt, with the keys, buttons or gesture that execute it.

use tetris_core::Mode;
use tetris_play::input::{Control, InputDevice, Prompt, is_pad};
use tetris_play::model::Model;

use super::stage::GameMarkup;
use crate::ui::markup::queries;
use crate::ui::output::Ui;

pub fn show(ui: &Ui<impl Model>, mode: Mode, prompt: Option<Prompt>) {
    let (place, input_device) = (GameMarkup::prompt(), ui.input_device());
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
    if input_device == InputDevice::Touch {
        return ui.write(&card.add("span"), prompt.gesture().as_ref());
    }
    let bindings = &ui.model.settings().bindings;
    for control in actions.iter().map(|&action| Control::Action(action)) {
        let code = match input_device {
            InputDevice::Gamepad => bindings.codes(control).find(|code| is_pad(code)),
            _ => bindings.keys(control, mode).next(),
        };
        if let Some(code) = code {
            card.add("kbd").text(&ui.say(ui.model.input().key_names.label(code)));
        }
    }
}
